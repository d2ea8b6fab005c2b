#| summary: An Instinct model name, such as MI300X, with a space, a hyphen or small letters.
#| bad: The node has eight MI-300x GPUs.
#| good: The node has eight MI300X GPUs.
extends: substitution
message: "Write '%s', as AMD does, instead of '%s'."
description: >-
  AMD writes each model as one word in capitals. Readers search the support matrix for that
  string, and its last letter matters, because MI300A and MI300X are different products.
level: error
ignorecase: true
nonword: true
action:
  name: replace
swap:
  '(?<![\w./=-])(?!(?-i:MI100))MI[- ]?100(?![\w/]|\.\w|-[APX]\b)': MI100
  '(?<![\w./=-])(?!(?-i:MI200))MI[- ]?200(?![\w/]|\.\w|-[APX]\b)': MI200
  '(?<![\w./=-])(?!(?-i:MI210))MI[- ]?210(?![\w/]|\.\w|-[APX]\b)': MI210
  '(?<![\w./=-])(?!(?-i:MI250))MI[- ]?250(?![\w/]|\.\w|-[APX]\b)': MI250
  '(?<![\w./=-])(?!(?-i:MI250X))MI[- ]?250-?X(?![\w/]|\.\w|-[APX]\b)': MI250X
  '(?<![\w./=-])(?!(?-i:MI300))MI[- ]?300(?![\w/]|\.\w|-[APX]\b)': MI300
  '(?<![\w./=-])(?!(?-i:MI300A))MI[- ]?300-?A(?![\w/]|\.\w|-[APX]\b)': MI300A
  '(?<![\w./=-])(?!(?-i:MI300X))MI[- ]?300-?X(?![\w/]|\.\w|-[APX]\b)': MI300X
  '(?<![\w./=-])(?!(?-i:MI308X))MI[- ]?308-?X(?![\w/]|\.\w|-[APX]\b)': MI308X
  '(?<![\w./=-])(?!(?-i:MI325X))MI[- ]?325-?X(?![\w/]|\.\w|-[APX]\b)': MI325X
  '(?<![\w./=-])(?!(?-i:MI350P))MI[- ]?350-?P(?![\w/]|\.\w|-[APX]\b)': MI350P
  '(?<![\w./=-])(?!(?-i:MI350X))MI[- ]?350-?X(?![\w/]|\.\w|-[APX]\b)': MI350X
  '(?<![\w./=-])(?!(?-i:MI355X))MI[- ]?355-?X(?![\w/]|\.\w|-[APX]\b)': MI355X
