"""Made-up queries, no two alike, of four usual kinds and three that differ in what they ask of speed."""

import itertools
import json
import random
from collections.abc import Callable, Iterator

Query = dict[str, dict[str, object]]


def workload(draw: random.Random) -> dict[str, object]:
    vcpu = draw.choice([1, 2, 4, 8])
    return {
        "duration": f"{draw.randint(10, 3600)}s",
        "vcpu": vcpu,
        "memory": f"{vcpu * draw.choice([1, 2, 4])}GiB",
        "cpu_busy": f"{draw.randint(5, 90)}%",
    }


def price_only(draw: random.Random) -> Query:
    return {"workload": workload(draw)}


def isolated(draw: random.Random) -> Query:
    feature = draw.choice(["docker", "fork", "snapshots", "egress-block", "volumes"])
    require = {"isolation": draw.choice(["gvisor", "microvm"]), "features": [feature]}
    return {"workload": workload(draw), "require": {**require, "budget": draw.randint(500, 50_000)}}


def gpu(draw: random.Random) -> Query:
    return {
        "workload": {**workload(draw), "gpu": draw.choice(["H100", "A100", "L4", "any"])},
        "require": {"budget": draw.randint(5_000, 500_000)},
    }


def regulated(draw: random.Random) -> Query:
    """The hardest kind: a region multiplies the configurations, and most offerings fail several checks."""
    return {
        "workload": {**workload(draw), "concurrency": draw.randint(50, 1000), "idle": "5m", "kept": "7d"},
        "require": {
            "compliance": draw.choice([["soc2"], ["soc2", "hipaa"], ["gdpr"]]),
            "region": draw.choice(["eu", "us", "apac"]),
            "keeps": draw.choice(["memory", "disk"]),
            "resume": {"p50": f"{draw.randint(200, 2000)}ms"},
            "budget": draw.randint(500, 50_000),
        },
        "weights": {"cost": 3, "start": 1},
    }


def light(draw: random.Random) -> Query:
    """At the size of the published jobs, with too little work for speed to be looked into."""
    size = {"vcpu": 4, "memory": "8GiB"}
    return {"workload": {**workload(draw), **size, "cpu_busy": f"{draw.randint(5, 20)}%"}}


def cpu_heavy(draw: random.Random) -> Query:
    """With no job, so the answer also asks whether published speeds would change the winner."""
    return {"workload": {**light(draw)["workload"], "cpu_busy": f"{draw.randint(80, 100)}%"}}


def with_job(draw: random.Random) -> Query:
    return {"workload": {**cpu_heavy(draw)["workload"], "job": "better-auth/build"}}


Kind = Callable[[random.Random], Query]
KINDS: list[Kind] = [price_only, isolated, gpu, regulated]

# No count of sessions is used twice, in any file.
_sessions = itertools.count(1000)
_draw = random.Random(1)


def lines(kinds: list[Kind]) -> Iterator[str]:
    for kind in itertools.cycle(kinds):
        query = kind(_draw)
        query["workload"]["sessions"] = next(_sessions)
        yield json.dumps(query) + "\n"
