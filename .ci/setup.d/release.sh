# shellcheck shell=bash
# What builds and runs the image, and linters for the scripts, the workflows and the Compose file.
# Debian 12 has no actionlint, and only the first Compose, so those two come from conda-forge.
apt_install ca-certificates curl iproute2 podman postgresql python3 runc shellcheck util-linux
if [[ ! -x target/release-tools/bin/actionlint || ! -x target/release-tools/bin/docker-compose ]]; then
    if ! command -v micromamba >/dev/null; then
        echo "Install micromamba, with which this script installs actionlint and docker-compose." >&2
        exit 1
    fi
    micromamba create --quiet --yes --prefix "$PWD/target/release-tools" --channel conda-forge actionlint docker-compose
fi
