"""Measures a release build of `serve` against its targets, and exits 3 if one is missed."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from statistics import mean, median

import queries
from server import BINARIES, CONNECTIONS, ROOT, Server, run, serving

WINDOW_DAYS, HISTORY_DAYS = 30, 400
PROBE_RUNS, STARTS = 9, 9
SOAK_PATHS = [
    "/v1/reports?preset=coding-agent",
    "/v1/reports?format=xlsx",
    "/v1/estimates?sweep=sessions",
    "/v1/measurements",
    "/v1/probe-runs",
    "/answer?gpu=H100",
    "/market",
    "/probes",
    "/metrics",
]


@dataclass
class Bench:
    scratch: Path
    rounds: int
    seconds: int
    samples: int
    soak_minutes: int
    missed: list[str] = field(default_factory=list)

    def target(self, what: str, result: str, is_met: bool) -> None:
        print(f"{'met' if is_met else 'MISSED'}: {what}: {result}", flush=True)
        if not is_met:
            self.missed.append(what)

    def take_turns(self, loads: dict[str, Callable[[int], float]]) -> list[float]:
        """Each later load's mean rate over the first's. Many short turns share out the host's slow spells."""
        for load in loads.values():
            load(1)
        rounds = [[load(self.seconds) for load in loads.values()] for _ in range(self.rounds)]
        for name, rates in zip(loads, zip(*rounds, strict=True), strict=True):
            print(f"  {name}: {mean(rates):,.0f} a second ({min(rates):,.0f} to {max(rates):,.0f})")
        first, *later = map(mean, zip(*rounds, strict=True))
        return [rate / first for rate in later]

    def store(self, samples: int, days: int) -> Path:
        """A home whose store holds this many made-up samples, spread over the last so many days."""
        home = self.scratch / f"{samples}-in-{days}"
        if not home.exists():
            home.mkdir()
            fill = [str(BINARIES / "examples/fill"), f"sqlite://{home}/store.db", str(samples), str(days)]
            subprocess.run(fill, check=True)
            # Otherwise gigabytes are still being written out while the next figures are taken.
            os.sync()
        return home


def throughput(bench: Bench) -> None:
    with serving(bench.scratch / "empty") as server:
        mixed, hardest = bench.take_turns(
            {
                "/healthz": server.health_rate,
                "all four kinds": server.answer_rate,
                "the hardest kind": lambda seconds: server.answer_rate(seconds, [queries.regulated]),
            }
        )
    result = f"{mixed:.1%}; the hardest kind alone, {hardest:.1%}"
    bench.target("recommendations at 5% or more of /healthz", result, mixed >= 0.05)


def copy_catalog(times: int, folder: Path) -> Path:
    shutil.copytree(ROOT / "catalog/offerings", folder / "offerings")
    shutil.copy(ROOT / "catalog/catalog.yaml", folder)
    for file in list((folder / "offerings").iterdir()):
        for copy in range(2, times + 1):
            shutil.copy(file, file.with_stem(f"{file.stem}-{copy}"))
    return folder


def offerings_and_own_timings(server: Server) -> tuple[int, int]:
    answer = json.loads(server.fetch("/v1/recommendations"))
    own = sum(timing["basis"] == "own" for candidate in answer["ranked"] for timing in candidate["timings"])
    return len(answer["ranked"]) + len(answer["excluded"]), own


def scaling(bench: Bench) -> None:
    catalog = copy_catalog(10, bench.scratch / "catalog")
    with (
        serving(bench.scratch / "empty") as empty,
        serving(bench.store(bench.samples, HISTORY_DAYS)) as full,
        serving(bench.scratch / "wide", "--catalog", str(catalog)) as wide,
    ):
        (offerings, _), (_, timings), (more, _) = map(offerings_and_own_timings, [empty, full, wide])
        if timings == 0 or more != 10 * offerings:
            raise SystemExit("the samples or the larger catalog are not in the answers")
        with_samples, with_offerings = bench.take_turns(
            {
                f"{offerings} offerings, no samples": empty.answer_rate,
                f"{bench.samples:,} samples": full.answer_rate,
                f"{more} offerings": wide.answer_rate,
            }
        )
    slower = 1 / with_samples
    bench.target("at most 1.2 times slower with the samples", f"{slower:.2f}", slower <= 1.2)
    slower = 1 / with_offerings
    bench.target("at most 12 times slower on ten times the catalog", f"{slower:.1f}", slower <= 12)


def start_and_refresh(home: Path) -> tuple[float, float, float]:
    """Seconds to start, seconds for the first answer after a probe run, and megabytes when idle after it."""
    with serving(home) as server:
        server.seconds_to_answer()
        run(home, "probe", "run", "local", "--samples", "3")
        refresh = server.seconds_to_answer()
        time.sleep(3)
        return server.start_up_seconds, refresh, server.resident_mb()


