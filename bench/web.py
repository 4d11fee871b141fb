"""Measures the pages and endpoints of `xref serve`, when idle and under load."""

import http.client
import json
import random
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from .baselines import run_ripgrep
from .files import recreate_directory
from .process import (
    Usage,
    get_median_usage,
    read_memory_usage,
    run_command,
    run_interleaved,
    run_repeatedly,
)
from .rare_words import measure_rare_words
from .report import SIZE, Row, compare_timings, compare_values, format_duration, get_verdict
from .workload import Workload

ROUND_COUNT = 15
CLIENT_COUNT = 64
# The target for the peak heap size in the second half of the load test, relative to the first.
MAX_HEAP_GROWTH = 1.1
# No input has a symbol with 50,000 references, so the benchmark generates one.
SYNTHETIC_FUNCTION = "popular_function"
SYNTHETIC_FILE_COUNT = 2500
SYNTHETIC_CALLS_PER_FILE = 24


@dataclass(frozen=True)
class Server:
    port: int
    pid: int


@dataclass
class RequestCounts:
    request_count: int = 0
    error_count: int = 0


class Client:
    def __init__(self, server: Server) -> None:
        self.connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)

    def fetch_url(self, url: str) -> bytes:
        self.connection.request("GET", url)
        response = self.connection.getresponse()
        body = response.read()
        if response.status >= 400:
            raise http.client.HTTPException(f"GET {url} returned status {response.status}")
        return body

    def time_request(self, url: str) -> Usage:
        start_time = time.perf_counter()
        self.fetch_url(url)
        return Usage(time.perf_counter() - start_time)

    def close(self) -> None:
        self.connection.close()


