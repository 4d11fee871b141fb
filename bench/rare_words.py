"""Samples rare words from an input's source text, and times searches for them."""

import random
import re
import statistics
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

from .baselines import run_ripgrep
from .process import Usage, get_median_usage, run_interleaved
from .report import TIME, Row, compare_timings, compare_values
from .workload import Workload

ROUND_COUNT = 3
WORDS_PER_CATEGORY = 24
SAMPLED_FILE_COUNT = 300
# A word is rare if it occurs at most this often, counting occurrences as a substring.
MAX_MATCH_COUNT = 30
COMMENT_PATTERN = re.compile(rb"/\*.*?\*/|//[^\n]*", re.DOTALL)


def sample_rare_words(workload: Workload) -> list[str]:
    """Returns identifiers, followed by words from comments."""
    rng = random.Random(1)
    paths = sorted(workload.indexed_sources.rglob("*"))
    texts = [path.read_bytes() for path in paths if path.is_file()]
    lowercase_corpus = b"\n".join(texts).lower()
    sample_text = b"\n".join(rng.sample(texts, min(SAMPLED_FILE_COUNT, len(texts))))
    words: list[str] = []
    for pattern, text in [
        (rb"\b[A-Za-z_]\w{3,}", COMMENT_PATTERN.sub(b" ", sample_text)),
        (rb"\b[a-z]{4,}\b", b" ".join(COMMENT_PATTERN.findall(sample_text))),
    ]:
        candidates = sorted(set(re.findall(pattern, text)))
        rng.shuffle(candidates)
        rare_words = (
            word.decode()
            for word in candidates
            if lowercase_corpus.count(word.lower()) <= MAX_MATCH_COUNT
        )
        words += islice(rare_words, WORDS_PER_CATEGORY)
    return words


def measure_rare_words(
    workload: Workload, label: str, run_search: Callable[[str], Usage]
) -> Iterator[Row]:
    """Compares the median and the 90th percentile over the words with ripgrep's median."""
    words = workload.cache.get_or_compute(
        "words", workload.build, partial(sample_rare_words, workload)
    )
    xref_times, baseline_times = [], []
    for word in words:
        xref_runs, ripgrep_runs = run_interleaved(
            ROUND_COUNT, partial(run_search, word), partial(run_ripgrep, workload, word)
        )
        xref_times.append(get_median_usage(xref_runs))
        baseline_times.append(get_median_usage(ripgrep_runs))

    max_ratio = 0.1 if workload.project.is_largest else None
    median_row = compare_timings(
        f"{label}, {len(words)} rare words, median",
        xref_times,
        "ripgrep",
        baseline_times,
        max_ratio,
    )
    yield median_row
    xref_seconds = [usage.wall_seconds for usage in xref_times]
    percentile_row = compare_values(
        f"{label}, {len(words)} rare words, 90th percentile",
        TIME,
        statistics.quantiles(xref_seconds, n=10, method="inclusive")[-1],
        "ripgrep",
        get_median_usage(baseline_times).wall_seconds,
        max_ratio,
    )
    yield replace(percentile_row, baseline_value=median_row.baseline_value)
