- id: docweir-lint
  name: Lint documentation
  description: Reports every finding in the staged documents, in every variant.
  entry: docweir lint
  language: python
  files: '\.(adoc|asciidoc|rst|md|inc)$'
  require_serial: true

- id: docweir-lint-new
  name: Lint documentation for new findings
  description: Reports only what this commit adds, also in files that it does not touch.
  entry: docweir lint --staged --since HEAD
  language: python
  # Deleting a file or changing a setting can break a document too.
  always_run: true
  pass_filenames: false

- id: docweir-fix
  name: Fix documentation
  description: Applies the safe fixes to the staged documents, and reports what remains.
  entry: docweir lint --fix
  language: python
  files: '\.(adoc|asciidoc|rst|md|inc)$'
  require_serial: true
