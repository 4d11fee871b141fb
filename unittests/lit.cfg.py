"""Runs the GoogleTest programs, in the environment of the other tests."""

import os

import lit.formats

config = globals()["config"]
lit_config = globals()["lit_config"]

lit_config.load_config(config, os.path.join(config.xref_source, "test", "lit.cfg.py"))
config.name = "xref-unit"
config.suffixes = []
config.test_format = lit.formats.GoogleTest(".", "Tests")
config.test_source_root = config.test_exec_root = os.path.join(config.xref_build, "unittests")
config.environment["XREF_PLUGIN"] = os.path.join(config.xref_build, "lib", "xref", "xref.so")
