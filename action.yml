name: docweir
description: Lint every variant of the documentation, show what changes for readers, and build the sites.
branding:
  icon: book-open
  color: blue

inputs:
  working-directory:
    description: Where to run docweir. It looks for its settings from here upward.
    default: "."
  since:
    description: >-
      Report only findings that are new since this ref. "auto" takes the base of a pull request,
      the commit before a push, or else the default branch. "" reports every finding.
    default: auto
  fail-on:
    description: The lowest severity that fails the job (error, warning or suggestion).
    default: error
  sphinx:
    description: Whether lint also has the project's own Sphinx read every page (--sphinx).
    default: "false"
  build:
    description: Whether to build every variant once lint has passed.
    default: "true"
  artifact-name:
    description: The artifact for the sites and the side-by-side diff. "" uploads nothing.
    default: documentation
  requirements:
    description: A pip requirements file for what conf.py needs, relative to working-directory.
    default: ""
  python-version:
    description: The Python that runs docweir. The job's own Python is left as it is.
    default: "3.13"

outputs:
  path:
    description: The folder with html/VARIANT/ for each variant, and diff.html.
    value: ${{ steps.install.outputs.results }}

# Inputs and branch names reach the scripts as variables, never as part of their text.
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: ${{ inputs.python-version }}
        update-environment: false

    - id: install
      name: Install docweir
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        REQUIREMENTS: ${{ inputs.requirements }}
      run: |
        home=$(mktemp -d "${RUNNER_TEMP//\\//}/docweir.XXXXXX")
        "$PYTHON" -m venv "$home/venv"
        programs=$home/venv/bin
        [ -d "$programs" ] || programs=$home/venv/Scripts # On Windows.
        "$programs/python" -m pip install --quiet "$GITHUB_ACTION_PATH" ${REQUIREMENTS:+-r "$REQUIREMENTS"}
        mkdir "$home/results"
        echo "docweir=$programs/docweir" >> "$GITHUB_OUTPUT"
        echo "results=$home/results" >> "$GITHUB_OUTPUT"

    - id: base
      name: Find the base
      if: inputs.since != ''
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        SINCE: ${{ inputs.since }}
        BEFORE: ${{ github.event.merge_group.base_sha || github.event.before }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
      run: |
        if [ "$(git rev-parse --is-shallow-repository)" = true ]; then
          # If this fails, docweir says what is missing.
          git fetch --quiet --no-tags --unshallow origin \
            '+refs/heads/*:refs/remotes/origin/*' "$(git rev-parse HEAD)" || true
        fi
        if [ "$SINCE" != auto ]; then
          ref=$SINCE
        elif [ -n "$GITHUB_BASE_REF" ]; then
          ref=origin/$GITHUB_BASE_REF
        elif git rev-parse --quiet --verify "$BEFORE^{commit}" > /dev/null; then
          ref=$BEFORE
        else
          ref=origin/${DEFAULT_BRANCH:-$GITHUB_REF_NAME}
        fi
        echo "ref=$ref" >> "$GITHUB_OUTPUT"

    - id: lint
      name: Lint
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        DOCWEIR: ${{ steps.install.outputs.docweir }}
        REF: ${{ steps.base.outputs.ref }}
        FAIL_ON: ${{ inputs.fail-on }}
        SPHINX: ${{ inputs.sphinx }}
      run: |
        [ "$SPHINX" = true ] || SPHINX=
        "$DOCWEIR" lint --format github --fail-on "$FAIL_ON" ${REF:+--since "$REF"} ${SPHINX:+--sphinx}

    - id: diff
      name: Show what changes for readers
      # It matters most when lint has failed.
      if: ${{ !cancelled() && steps.base.outputs.ref != '' }}
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        DOCWEIR: ${{ steps.install.outputs.docweir }}
        REF: ${{ steps.base.outputs.ref }}
        RESULTS: ${{ steps.install.outputs.results }}
      run: |
        "$DOCWEIR" diff --since "$REF" --format markdown >> "$GITHUB_STEP_SUMMARY"
        "$DOCWEIR" diff --since "$REF" --format html > "$RESULTS/diff.html"

    - id: build
      name: Build
      if: inputs.build == 'true'
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        DOCWEIR: ${{ steps.install.outputs.docweir }}
        RESULTS: ${{ steps.install.outputs.results }}
      # Lint has passed above. Old findings must not stop the build.
      run: |
        "$DOCWEIR" build --no-lint --out "$RESULTS/html"

    - name: Upload the results
      if: ${{ !cancelled() && inputs.artifact-name != '' && steps.install.outcome == 'success' }}
      uses: actions/upload-artifact@v7
      with:
        name: ${{ inputs.artifact-name }}
        path: ${{ steps.install.outputs.results }}
        if-no-files-found: ignore
