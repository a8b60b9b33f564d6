# shellcheck shell=bash
# schemathesis and a validator, to hold the API to its OpenAPI document.
apt_install ca-certificates python3 python3-pip util-linux
PYTHONPATH=conformance python3 -B -m harness.install service/tests/contract target/contract
