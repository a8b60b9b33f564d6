#!/bin/bash
# It runs the program that `cargo test` built. --thorough runs far more cases; other flags go to schemathesis.
set -euo pipefail
PYTHONPATH=conformance:service/tests target/contract/venv/bin/python -B -m contract.check "$@"