def history(bench: Bench) -> None:
    in_window = bench.samples * WINDOW_DAYS // HISTORY_DAYS
    stores = [(in_window // 10, WINDOW_DAYS), (in_window, WINDOW_DAYS), (bench.samples, HISTORY_DAYS)]
    homes = [bench.store(samples, days) for samples, days in stores]
    rounds = [[start_and_refresh(home) for home in homes] for _ in range(STARTS)]
    results = []
    for (samples, days), turns in zip(stores, zip(*rounds, strict=True), strict=True):
        start, refresh, memory = (median(figures) for figures in zip(*turns, strict=True))
        print(f"  {samples:,} in {days} days: start {start:.2f} s, refresh {refresh:.2f} s, {memory:.0f} MB")
        results.append((start, refresh))
    for what, short, long in zip(["start-up", "a refresh"], results[1], results[2], strict=True):
        bench.target(
            f"history adds at most a quarter to {what}", f"{long / short:.2f}", long <= 1.25 * short + 0.02
        )


def median_start(server: Server) -> tuple[float, str]:
    """In milliseconds, and of which runtime."""
    probed = json.loads(server.fetch("/v1/probe-runs", '{"target": "local", "samples": 10}'))
    while probed["status"] == "running":
        time.sleep(1)
        probed = json.loads(server.fetch(f"/v1/probe-runs/{probed['id']}"))
    samples = probed["samples"]
    return float(median(sample["tti_ms"] for sample in samples)), samples[0]["offering"]


def distortion(bench: Bench) -> None:
    """A local start is all CPU, so it feels a busy service more than any hosted one would."""
    quiet, busy, is_loading = [], [], threading.Event()

    def ask_for_reports(server: Server) -> None:
        while is_loading.is_set():
            server.fetch("/v1/reports?preset=coding-agent")

    with serving(bench.scratch / "probed") as server, ThreadPoolExecutor(CONNECTIONS) as clients:
        for _ in range(PROBE_RUNS):
            quiet.append(median_start(server))
            is_loading.set()
            asking = [clients.submit(ask_for_reports, server) for _ in range(CONNECTIONS)]
            try:
                time.sleep(0.5)
                busy.append(median_start(server))
            finally:
                is_loading.clear()
            for client in asking:
                client.result()
    alone, beside = (median(ms for ms, _ in starts) for starts in (quiet, busy))
    result = f"{quiet[0][1]}, {alone:.1f} ms alone and {beside:.1f} ms with every core on reports"
    bench.target("heavy queries add at most a tenth to a local start", result, beside <= 1.1 * alone)


def memory(bench: Bench) -> None:
    with serving(bench.scratch / "soak", schedules="[{target: local, every: 10s, samples: 3}]") as server:
        time.sleep(15)
        idle = server.resident_mb()
        readings, answers, end = [], 0.0, time.monotonic() + 60 * bench.soak_minutes
        while time.monotonic() < end:
            answers += 5 * server.answer_rate(5)
            for path in SOAK_PATHS:
                server.fetch(path)
            readings.append(server.resident_mb())
        time.sleep(15)
        after = server.resident_mb()
    size = len(readings) // 5
    fifths = [median(readings[index * size : (index + 1) * size]) for index in range(5)]
    print(
        f"  {answers:,.0f} answers; MB in each fifth of the soak: {', '.join(f'{mb:.0f}' for mb in fifths)}"
    )
    bench.target(
        "idle under 60 MB", f"{idle:.0f} MB, and {after:.0f} MB after the soak", max(idle, after) < 60
    )
    growth = fifths[4] / fifths[1] - 1
    bench.target(
        "at most 5% more at the end of the soak than in its second fifth", f"{growth:+.1%}", growth <= 0.05
    )


PARTS = {part.__name__: part for part in [throughput, scaling, history, distortion, memory]}


def main() -> int:
    parser = argparse.ArgumentParser(prog="benchmarks/service/run", description=__doc__)
    parser.add_argument("--only", action="append", choices=PARTS, help="run this part; may be repeated")
    parser.add_argument("--rounds", type=int, default=40)
    parser.add_argument("--seconds", type=int, default=2, help="of load in each round")
    parser.add_argument("--samples", type=int, default=10_000_000, help="in the large store")
    parser.add_argument("--soak-minutes", type=int, default=10)
    parser.add_argument("--no-build", action="store_true", help="use the release build that is there")
    options = parser.parse_args()
    if not shutil.which("wrk"):
        raise SystemExit("wrk is needed; on Debian, apt-get install wrk")
    if not options.no_build:
        build = ["cargo", "build", "--release", "--package", "sanderling", "--package", "sanderling-store"]
        subprocess.run([*build, "--bin", "sanderling", "--example", "fill"], cwd=ROOT, check=True)
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch), options.rounds, options.seconds, options.samples, options.soak_minutes)
        for name in options.only or PARTS:
            print(name, flush=True)
            PARTS[name](bench)
    return 3 if bench.missed else 0


if __name__ == "__main__":
    sys.exit(main())
