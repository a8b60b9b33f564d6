#!/bin/bash
# It runs the program that `cargo test` built.
set -euo pipefail
PYTHONPATH=conformance:service/tests target/mcp-client/venv/bin/python -B -m mcp_client.check
