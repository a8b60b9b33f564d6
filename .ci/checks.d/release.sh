#!/bin/bash
# Packs the debug program as a release, and uses the archive and the image as docs/install.md says.
set -euo pipefail

# On a network of its own, the image's and PostgreSQL's usual ports are always free.
if [[ ${1-} != --on-own-network ]]; then exec unshare --net bash "$0" --on-own-network; fi
ip link set lo up

checkout=$PWD
tools=$checkout/target/release-tools/bin
postgres_bin=$(find /usr/lib/postgresql -maxdepth 2 -name bin | sort -V | tail -n 1)
work=$(mktemp -d)
chmod 755 "$work"

fail() { echo "$1" >&2 && exit 1; }
says() {
    local said
    said=$(cat)
    [[ $said == *"$1"* ]] || fail "expected to see '$1' in: $said"
}
refuses() {
    local said
    if said=$("${@:2}" 2>&1); then fail "expected a refusal from: ${*:2}"; fi
    says "$1" <<<"$said"
}
as_postgres() { (cd / && runuser -u postgres -- "$postgres_bin/$1" "${@:2}" >/dev/null); }

# A podman with storage of its own, so that the machine's localhost/sanderling is left alone.
export CONTAINERS_CONF=$work/containers.conf CONTAINERS_STORAGE_CONF=$work/storage.conf
cat >"$CONTAINERS_CONF" <<END
[containers]
# podman's defaults can exceed what its host grants.
default_ulimits = ["nofile=1024:1024", "nproc=4096:4096"]
[engine]
runtime = "runc"
cgroup_manager = "cgroupfs"
events_logger = "none"
tmp_dir = "$work/podman/tmp"
END
printf '[storage]\ndriver = "vfs"\ngraphroot = "%s"\nrunroot = "%s"\n' "$work"/podman/{root,run} >"$CONTAINERS_STORAGE_CONF"

clean_up() {
    set +e
    podman rm --force --ignore --time 0 service >/dev/null
    # This also removes any container that still uses them.
    podman volume rm --force store data >/dev/null
    [[ ! -e $work/postgres/data/postmaster.pid ]] || as_postgres pg_ctl --pgdata "$work/postgres/data" --mode immediate stop
    # The images go with the storage.
    rm -rf "$work"
}
trap clean_up EXIT

