"""Holds a running service to its own OpenAPI document, in a network namespace that has only loopback."""

import argparse
import json
import os
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import schemathesis
import yaml
from harness.isolate import enter_loopback_namespace, is_isolated
from harness.provider import ROOT, TARGET
from openapi_spec_validator import OpenAPIV31SpecValidator
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from . import hooks

PROGRAM = TARGET / "debug" / "sanderling"
TOKEN = "a-made-up-token-for-tests"
REPLY_CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]


def write_inputs() -> None:
    """A configuration with no schedule and no paid target, and start times to import."""
    Path("sandboxes").mkdir()
    driver = [sys.executable, "-B", str(ROOT / "probes/tests/wire/folders_driver.py"), "sandboxes"]
    target = {"driver": "command", "command": driver, "budget": {"samples_per_day": 100_000}}
    Path("sanderling.yaml").write_text(json.dumps({"schedules": [], "targets": {hooks.TARGET: target}}))
    results = [
        {
            "provider": name,
            "iterations": [{"ttiMs": fastest + step} for step in range(100)] + [{"error": "no"}],
        }
        for name, fastest in {"e2b": 400, "daytona": 420, "modal": 900}.items()
    ]
    run = {"version": "1.1", "timestamp": "2026-12-20T01:00:00Z", "results": results}
    Path("results.json").write_text(json.dumps(run))


def store_usage() -> None:
    """One session, as if it had been pulled, since an audit by GET needs stored usage."""
    record = json.dumps({"start": "2026-11-03T00:00:00Z", "duration": "1h"})
    with closing(sqlite3.connect(".local/share/sanderling/sanderling.db")) as store, store:
        store.execute("INSERT INTO usage_sources VALUES ('ours', 'e2b', '{}', 1)")
        store.execute("INSERT INTO usage_records VALUES ('ours', 'one', 1793664000000, ?)", [record])


@contextmanager
def service() -> Iterator[str]:
    """Gives the URL of a service that has no keys, and can find no sandbox runtime."""
    environment = {
        "HOME": os.getcwd(),
        "PATH": "/nonexistent",
        "PYTHONPATH": str(ROOT / "examples/command-driver"),
        "RUST_LOG": "error",
        "SANDERLING_REQUEST_TIMEOUT": "5m",
        "SANDERLING_TOKEN": TOKEN,
    }
    subprocess.run([PROGRAM, "import", "computesdk", "results.json"], env=environment, check=True)
    store_usage()
    command = [str(PROGRAM), "serve", "--listen", "127.0.0.1:0"]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            yield server.stdout.readline().split()[-1]
        finally:
            server.terminate()


def call(schema: Any, label: str, **request: Any) -> Any:
    """Sends a request that must succeed, and checks the reply against the document."""
    method, path = label.split()
    headers = {"Authorization": f"Bearer {TOKEN}", **request.pop("headers", {})}
    case = schema[path][method].Case(headers=headers, **request)
    response = case.call_and_validate(checks=REPLY_CHECKS, allow_redirects=False, timeout=300)
    assert response.status_code < 400, f"{label}: {response.text}"
    return response


def read_decision(schema: Any, decision: str) -> None:
    """A saved forecast is shown, rechecked and reported in other shapes than a saved answer."""
    for path, methods in schema.raw_schema["paths"].items():
        if "get" in methods and "/decisions/{id}" in path:
            call(schema, f"GET {path}", path_parameters={"id": decision})
    for form in ["md", "xlsx", "csv", "json"]:
        call(schema, "GET /decisions/{id}/report", path_parameters={"id": decision}, query={"format": form})


def ask_for_forecasts(schema: Any, trace: bytes) -> None:
    agent = {
        "workload": {"sessions": 80000, "duration": "15m", "concurrency": 600},
        "growth": "30%",
        "incumbent": "e2b",
        "changes": [{"from": "2027-03", "require": {"region": "eu"}}],
    }
    year = {
        "start": "2027-01",
        "months": 4,
        "workloads": {"agent": agent, "evals": {"trace": "usage:ours", "incumbent": "e2b"}},
        "offers": {"annual": {"offering": "e2b", "discount": "20%", "commit": 60000, "term": "4mo"}},
    }
    call(schema, "POST /v1/forecast", body=year, media_type="application/json")
    small = {"months": 2, "include": ["e2b"], "workloads": {"agent": {"growth": "10%"}}}
    for form in ["text", "html", "md", "xlsx", "csv"]:
        call(schema, "POST /v1/forecast", query={"format": form}, body=small, media_type="application/json")
    saved = call(schema, "POST /v1/decisions/forecast", body=small, media_type="application/json")
    read_decision(schema, saved.json()["id"])
    pasted = {"file": json.dumps(small)}
    call(schema, "POST /forecast", body=pasted, media_type="application/x-www-form-urlencoded")
    # schemathesis gives each file the name of its part.
    parts = {"forecast": json.dumps(small | {"workloads": {"agent": {"trace": "trace"}}}), "trace": trace}
    call(schema, "POST /v1/forecast", body=parts, media_type="multipart/form-data")


