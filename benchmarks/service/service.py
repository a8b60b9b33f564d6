"""Measures a release build of `serve`. Exits 3 if it misses a limit."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from statistics import mean, median

import forecasts
import queries
import stalls
from server import BINARIES, ROOT, Server, serving

# How many times as long as in the build given with --beside an answer may take, over all four kinds of query.
MOST_TIMES_AS_LONG = 5
# How many ordinary answers a forecast of five workloads over 36 months may take the time of.
MOST_ANSWERS_A_FORECAST = 500
WINDOW_DAYS, HISTORY_DAYS = 30, 400
STARTS = 9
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
    beside: Path | None
    misses: list[str] = field(default_factory=list)

    def take_turns(self, loads: dict[str, Callable[[int], float]]) -> list[float]:
        """Each load's mean rate. Many short turns share out the host's slow spells."""
        for load in loads.values():
            load(1)
        rounds = [[load(self.seconds) for load in loads.values()] for _ in range(self.rounds)]
        for name, rates in zip(loads, zip(*rounds, strict=True), strict=True):
            style = ",.0f" if mean(rates) >= 10 else ".2f"
            print(f"  {name}: {mean(rates):{style}} a second ({min(rates):{style}} to {max(rates):{style}})")
        return [mean(rates) for rates in zip(*rounds, strict=True)]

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
    mixes: dict[str, list[queries.Kind]] = {
        "all four kinds": queries.KINDS,
        "the hardest kind": [queries.regulated],
    }
    with ExitStack() as stack:
        builds = {"": stack.enter_context(serving(bench.scratch / "empty"))}
        if bench.beside:
            other = serving(bench.scratch / "beside", program=bench.beside)
            builds[f", {bench.beside.name}"] = stack.enter_context(other)
        rates = bench.take_turns(
            {
                mix + build: partial(server.answer_rate, kinds=kinds)
                for mix, kinds in mixes.items()
                for build, server in builds.items()
            }
        )
    if bench.beside:
        for mix, ours, theirs in zip(mixes, rates[::2], rates[1::2], strict=True):
            print(f"  {mix}: an answer takes {theirs / ours:.2f} times as long as in {bench.beside.name}")
        if rates[1] / rates[0] > MOST_TIMES_AS_LONG:
            bench.misses.append(f"An answer may take at most {MOST_TIMES_AS_LONG} times as long as in that.")


def forecast(bench: Bench) -> None:
    cases = {
        "five workloads over 36 months, with an offer": forecasts.usual,
        "eight workloads over 60 months, with eight offers": forecasts.largest,
    }
    with serving(bench.scratch / "empty", "--request-timeout", "1h") as server:
        loads = {name: partial(forecasts.rate, server, make) for name, make in cases.items()}
        ordinary, *rates = bench.take_turns({"ordinary answers": server.answer_rate, **loads})
    for name, rate in zip(cases, rates, strict=True):
        print(f"  {name}: the time of {ordinary / rate:,.0f} ordinary answers")
    if ordinary / rates[0] > MOST_ANSWERS_A_FORECAST:
        bench.misses.append(f"Five workloads may take the time of at most {MOST_ANSWERS_A_FORECAST} answers.")


def jobs(bench: Bench) -> None:
    mixes: dict[str, list[queries.Kind]] = {
        "ordinary answers": queries.KINDS,
        "light work": [queries.light],
        "CPU-heavy work with no job": [queries.cpu_heavy],
        "the same with a job": [queries.with_job],
    }
    with serving(bench.scratch / "empty") as server:
        answer = json.loads(server.fetch("/v1/recommendations", next(queries.lines([queries.with_job]))))
        if not answer["job"]["runs"]:
            raise SystemExit("the job is measured on no ranked offering")
        ordinary, light, *rates = bench.take_turns(
            {name: partial(server.answer_rate, kinds=kinds) for name, kinds in mixes.items()}
        )
    for name, rate in zip(list(mixes)[2:], rates, strict=True):
        print(
            f"  {name}: the time of {ordinary / rate:.2f} ordinary answers, or {light / rate:.2f} light ones"
        )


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
        plain, with_samples, with_offerings = bench.take_turns(
            {
                f"{offerings} offerings, no samples": empty.answer_rate,
                f"{bench.samples:,} samples": full.answer_rate,
                f"{more} offerings": wide.answer_rate,
            }
        )
    print(f"  with the samples, an answer takes {plain / with_samples:.2f} times as long")
    print(f"  on ten times the catalog, an answer takes {plain / with_offerings:.1f} times as long")


def start_up(home: Path) -> tuple[float, float]:
    """Seconds to start, and megabytes when idle after a query."""
    with serving(home) as server:
        server.fetch("/v1/recommendations")
        time.sleep(3)
        return server.start_up_seconds, server.resident_mb()


def history(bench: Bench) -> None:
    in_window = bench.samples * WINDOW_DAYS // HISTORY_DAYS
    stores = [(in_window // 10, WINDOW_DAYS), (in_window, WINDOW_DAYS), (bench.samples, HISTORY_DAYS)]
    homes = [bench.store(samples, days) for samples, days in stores]
    rounds = [[start_up(home) for home in homes] for _ in range(STARTS)]
    for (samples, days), turns in zip(stores, zip(*rounds, strict=True), strict=True):
        start, memory = (median(figures) for figures in zip(*turns, strict=True))
        print(f"  {samples:,} in {days} days: start {start:.2f} s, {memory:.0f} MB")


def beside_probes(bench: Bench) -> None:
    with serving(bench.store(1_000_000, WINDOW_DAYS)) as server:
        bench.misses += stalls.measure(server, bench.seconds)


def distortion(bench: Bench) -> None:
    with serving(bench.scratch / "probed") as server:
        stalls.distortion(server)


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
    print(f"  idle: {idle:.0f} MB, and {after:.0f} MB after the soak")


PARTS = {
    part.__name__: part
    for part in [throughput, jobs, forecast, scaling, history, beside_probes, distortion, memory]
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="benchmarks/service/run", description=__doc__)
    parser.add_argument("--only", action="append", choices=PARTS, help="run this part; may be repeated")
    parser.add_argument(
        "--beside", type=Path, metavar="PATH", help="another build, to compare throughput with"
    )
    parser.add_argument("--rounds", type=int, default=40)
    parser.add_argument("--seconds", type=int, default=2, help="of load in each round")
    parser.add_argument("--samples", type=int, default=10_000_000, help="in the large store")
    parser.add_argument("--soak-minutes", type=int, default=10)
    parser.add_argument("--no-build", action="store_true", help="use the release build that is there")
    options = parser.parse_args()
    if not shutil.which("wrk"):
        raise SystemExit("wrk is needed; on Debian, apt-get install wrk")
    beside = options.beside.resolve() if options.beside else None
    if beside and not beside.is_file():
        parser.error(f"--beside: {beside} is not a file")
    if not options.no_build:
        build = ["cargo", "build", "--release", "--package", "sanderling", "--package", "sanderling-store"]
        subprocess.run([*build, "--bin", "sanderling", "--example", "fill"], cwd=ROOT, check=True)
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(
            Path(scratch), options.rounds, options.seconds, options.samples, options.soak_minutes, beside
        )
        for name in options.only or PARTS:
            print(name, flush=True)
            PARTS[name](bench)
    for miss in bench.misses:
        print(miss, file=sys.stderr)
    return 3 if bench.misses else 0


if __name__ == "__main__":
    sys.exit(main())
