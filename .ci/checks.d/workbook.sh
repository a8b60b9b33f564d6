#!/bin/bash
set -euo pipefail
/usr/bin/python3 -B reports/tests/recalculate.py target/debug/sanderling
/usr/bin/python3 -B reports/tests/recalculate_forecast.py target/debug/sanderling
