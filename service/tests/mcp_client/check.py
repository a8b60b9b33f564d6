"""Uses both of the MCP server's transports with the official Python client, where there is only loopback."""

import asyncio
import json
import os
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import httpx2
import jsonschema
from harness.isolate import enter_loopback_namespace, is_isolated
from harness.provider import ROOT, TARGET
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

PROGRAM = str(TARGET / "debug" / "sanderling")
TOKEN = "a-made-up-token-for-tests"
DAY = "2026-12-25"
EXAMPLES = ROOT / "examples"
QUERY = {"gpu": "H100", "budget": "5000", "as_of": DAY}


def printed(*words):
    command = [PROGRAM, *words, "--as-of", DAY, "--format", "json"]
    return json.loads(
        subprocess.run(command, env={"HOME": os.getcwd()}, check=True, capture_output=True).stdout
    )


def cases():
    """Each tool's arguments, a figure of its reply, and the same figure from the command line."""
    answer = printed("recommend", "--gpu", "H100", "--budget", "5000")
    modal = next(one for one in answer["ranked"] if one["offering"] == "modal")["bill"]["total"]
    trace, plan = EXAMPLES / "traces/month.csv", EXAMPLES / "forecast.yaml"
    return {
        "recommend": (QUERY, lambda reply: reply["headline"], answer["headline"]),
        "explain": ({"offering": "modal", "query": QUERY}, lambda reply: reply["bill"]["total"], modal),
        "estimate": (
            {"offering": ["modal"], "query": QUERY},
            lambda reply: reply["bills"][0]["bill"]["total"],
            modal,
        ),
        "compare": (
            {"offering": ["modal", "e2b"], "query": QUERY},
            lambda reply: reply["offerings"][0]["bill"]["total"],
            modal,
        ),
        "forecast": (
            {"forecast": plan.read_text(), "as_of": DAY},
            lambda reply: reply["options"][0]["total"],
            printed("forecast", plan)["options"][0]["total"],
        ),
        "audit": (
            {"trace": trace.read_text(), "offering": "e2b", "query": {"as_of": DAY}},
            lambda reply: reply["bill"]["total"],
            printed("audit", "e2b", "--trace", trace)["total"],
        ),
        "status": ({"offering": ["e2b"]}, lambda reply: reply["offerings"][0]["state"], "unknown"),
    }


async def use(client, expected):
    assert "recommend" in client.instructions
    listed = await client.list_tools()
    assert len(listed.model_dump_json(exclude_none=True).encode()) < 20_000
    assert [tool.name for tool in listed.tools] == list(expected)
    for tool in listed.tools:
        arguments, figure, same = expected[tool.name]
        jsonschema.validate(arguments, tool.input_schema)
        result = await client.call_tool(tool.name, arguments)
        assert not result.is_error, result
        assert len(result.model_dump_json(exclude_none=True).encode()) < 4_000, tool.name
        assert same is not None and figure(json.loads(result.content[0].text)) == same, result
    mistake = await client.call_tool("recommend", {"budgte": "5"})
    assert mistake.is_error and "did you mean `budget`" in mistake.content[0].text, mistake
    return client.protocol_version


@contextmanager
def service():
    Path("sanderling.yaml").write_text("schedules: []")
    environment = {"HOME": os.getcwd(), "RUST_LOG": "error", "SANDERLING_TOKEN": TOKEN}
    command = [PROGRAM, "serve", "--listen", "127.0.0.1:0"]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().split()[-1] + "/mcp"
        finally:
            server.terminate()


async def check(url):
    expected, versions = cases(), set()
    command = StdioServerParameters(command=PROGRAM, args=["mcp"], env={"HOME": os.getcwd()})
    # `legacy` begins with the handshake that protocol versions before 2026-07-28 have.
    for mode in ["auto", "legacy"]:
        async with Client(command, mode=mode) as client:
            versions.add(("stdio", await use(client, expected)))
        async with httpx2.AsyncClient(headers={"Authorization": f"Bearer {TOKEN}"}, timeout=120) as http:
            async with Client(streamable_http_client(url, http_client=http), mode=mode) as client:
                versions.add(("http", await use(client, expected)))
    assert len(versions) == 4, versions
    try:
        async with Client(url) as client:
            await client.list_tools()
    except Exception:
        print(f"Every tool works on {sorted(versions)}, and over HTTP only with the token.")
    else:
        raise AssertionError("the tools were listed without the token")


if __name__ == "__main__":
    if not is_isolated():
        enter_loopback_namespace("mcp_client.check")
    with tempfile.TemporaryDirectory() as home:
        os.chdir(home)
        with service() as url:
            asyncio.run(check(url))
