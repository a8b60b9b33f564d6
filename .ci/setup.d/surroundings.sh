# shellcheck shell=bash
# A wrong clock, a new host name, a full disk and a pooler. Each test starts a PgBouncer of its own.
apt_install libfaketime hostname util-linux mount pgbouncer
