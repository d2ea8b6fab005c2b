#| summary: The Latin abbreviations `e.g.` and `i.e.`, and their misspellings.
#| bad: Pick an accelerator (e.g., MI210).
#| good: Pick an accelerator (for example, MI210).
#| set-off: true
#| unsafe-if: '(?:eg|ie)(?!\.)'
extends: substitution
message: "Use '%s' instead of '%s'."
description: >-
  Readers and translators confuse `e.g.` with `i.e.`, and screen readers spell them out.
  The fix writes the English words, keeps a capital, and sets them off with commas.
  A bare "eg" or "ie" may be a country's code, so its fix is unsafe.
level: error
nonword: true
action:
  name: replace
swap:
  # A path, a host name or an option is no abbreviation. Nor is "IE" for a browser.
  # In capitals, they are initials unless ordinary words stand on both sides.
  '(?<![\w./\\@=]|\w-|--)(?:[Ee]\. ?g\.|[Ee]\.g|(?<=\A|\(|\b[a-z]+[,;:.]?\s)E\.G\.(?=[,:]?\s(?![A-Z][a-z]|\())|[Ee]g\.|eg(?=[,: ]))(?![\w/-]|\.\w)|(?<=^|[ (])e\.g\.(?=[A-Z\d])': for example
  '(?<![\w./\\@=]|\w-|--)(?:[Ii]\. ?e\.|[Ii]\.e|(?<=\A|\(|\b[a-z]+[,;:.]?\s)I\.E\.(?=[,:]?\s(?![A-Z][a-z]|\())|[Ii]e\.|ie(?=[,: ]))(?![\w/-]|\.\w)|(?<=^|[ (])i\.e\.(?=[A-Z\d])': that is
