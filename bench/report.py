"""Formats measurements as rows, and rows as Markdown tables."""

import statistics
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from .process import Usage, get_median_usage

TARGET_MET = "met"
TARGET_MISSED = "**missed**"


@dataclass(frozen=True)
class Row:
    label: str
    xref_value: str
    baseline_value: str = ""
    comparison: str = ""
    target: str = ""
    verdict: str = ""

    def append_notes(self, xref_note: str, baseline_note: str) -> "Row":
        return replace(
            self,
            xref_value=f"{self.xref_value}, {xref_note}",
            baseline_value=f"{self.baseline_value}, {baseline_note}",
        )


def format_number(value: float) -> str:
    """Rounds to two significant digits, or to an integer from 100 up."""
    return f"{value:,.0f}" if abs(value) >= 99.5 else f"{value:#.2g}".rstrip(".")


def format_duration(seconds: float) -> str:
    if seconds < 1:
        return f"{format_number(seconds * 1000)} ms"
    return f"{format_number(seconds)} s"


def format_size(byte_count: float) -> str:
    if byte_count < 1e6:
        return f"{format_number(byte_count / 1e3)} KB"
    return f"{format_number(byte_count / 1e6)} MB"


def format_percentage(fraction: float) -> str:
    return f"{fraction:.1%}" if abs(fraction) >= 0.01 else f"{fraction:.2%}"


def format_timings(runs: Sequence[Usage]) -> str:
    """Formats the median wall time, followed by the quartiles if there are enough runs."""
    if len(runs) < 3:
        return format_duration(get_median_usage(runs).wall_seconds)
    low, median, high = statistics.quantiles([run.wall_seconds for run in runs], method="inclusive")
    scale = 1000 if median < 1 else 1
    return f"{format_duration(median)} ({format_number(low * scale)}–{format_number(high * scale)})"


@dataclass(frozen=True)
class Metric:
    """A quantity for which lower is better. A ratio is xref's value over the baseline's."""

    format_value: Callable[[float], str]
    lower_adjective: str
    higher_adjective: str

    def format_ratio(self, ratio: float) -> str:
        """For example, formats 1 / 147 as "147 times faster"."""
        if ratio == 0:
            return self.lower_adjective
        factor = max(ratio, 1 / ratio)
        if round(factor, 2) == 1:
            return "equal"
        factor_text = f"{factor:.2f}" if factor < 2 else format_number(factor)
        return f"{factor_text} times {self.lower_adjective if ratio < 1 else self.higher_adjective}"

    def format_target(self, max_ratio: float) -> str:
        if max_ratio < 1:
            return f"at least {1 / max_ratio:g} times {self.lower_adjective}"
        if max_ratio > 1:
            return f"at most {max_ratio:g} times {self.higher_adjective}"
        return f"no {self.higher_adjective}"


TIME = Metric(format_duration, "faster", "slower")
SIZE = Metric(format_size, "smaller", "larger")


def get_verdict(low: float, high: float, limit: float) -> str:
    """Compares the interval from `low` to `high` with the upper bound `limit`."""
    if high <= limit:
        return TARGET_MET
    return TARGET_MISSED if low > limit else "within noise"


def compare_values(
    label: str,
    metric: Metric,
    xref_value: float,
    baseline_name: str,
    baseline_value: float,
    max_ratio: float | None = None,
) -> Row:
    """`max_ratio` is the target for xref_value / baseline_value, if there is one."""
    ratio = xref_value / baseline_value
    return Row(
        label,
        metric.format_value(xref_value),
        f"{baseline_name}: {metric.format_value(baseline_value)}",
        metric.format_ratio(ratio),
        "" if max_ratio is None else metric.format_target(max_ratio),
        "" if max_ratio is None else get_verdict(ratio, ratio, max_ratio),
    )


def compare_timings(
    label: str,
    xref_runs: Sequence[Usage],
    baseline_name: str,
    baseline_runs: Sequence[Usage],
    max_ratio: float | None,
) -> Row:
    """Compares the median wall times."""
    xref_seconds = get_median_usage(xref_runs).wall_seconds
    baseline_seconds = get_median_usage(baseline_runs).wall_seconds
    return replace(
        compare_values(label, TIME, xref_seconds, baseline_name, baseline_seconds, max_ratio),
        xref_value=format_timings(xref_runs),
        baseline_value=f"{baseline_name}: {format_timings(baseline_runs)}",
    )


def format_markdown(headings: Sequence[str], body: Iterable[Sequence[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *body]
    return "\n".join(f"| {' | '.join(columns)} |" for columns in lines)


def format_table(rows_by_input: Mapping[str, Sequence[Row]]) -> str:
    """Formats a line per label and input, or a column per input if no row has a comparison."""
    rows = {(row.label, name): row for name in rows_by_input for row in rows_by_input[name]}
    labels = dict.fromkeys(label for label, _ in rows)
    if not any(row.comparison or row.target for row in rows.values()):
        values = {key: row.xref_value for key, row in rows.items()}
        return format_markdown(
            ["Measurement", *rows_by_input],
            (
                [label, *(values.get((label, name), "") for name in rows_by_input)]
                for label in labels
            ),
        )
    return format_markdown(
        ["Measurement", "Input", "xref", "Baseline", "xref vs. baseline", "Target", "Result"],
        (
            [
                label,
                name,
                row.xref_value,
                row.baseline_value,
                row.comparison,
                row.target,
                row.verdict,
            ]
            for label in labels
            for name in rows_by_input
            if (row := rows.get((label, name)))
        ),
    )
