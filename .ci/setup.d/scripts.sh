# shellcheck shell=bash
# Python, and the packages for the conformance run, the Workers, the command example and their linters.
apt_install ca-certificates python3 python3-pip util-linux
PYTHONPATH=conformance python3 -B -m harness.install .ci/lint target/lint
PYTHONPATH=conformance python3 -B -m harness.install workers target/conformance/workers
PYTHONPATH=conformance python3 -B -m harness.install examples/command-driver target/conformance/command-driver
