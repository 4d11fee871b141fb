"""Benchmarks xref against other tools. docs/performance.md describes the method."""
