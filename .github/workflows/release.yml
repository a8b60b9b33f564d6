# Publishes a release when a tag such as v1.2.3 is pushed. docs/install.md says how far this has been tried.
name: Release

on:
  push:
    tags: ["v[0-9]*"]

permissions: {}

defaults:
  run:
    # Named, so that a failure within a pipe fails the step.
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # A program needs at most the glibc that it was built with, which on Ubuntu 22.04 is 2.35.
        # GitHub retires those two runners on 2027-04-17.
        runner: [ubuntu-22.04, ubuntu-22.04-arm, macos-15-intel, macos-15]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 120
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false

      - name: Check the tag against Cargo's version
        run: |
          version=$(sed -n 's/^version = "\(.*\)"$/\1/p' Cargo.toml)
          if [ "$GITHUB_REF_NAME" != "v$version" ]; then
            echo "::error::The tag is $GITHUB_REF_NAME, but Cargo.toml has version $version."
            exit 1
          fi

      - name: Install the Rust that the tests use
        run: |
          rust=$(sed -n 's/^rust-version = "\(.*\)"$/\1/p' Cargo.toml)
          rustup toolchain install "$rust" --profile minimal --no-self-update
          echo "RUSTUP_TOOLCHAIN=$rust" >>"$GITHUB_ENV"

      - name: Build and pack
        run: deploy/package ${{ runner.os == 'Linux' && '--image' || '' }}

      - name: Use the archive from an empty folder
        run: |
          name=sanderling-${GITHUB_REF_NAME#v}-$(rustc -vV | sed -n 's/^host: //p')
          (cd target/dist && shasum -a 256 -c ./*.sha256)
          cd "$(mktemp -d)"
          tar -xzf "$GITHUB_WORKSPACE/target/dist/$name.tar.gz"
          sanderling() { env -i "HOME=$PWD" "$name/sanderling" "$@"; }
          sanderling recommend "$name/examples/h100.yaml" | grep -F 'Workload: '
          sanderling decision save --note 'Kept in the store'
          sanderling decision list --format json | grep -F 'Kept in the store'

      # Podman built it, so this shows that the other engine takes it too.
      - name: Use the saved image under Docker
        if: runner.os == 'Linux'
        run: |
          gunzip -c target/dist/*.image.tar.gz | docker load
          sanderling() { docker run --rm --pull never --volume store:/var/lib/sanderling localhost/sanderling "$@"; }
          sanderling decision save --note 'Kept in the volume'
          sanderling decision list --format json | grep -F 'Kept in the volume'

      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.runner }}
          path: target/dist/
          if-no-files-found: error
          compression-level: 0
          retention-days: 7

  # The only job that can write, and it runs none of the project's code or its dependencies'.
  publish:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true

      - name: Attach everything to a release
        working-directory: dist
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum -c ./*.sha256
          gh release create "$GITHUB_REF_NAME" ./* --verify-tag --title "Sanderling ${GITHUB_REF_NAME#v}" \
            --notes 'CHANGELOG.md says what has changed, and docs/install.md how to install it.'
