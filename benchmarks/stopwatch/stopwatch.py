"""Times clients against an E2B stand-in whose create takes 200 ms, and prints what each adds.

A contender is a program that takes MODE and COUNT, makes one start to warm up, and prints a JSON array
with the milliseconds from each create to the end of its first exec. Sanderling pairs each with its stall.
"""

import argparse
import hashlib
import json
import os
import resource
import shutil
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from harness.check import serving
from harness.install import install
from harness.isolate import enter_loopback_namespace, is_isolated
from harness.provider import ROOT, TARGET, Failure

HERE = Path(__file__).resolve().parent
INSTALLED = TARGET / "conformance" / "stopwatch"
BINARIES = TARGET / "release"
CREATE_MS = 200
NONCE = "0123456789abcdef" * 2
INPUTS = {"COMMAND": f"printf %s {NONCE} | sha256sum", "ANSWER": hashlib.sha256(NONCE.encode()).hexdigest()}

OURS, OVER_TLS, THEIRS = "Sanderling", "Sanderling over TLS and HTTP/2", "ComputeSDK's adapter"
CONTENDERS: dict[str, list[str | Path]] = {
    OURS: [BINARIES / "examples/stopwatch", "sanderling"],
    OVER_TLS: [BINARIES / "examples/stopwatch", "sanderling"],
    "Bare HTTP": [BINARIES / "examples/stopwatch", "bare"],
    THEIRS: ["node", INSTALLED / "computesdk.mjs"],
    "E2B's Python SDK": [INSTALLED / "venv/bin/python", HERE / "e2b_sdk.py"],
}
SCENARIOS = {
    "One start": ("sequential", 5),
    "Burst of 100": ("burst", 100),
    "Burst of 1,000": ("burst", 1000),
}


@dataclass
class Round:
    added_ms: float
    unstalled_ms: float
    peak_mb: float


def measure(contender: str, scenario: str) -> Round:
    """One round, with a new stand-in and a new client."""
    mode, count = SCENARIOS[scenario]
    standin = [str(BINARIES / "standin"), "e2b", "--instant", "--create-delay-ms", str(CREATE_MS)]
    with serving(standin + (["--tls"] if contender == OVER_TLS else []), {}) as server:
        environment = {"PATH": os.environ["PATH"]} | INPUTS | server["env"]
        command = [*CONTENDERS[contender], mode, str(count)]
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as client:
            printed = client.stdout.read() if client.stdout else b""
            _, status, usage = os.wait4(client.pid, 0)
    starts = json.loads(printed) if status == 0 else []
    if len(starts) != count:
        raise Failure(f"{contender} did not finish: {scenario}")
    pairs = [start if isinstance(start, list) else (start, 0) for start in starts]
    whole, unstalled = median(ms for ms, _ in pairs), median(ms - stalled for ms, stalled in pairs)
    return Round(whole - CREATE_MS, unstalled - CREATE_MS, usage.ru_maxrss * 1024 / 1e6)


def cell(added: list[float]) -> str:
    return f"{median(added):,.1f} ({min(added):,.1f} to {max(added):,.1f})"


def report(results: dict[tuple[str, str], list[Round]]) -> None:
    def peak(contender: str) -> float:
        return max(each.peak_mb for each in results[contender, "Burst of 1,000"])

    def row(contender: str, figure: Callable[[Round], float]) -> str:
        return " | ".join(cell([figure(each) for each in results[contender, name]]) for name in SCENARIOS)

    cores = len(os.sched_getaffinity(0))
    print(f"Milliseconds added to the median start: median (range) of the rounds. Cores: {cores}\n")
    print(f"| Client | {' | '.join(SCENARIOS)} | Peak memory |\n|---|{'---:|' * (len(SCENARIOS) + 1)}")
    for contender in CONTENDERS:
        print(f"| {contender} | {row(contender, lambda each: each.added_ms)} | {peak(contender):,.0f} MB |")
    for contender in (OURS, OVER_TLS):
        print(f"| {contender}, less its stalls | {row(contender, lambda each: each.unstalled_ms)} | |")


def build() -> None:
    # Naming the packages leaves out the service and its heavy dependencies.
    targets = [
        "-p",
        "sanderling-probes",
        "--example",
        "stopwatch",
        "-p",
        "sanderling-standins",
        "--bin",
        "standin",
    ]
    if subprocess.run(["cargo", "build", "--release", *targets], cwd=ROOT, check=False).returncode != 0:
        raise Failure("the build failed")


def main() -> int:
    parser = argparse.ArgumentParser(prog="benchmarks/stopwatch/run", description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, choices=range(1, 100), metavar="N")
    parser.add_argument("--no-build", action="store_true", help="use the binaries in target/release")
    arguments = parser.parse_args()
    if not is_isolated():
        install([(HERE, INSTALLED)])
        shutil.copy(HERE / "computesdk.mjs", INSTALLED)
        if not arguments.no_build:
            build()
        enter_loopback_namespace("stopwatch")

    # A burst of 1,000 holds two sockets for each start.
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    results: dict[tuple[str, str], list[Round]] = {}
    # The contenders take turns, so that a busy spell on the machine falls on all of them.
    for number in range(arguments.rounds):
        print(f"round {number + 1} of {arguments.rounds}", file=sys.stderr)
        for scenario in SCENARIOS:
            for contender in CONTENDERS:
                results.setdefault((contender, scenario), []).append(measure(contender, scenario))
    report(results)
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except Failure as failure:
        sys.exit(f"stopwatch: {failure}")
