name: Pull request

on: pull_request

permissions:
  contents: read

concurrency:
  group: pull-request-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  guide:
    name: Lint, compare and build the guide
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
          cache: pip
      - name: Check
        # The SHA rather than the branch's name, which make would expand.
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
        run: make check BASE="$BASE" FORMAT=github
      - name: Upload the sites and the side-by-side diff
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: guide
          path: |
            _build/html
            _build/diff.html
          if-no-files-found: ignore

  tests:
    uses: ./.github/workflows/tests.yml
