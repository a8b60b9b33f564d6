# shellcheck shell=bash
# Node.js 24 from conda-forge, where the machine's own is too old for Vercel's SDK. Debian 12 has none new enough.
if ! node -e 'const [major, minor] = process.versions.node.split(".").map(Number); process.exit(major * 100 + minor >= 2219 ? 0 : 1)'; then
    if [[ ! -x target/node/bin/node ]]; then
        if ! command -v micromamba >/dev/null; then
            echo "Install Node.js 22.19 or later, or micromamba, with which this script installs it." >&2
            exit 1
        fi
        micromamba create --quiet --yes --prefix "$PWD/target/node" --channel conda-forge nodejs=24
    fi
    # Only these two, so that the folder's other programs do not hide the system's.
    mkdir -p target/node/path
    ln -sf ../bin/node ../bin/npm target/node/path
    export PATH="$PWD/target/node/path:$PATH"
fi
