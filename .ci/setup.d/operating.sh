# shellcheck shell=bash
# systemd-analyze and promtool. The second is unpacked from its package, since installing that starts a server.
apt_install systemd
if [[ ! -x target/prometheus/usr/bin/promtool ]]; then
    mkdir -p target/prometheus
    apt-get update -qq
    (cd target/prometheus && apt-get download -qq prometheus && dpkg-deb --extract prometheus_*.deb . && rm prometheus_*.deb)
fi
export PATH="$PATH:$PWD/target/prometheus/usr/bin"