@contextmanager
def run_server(workload: Workload, index: Path) -> Iterator[Server]:
    command = [str(workload.settings.xref), "serve", "--port", "0", "--index", str(index)]
    directory = workload.build.source_directory
    with subprocess.Popen(command, cwd=directory, stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout
            # The first line of output contains the server's URL.
            address = process.stdout.readline().decode().split("://")[1]
            yield Server(int(address.split(":")[1].split("/")[0]), process.pid)
        finally:
            process.terminate()


def find_symbol_handle(client: Client, qualified_name: str) -> str:
    """Returns the URL segment that identifies a symbol."""
    name = qualified_name.split("::")[-1]
    for suggestion in json.loads(client.fetch_url(f"/api/suggest?q={qualified_name}")):
        url: str = suggestion["url"]
        if "def/" in url and url.endswith(f".{name}"):
            return url.split("def/")[1]
    sys.exit(f"bench: /api/suggest returned no symbol for {qualified_name}")


def get_urls(workload: Workload, client: Client) -> dict[str, str]:
    """Returns a URL of each page and endpoint, by row label."""
    targets = workload.targets
    function, path = targets.common_function, targets.long_file
    function_handle = find_symbol_handle(client, function)
    type_handle = find_symbol_handle(client, targets.type_name)
    popular_handle = find_symbol_handle(client, targets.most_referenced_symbol)
    urls = {
        "/": "/",
        "/xref/DIRECTORY/": f"/xref/{path.rpartition('/')[0]}/",
        "/xref/FILE": f"/xref/{path}",
        "/raw/FILE": f"/raw/{path}",
        "/more/FILE": f"/more/{path}?full=return",
        "/symbol/MOST_REFERENCED": f"/symbol/{popular_handle}",
        "/derived/SYMBOL": f"/derived/{type_handle}",
        "/bases/SYMBOL": f"/bases/{type_handle}",
        "/?q=RARE_WORD": f"/?q={targets.rare_function}",
        "/?q=WORD": f"/?q={function}",
        "/api/suggest": f"/api/suggest?q={targets.rare_function[:3]}",
        "/api/search": f"/api/search?q={function}",
        "/api/v1/search": f"/api/v1/search?full={function}",
        "/api/v1/file/defs": f"/api/v1/file/defs?path={path}",
        "/api/outline": f"/api/outline?file={path}",
        "/api/includes": f"/api/includes?file={path}",
        "/api/includers": f"/api/includers?file={targets.header}",
    }
    for view in "symbol", "def", "about", "callers", "callees":
        urls[f"/{view}/SYMBOL"] = f"/{view}/{function_handle}"
    for field in "full", "refs", "defs":
        urls[f"/search?{field}="] = f"/search?{field}={function}"
    for endpoint in "def", "refs", "show", "callers", "callees", "overrides":
        urls[f"/api/{endpoint}"] = f"/api/{endpoint}?target={function}"
    for endpoint in "bases", "derived":
        urls[f"/api/{endpoint}"] = f"/api/{endpoint}?target={targets.type_name}"
    return dict(sorted(urls.items()))


def measure_pages(workload: Workload) -> Iterator[Row]:
    with run_server(workload, workload.index) as server, closing(Client(server)) as client:
        for label, url in get_urls(workload, client).items():
            cold_usage = client.time_request(url)
            warm_usage = get_median_usage(run_repeatedly(partial(client.time_request, url)))
            yield Row(
                f"`{label}`",
                f"first {format_duration(cold_usage.wall_seconds)},"
                f" repeated {format_duration(warm_usage.wall_seconds)}",
            )


def send_requests(server: Server, urls: list[str], deadline: float, seed: int) -> RequestCounts:
    """Requests random `urls` until time.monotonic() reaches `deadline`."""
    rng = random.Random(seed)
    counts = RequestCounts()
    with closing(Client(server)) as client:
        while time.monotonic() < deadline:
            counts.request_count += 1
            try:
                client.fetch_url(rng.choice(urls))
            except (OSError, http.client.HTTPException):
                counts.error_count += 1
                # The next request reconnects.
                client.close()
    return counts


def run_load_test(server: Server, urls: list[str], seconds: int) -> Iterator[Row]:
    with ThreadPoolExecutor(CLIENT_COUNT) as pool:
        run_client = partial(send_requests, server, urls, time.monotonic() + seconds)
        pending_counts = pool.map(run_client, range(CLIENT_COUNT))
        heap_sizes = []
        for _ in range(seconds):
            time.sleep(1)
            heap_sizes.append(read_memory_usage(server.pid, "RssAnon"))
        client_counts = list(pending_counts)
    request_count = sum(counts.request_count for counts in client_counts)
    error_count = sum(counts.error_count for counts in client_counts)
    yield Row(
        f"Load test, {CLIENT_COUNT} clients for {seconds} s",
        f"{error_count} errors in {request_count:,} requests",
        target="no errors",
        verdict=get_verdict(error_count, error_count, 0),
    )
    yield compare_values(
        "Load test, peak heap in the second half",
        SIZE,
        max(heap_sizes[seconds // 2:]),
        "first half",
        max(heap_sizes[: seconds // 2]),
        MAX_HEAP_GROWTH,
    )


def build_synthetic_index(workload: Workload) -> Path:
    """Merges the input's index with a unit that calls SYNTHETIC_FUNCTION from many files."""
    directory = recreate_directory(workload.directory / "popular")
    source_lines = [f"int {SYNTHETIC_FUNCTION}(int);"]
    for file_index in range(SYNTHETIC_FILE_COUNT):
        callers = (
            f"int caller_{file_index}_{call_index}(int n) {{\n"
            f"  return {SYNTHETIC_FUNCTION}(n + {call_index});\n}}\n"
            for call_index in range(SYNTHETIC_CALLS_PER_FILE)
        )
        (directory / f"{file_index}.h").write_text("".join(callers))
        source_lines.append(f'#include "{file_index}.h"')
    (directory / "all.c").write_text("\n".join(source_lines))
    run_command(["clang-22", workload.plugin_flag, "-c", "all.c"], directory)
    workload.run_merge(directory / "xref.idx", workload.index, directory / "all.o.xref")
    return directory / "xref.idx"


def time_first_request(workload: Workload, index: Path, url: str) -> Usage:
    """Times a request to a new server, whose caches are empty."""
    with run_server(workload, index) as server, closing(Client(server)) as client:
        client.fetch_url("/api/v1/system/ping")
        return client.time_request(url)


def measure_server(workload: Workload) -> Iterator[Row]:
    if not workload.project.is_largest:
        return
    targets = workload.targets
    index = workload.index

    def compare_with_ripgrep(label: str, served_index: Path, url: str, max_ratio: float) -> Row:
        xref_runs, ripgrep_runs = run_interleaved(
            ROUND_COUNT,
            partial(time_first_request, workload, served_index, url),
            partial(run_ripgrep, workload, targets.rare_function),
        )
        return compare_timings(label, xref_runs, "ripgrep", ripgrep_runs, max_ratio)

    line_count = (workload.build.source_directory / targets.long_file).read_bytes().count(b"\n")
    reference_count = len(workload.query_hits("refs", targets.most_referenced_symbol))
    synthetic_index = build_synthetic_index(workload)
    with run_server(workload, synthetic_index) as server, closing(Client(server)) as client:
        synthetic_url = f"/symbol/{find_symbol_handle(client, SYNTHETIC_FUNCTION)}"
    with run_server(workload, index) as server, closing(Client(server)) as client:
        urls = get_urls(workload, client)
        yield compare_with_ripgrep("Search, one rare word", index, urls["/?q=RARE_WORD"], 0.1)
        label = f"Source page of a {line_count:,}-line file"
        yield compare_with_ripgrep(label, index, urls["/xref/FILE"], 1)
        label = f"First page of {reference_count:,} references"
        yield compare_with_ripgrep(label, index, urls["/symbol/MOST_REFERENCED"], 1)
        label = f"First page of {SYNTHETIC_FILE_COUNT * SYNTHETIC_CALLS_PER_FILE:,} references"
        yield compare_with_ripgrep(label, synthetic_index, synthetic_url, 1)
        yield from measure_rare_words(
            workload, "Search", lambda word: time_first_request(workload, index, f"/?q={word}")
        )
        yield from run_load_test(server, list(urls.values()), workload.settings.load_seconds)
