# shellcheck shell=bash
# The official Python client of the Model Context Protocol.
apt_install ca-certificates python3 python3-pip util-linux
PYTHONPATH=conformance python3 -B -m harness.install service/tests/mcp_client target/mcp-client