def ask_real_questions(schema: Any) -> dict[str, str]:
    """Random requests seldom get the rarer parts of a reply. Gives the ids of what these requests made."""
    examples = ROOT / "examples"
    for file in sorted([*examples.glob("questions/*.yaml"), examples / "rl-rollouts.yaml"]):
        query = json.loads(json.dumps(yaml.safe_load(file.read_text()), default=str))
        call(schema, "POST /v1/recommendations", body=query, media_type="application/json")
    trace = (examples / "traces/sessions.csv").read_bytes()
    call(schema, "POST /v1/estimates", body=trace, media_type="text/csv")
    for form in ["json", "text", "html", "md"]:
        audit = {"offering": "e2b", "invoice": "500", "format": form}
        call(schema, "POST /v1/audits", query=audit, body=trace, media_type="text/csv")
    call(schema, "POST /audit", body={"trace": trace, "offering": "e2b"}, media_type="multipart/form-data")
    ask_for_forecasts(schema, trace)
    call(schema, "GET /v1/estimates", query={"sweep": "cpu_busy", "offering": ["e2b", "vercel-sandbox"]})
    for jobs in [{}, {"name": "better-auth/build"}]:
        call(schema, "GET /v1/jobs", query=jobs)
    for report in ["html", "md", "xlsx", "csv", "json"]:
        call(schema, "GET /v1/comparisons", query={"format": report, "offering": ["e2b", "modal"]})
    for offering in call(schema, "GET /v1/offerings").json()["offerings"]:
        call(schema, "GET /v1/offerings/{id}", path_parameters={"id": offering["id"]})

    order = {"target": hooks.TARGET, "samples": 1, "suite": "lifecycle"}
    run = call(schema, "POST /v1/probe-runs", body=order, media_type="application/json").json()["id"]
    decision = call(schema, "POST /v1/decisions", body={}, media_type="application/json").json()["id"]
    read_decision(schema, decision)
    record = call(schema, "GET /v1/decisions/{id}/export", path_parameters={"id": decision}).json()
    for label in ["POST /v1/decisions/verify", "POST /v1/decisions/recheck"]:
        call(schema, label, body=record, media_type="application/json")
    on_usage = {"path_parameters": {"id": decision}, "body": trace, "media_type": "text/csv"}
    call(schema, "POST /v1/decisions/{id}/recheck", **on_usage)
    ids = {"decisions": decision, "probe-runs": run, "offerings": "e2b", "market": "e2b"}
    for path, methods in schema.raw_schema["paths"].items():
        if "get" in methods:
            named = {"id": ids[path.split("/{id}")[0].split("/")[-1]]} if "{id}" in path else {}
            query = {"trace": "usage:ours", "offering": "e2b"} if path == "/v1/audits" else {}
            call(schema, f"GET {path}", path_parameters=named, query=query)
    listing = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}
    accept = {"Accept": "application/json, text/event-stream"}
    call(schema, "POST /mcp", headers=accept, body=listing, media_type="application/json")
    form = "application/x-www-form-urlencoded"
    call(schema, "POST /sign-in", body={"token": TOKEN}, media_type=form)
    call(schema, "POST /decisions", body={"question": "include=e2b"}, media_type=form)
    for label in ["POST /v1/reports", "POST /v1/comparisons"]:
        call(schema, label, body={"include": ["e2b"]}, media_type="application/json")
    for labels in [
        ["POST /v1/decisions/{id}/retire", "DELETE /v1/decisions/{id}"],
        ["POST /decisions/{id}/retire", "POST /decisions/{id}/delete"],
    ]:
        spare = call(schema, "POST /v1/decisions", body={"title": "Spare"}, media_type="application/json")
        for label in labels:
            call(schema, label, path_parameters={"id": spare.json()["id"]})
    return {"DECISION": decision, "RUN": run}


def fuzz(url: str, ids: dict[str, str], options: list[str]) -> None:
    config = Path(__file__).with_name("schemathesis.toml")
    command = [Path(sys.executable).with_name("st"), "--config-file", config, "run", f"{url}/openapi.json"]
    environment = os.environ | ids | {"TOKEN": TOKEN, "PYTHONDONTWRITEBYTECODE": "1"}
    if subprocess.run([*command, *options], env=environment, check=False).returncode != 0:
        sys.exit("schemathesis found a failure")


def require_successes(schema: Any) -> None:
    """A route that only ever refused has had no reply of its own checked."""
    lines = Path(hooks.STATUSES).read_text().splitlines()
    succeeded = {line[4:] for line in lines if line < "400"}
    never = {operation.ok().label for operation in schema.get_all_operations()} - succeeded
    if never:
        sys.exit(f"never succeeded: {', '.join(sorted(never))}")
    print(f"{len(lines)} requests, of which {sum(line < '400' for line in lines)} succeeded.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--thorough", action="store_true", help="far more cases, and every boundary value")
    options, more = parser.parse_known_args()
    if not is_isolated():
        enter_loopback_namespace("contract.check")
    depth = ["--max-examples=60"] if options.thorough else ["--max-examples=10", "--phases=examples,fuzzing"]
    with tempfile.TemporaryDirectory() as home:
        os.chdir(home)
        write_inputs()
        with service() as url:
            schema = schemathesis.openapi.from_url(f"{url}/openapi.json")
            OpenAPIV31SpecValidator(schema.raw_schema).validate()
            fuzz(url, ask_real_questions(schema), depth + more)
            require_successes(schema)


if __name__ == "__main__":
    main()
