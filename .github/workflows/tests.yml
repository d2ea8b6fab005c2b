name: Tests

on: workflow_call

permissions:
  contents: read

jobs:
  tests:
    name: Python ${{ matrix.python }}
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      matrix:
        python: ["3.11", "3.13"]
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          cache: pip
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: .ci/run

  # The programs that .ci/run compares docweir with are for Linux, so these run the tests of files,
  # paths, git and the commands, and build the guide.
  other-systems:
    name: ${{ matrix.system }}
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        include:
          - system: macos-latest
            tests: not needs
          - system: windows-latest
            tests: not needs and not posix
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
          cache: pip
      - run: pip install '.[test]'
      - name: Test
        env:
          TESTS: ${{ matrix.tests }}
        run: >-
          pytest -m "$TESTS" tests/source tests/settings tests/project/test_project.py
          tests/project/test_patterns.py tests/lint/test_unreadable.py
          tests/changes/test_checkouts.py tests/cli/test_portable.py
      - name: Lint and build the guide
        run: docweir build
