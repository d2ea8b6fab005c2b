#| summary: libfabric, with capitals, a hyphen or a plural.
#| bad: Slingshot needs LibFabric.
#| good: Slingshot needs libfabric.
extends: substitution
message: "Write '%s', the name of the library, instead of '%s'."
description: >-
  The library is named after its file, in one lower-case word. A capital is accepted at the
  start of a sentence.
level: error
nonword: true
action:
  name: replace
swap:
  '(?<![\w./=-])(?:[Ll]ibFabrics?|[Ll]ib[- ][Ff]abric|[Ll]ibfabrics)(?![\w/]|\.\w)': libfabric
  '(?<=[A-Za-z,;]\s)Libfabric(?![\w/]|\.\w)': libfabric
