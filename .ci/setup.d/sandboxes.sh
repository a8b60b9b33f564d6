# shellcheck shell=bash
# The local sandbox runtimes. runsc needs uidmap without root. podman gets runc because crun refuses hosts with hybrid cgroups.
apt_install util-linux mount bubblewrap runsc uidmap podman runc busybox-static curl
