# Says on each pull request what it does to the sandbox bill, and fails it if a requirement or the budget is broken.
# Copy it to .github/workflows, keep your query in sandbox.yaml, and set two variables of the repository:
# SANDERLING_REPOSITORY (OWNER/NAME, where the releases are) and SANDERLING_VERSION (such as 0.2.0).
# For your own rates, add the overlay to `paths`, and --overlay base/FILE and --overlay head/FILE to the two commands.
name: Sandbox cost

on:
  pull_request:
    paths: [sandbox.yaml]

permissions:
  contents: read
  pull-requests: write

jobs:
  cost:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
        with:
          path: head
          persist-credentials: false
      - uses: actions/checkout@v7
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          path: base
          persist-credentials: false

      - name: Install Sanderling
        env:
          GH_TOKEN: ${{ github.token }}
          RELEASES: ${{ vars.SANDERLING_REPOSITORY }}
          VERSION: ${{ vars.SANDERLING_VERSION }}
        run: |
          name=sanderling-$VERSION-x86_64-unknown-linux-gnu
          gh release download "v$VERSION" --repo "$RELEASES" --pattern "$name.tar.gz*"
          sha256sum -c "$name.tar.gz.sha256"
          tar -xzf "$name.tar.gz"
          echo "$PWD/$name" >>"$GITHUB_PATH"

      - name: Price the change
        id: price
        run: |
          against=--summary
          # The query may be new, or have been broken before this change.
          if sanderling recommend base/sandbox.yaml --format json >base.json; then
            against=--baseline=base.json
          fi
          status=0
          sanderling recommend head/sandbox.yaml "$against" --check >summary.md 2>errors.txt || status=$?
          cat errors.txt >&2
          if [ ! -s summary.md ]; then
            { printf '**The query could not be priced.**\n\n'; sed 's/^/    /' errors.txt; } >summary.md
          fi
          cat summary.md >>"$GITHUB_STEP_SUMMARY"
          exit "$status"

      # Each push gets its own comment, since `gh` could only edit the last of any workflow's.
      # A fork's token cannot comment, and the summary is still on the run's page.
      - name: Comment
        if: ${{ !cancelled() && github.event.pull_request.head.repo.full_name == github.repository }}
        env:
          GH_TOKEN: ${{ github.token }}
          PULL_REQUEST: ${{ github.event.pull_request.html_url }}
        run: |
          if [ -s summary.md ]; then
            gh pr comment "$PULL_REQUEST" --body-file summary.md
          fi