echo 'Scripts and workflows'
shellcheck deploy/package .ci/setup.d/*.sh .ci/checks.d/*.sh
"$tools/actionlint" .github/workflows/*.yml examples/workflows/*.yml

echo 'The Compose file'
token=made-up-token-for-this-check
# With characters that a URL would need escaped.
password='made-up p@ss/word#1'
compose() { env -i "$@" "$tools/docker-compose" --env-file /dev/null --file deploy/compose.yaml config --format json; }
refuses SANDERLING_TOKEN compose "POSTGRES_PASSWORD=$password"
refuses POSTGRES_PASSWORD compose "SANDERLING_TOKEN=$token"
compose "SANDERLING_TOKEN=$token" "POSTGRES_PASSWORD=$password" >"$work/compose.json"
python3 - "$work/compose.json" >"$work/compose.env" <<'END'
import json, sys
services = json.load(open(sys.argv[1]))["services"]
service, database = services["sanderling"], services["database"]
assert [port["host_ip"] for port in service["ports"]] == ["127.0.0.1"] and "ports" not in database
assert all(each["read_only"] and each["cap_drop"] == ["ALL"] for each in services.values())
assert database["environment"]["POSTGRES_USER"] == database["environment"]["POSTGRES_DB"] == "sanderling"
for name, value in service["environment"].items():
    print(f"{name}={value}")
END

echo 'The archive'
refuses "unknown argument '--imgae'" deploy/package --imgae
refuses '--program needs a path' deploy/package --program
refuses 'is not a sanderling' deploy/package --program /bin/true --out "$work/dist"
# The debug program is large, so it gets the fastest compression.
GZIP=-1 deploy/package --image --program target/debug/sanderling --out "$work/dist" >"$work/made" 2>"$work/log" ||
    fail "$(<"$work/log")"
{ read -r archive && read -r image; } <"$work/made"
(cd "$work/dist" && sha256sum --check --strict "$archive.sha256" "$image.sha256")

mkdir "$work/empty"
cd "$work/empty"
# The listing would show a user's name if the archive held one.
owners=$(tar --extract --verbose --verbose --file "$archive" | awk '{ print $2 }' | sort -u)
[[ $owners == 0/0 ]] || fail "the archive's files belong to $owners"
folder=$(basename "$archive" .tar.gz)
for file in LICENSE README.md completions/{sanderling.bash,_sanderling,sanderling.fish}; do
    [[ -s $folder/$file ]] || fail "the archive lacks $file"
done
unpacked() { env -i "HOME=$PWD" "$folder/sanderling" "$@"; }
unpacked recommend "$folder/examples/h100.yaml" | says 'Workload: '
unpacked decision save --note 'Kept in the store' >/dev/null
unpacked decision list --format json | says 'Kept in the store'

echo 'The image'
podman rmi --force localhost/sanderling:latest "localhost/sanderling:$(unpacked --version | cut -d ' ' -f 2)" >/dev/null
gunzip -c "$image" | podman load --quiet
# The host's network is this script's own. podman would otherwise make /tmp writable, which Docker does not.
confined=(--pull never --network host --http-proxy=false --read-only --read-only-tmpfs=false --tmpfs /tmp
    --cap-drop ALL --security-opt no-new-privileges)
contained() { timeout 300 podman run --rm "${confined[@]}" --volume store:/var/lib/sanderling localhost/sanderling "$@"; }
get() { curl --fail --silent --show-error --noproxy '*' --header "Authorization: Bearer $token" "http://127.0.0.1:8787$1"; }
start() {
    exec 3< <(exec podman run --name service "${confined[@]}" "$@" localhost/sanderling)
    read -r listening <&3 || fail 'the service did not start'
    says 'http://0.0.0.0:8787' <<<"$listening"
}
stop() {
    podman stop --time 300 service >/dev/null
    [[ $(podman wait service) == 0 ]] || fail 'the service did not stop cleanly'
    wait $!
    podman rm service >/dev/null
}

contained recommend --gpu H100 | says 'Workload: 1,000 sessions'
contained decision save --note 'Kept in the volume' >/dev/null
refuses SANDERLING_TOKEN contained
start --volume store:/var/lib/sanderling --env "SANDERLING_TOKEN=$token"
process=/proc/$(podman inspect --format '{{.State.Pid}}' service)
grep '^Uid:' "$process/status" | says $'65532\t65532'
grep -q 'BEGIN CERTIFICATE' "$process/root/etc/ssl/certs/ca-certificates.crt"
get /v1/decisions | says 'Kept in the volume'
token=not-the-token-of-this-check refuses 401 get /v1/decisions
stop

echo 'The image with PostgreSQL, in the environment that the Compose file gives it'
install -d -o postgres "$work/postgres"
install -o postgres /dev/stdin "$work/postgres/password" <<<"$password"
as_postgres initdb --pgdata "$work/postgres/data" --username sanderling --pwfile "$work/postgres/password" \
    --auth-local trust --auth-host scram-sha-256 --encoding UTF8 --no-locale --no-sync
as_postgres pg_ctl --pgdata "$work/postgres/data" --log "$work/postgres/log" --wait start \
    -o "-h 127.0.0.1 -p 5432 -k $work/postgres -c fsync=off"
as_postgres createdb --host "$work/postgres" --port 5432 --username sanderling sanderling
confined+=(--env-file "$work/compose.env" --add-host database:127.0.0.1)
contained decision save --note 'Kept in PostgreSQL' >/dev/null
# Another volume, so the decision can only have come from the server.
start --volume data:/var/lib/sanderling
get /readyz >/dev/null
get /v1/decisions | says 'Kept in PostgreSQL'
stop
echo 'The archive and the image work.'
