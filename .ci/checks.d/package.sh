#!/bin/bash
# Builds the program from the packaged crates alone, outside the checkout, and uses it from an empty folder.
set -euo pipefail
checkout=$PWD
work=$(mktemp -d)
server=
trap '[ -z "$server" ] || kill "$server"; rm -rf "$work"' EXIT

# Cargo's own verification builds each crate with its own features, which compiles the dependencies anew.
cargo package --quiet --locked --workspace --exclude sanderling-standins --no-verify --allow-dirty --target-dir "$work/packed"

cd "$work"
mkdir crates empty
for crate in packed/package/*.crate; do
    name=$(basename "${crate%-*}")
    mkdir "crates/$name"
    # With the packages' fixed dates, Cargo would take what an earlier run built for fresh.
    tar --extract --touch --file "$crate" --strip-components 1 --directory "crates/$name"
    test -s "crates/$name/LICENSE"
    test -s "crates/$name/README.md"
    test ! -e "crates/$name/tests"
done

# A workspace stands in for the registry. It shares the checkout's compiled dependencies, but not its finished programs.
cd crates
cp sanderling/Cargo.lock .
{
    printf '[workspace]\nresolver = "3"\nmembers = ["sanderling*"]\n'
    sed -n '/^\[profile/,/^$/p' "$checkout/Cargo.toml"
    echo '[patch.crates-io]'
    for name in sanderling-*; do echo "$name.path = \"$name\""; done
} >Cargo.toml
CARGO_BUILD_BUILD_DIR="$checkout/target" cargo build --offline --package sanderling --target-dir "$work/built"

cd ../empty
echo 'schedules: []' >sanderling.yaml
sanderling=(env -i "HOME=$PWD" "$work/built/debug/sanderling")
says() { grep -F "$1" >/dev/null || { echo "expected to see: $1" >&2; exit 1; }; }

"${sanderling[@]}" recommend --gpu H100 --budget 5000 | says 'Workload: 1,000 sessions'
"${sanderling[@]}" report --preset coding-agent | says 'Itemised bills'
"${sanderling[@]}" decision save --note 'Kept in the store' >/dev/null
"${sanderling[@]}" decision list --format json | says 'Kept in the store'

exec 3< <(exec "${sanderling[@]}" serve --listen 127.0.0.1:0)
server=$!
read -r listening <&3
curl --fail --silent --show-error "${listening##* }/market" | says 'Every offering in the catalog'
echo 'The packaged program works.'
