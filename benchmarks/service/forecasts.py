"""Made-up forecasts, no two alike, and how many the service answers in a second."""

import itertools
import json
import os
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import date

from server import Server

Forecast = dict[str, object]
OFFERED = ["e2b", "daytona", "modal", "vercel-sandbox", "northflank", "blaxel", "runloop", "fly-sprites"]

# Added to each count of sessions, and never used twice.
_extra = itertools.count()


def months_ahead(months: int) -> str:
    today = date.today()
    year, month = divmod(today.year * 12 + today.month - 1 + months, 12)
    return f"{year}-{month + 1:02}"


def workload(sessions: int, **rest: object) -> dict[str, object]:
    return {"sessions": sessions + next(_extra), **rest}


def five_workloads() -> dict[str, object]:
    return {
        "agent": {
            "workload": workload(80_000, duration="15m", vcpu=4, memory="8GiB", concurrency=90),
            "require": {"keeps": "memory"},
            "growth": "6%",
            "incumbent": "e2b",
            "changes": [{"from": months_ahead(4), "require": {"region": "eu"}}],
            "moving_cost": 20_000,
        },
        "evals": {
            "workload": workload(15_000, duration="20m", concurrency=500),
            "growth": "2%",
            "incumbent": "e2b",
        },
        "training": {
            "workload": workload(600, duration="2h", vcpu=8, memory="32GiB", gpu="H100", concurrency=6),
            "growth": "3%",
            "incumbent": "modal",
        },
        "interpreter": {
            "workload": workload(900_000, duration="20s", vcpu=1, memory="1GiB", concurrency=60),
            "growth": "5%",
        },
        "dev-boxes": {
            "workload": workload(2_000, duration="8h", vcpu=4, memory="8GiB", kept="7d", concurrency=100),
            "require": {"keeps": "disk"},
            "growth": "2%",
        },
    }


def three_more_workloads() -> dict[str, object]:
    return {
        "builds": {
            "workload": workload(40_000, duration="6m", vcpu=8, memory="16GiB", concurrency=120),
            "require": {"features": ["docker"]},
            "growth": "3%",
        },
        "browsing": {
            "workload": workload(120_000, duration="3m", cpu_busy="20%", concurrency=80),
            "growth": "4%",
            "changes": [{"from": months_ahead(13), "require": {"compliance": ["soc2"]}}],
        },
        "rollouts": {
            "workload": workload(300_000, duration="5m", vcpu=1, memory="2GiB", concurrency=400),
            "growth": "1%",
            "peaks_at": "night",
        },
    }


def offers(count: int) -> dict[str, object]:
    terms = {"discount": "20%", "commit": 60_000, "term": "12mo", "renews": True}
    return {f"annual-{offering}": {"offering": offering, **terms} for offering in OFFERED[:count]}


def usual() -> Forecast:
    return {"months": 36, "workloads": five_workloads(), "offers": offers(1)}


def largest() -> Forecast:
    """As many workloads, months and offers as a forecast may have."""
    return {"months": 60, "workloads": five_workloads() | three_more_workloads(), "offers": offers(8)}


def rate(server: Server, make: Callable[[], Forecast], seconds: int) -> float:
    """With a client for each core. wrk does not count the requests in flight when a round ends."""

    def client(_: int) -> float:
        began, answered = time.perf_counter(), 0
        while time.perf_counter() - began < seconds:
            status, reply = server.post("/v1/forecast", json.dumps(make()).encode(), "application/json")
            if status != 200:
                raise SystemExit(reply.decode())
            answered += 1
        return answered / (time.perf_counter() - began)

    cores = len(os.sched_getaffinity(0))
    with ThreadPoolExecutor(cores) as clients:
        return sum(clients.map(client, range(cores)))
