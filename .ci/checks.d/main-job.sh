#!/bin/bash
# Runs the README's main job as it is written. The manual's test puts the built program in place of `cargo run`.
set -euo pipefail
line=$(grep '# the main job$' README.md)
bash -c "$line" | grep -F 'Workload: 1,000 sessions'
