#!/bin/bash
# It runs the program that `cargo test` built.
set -euo pipefail
BROWSER_TOOLS=target/browser node --test service/tests/browser/*.test.mjs
