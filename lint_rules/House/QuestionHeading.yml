#| summary: A heading, or the bold lead of a list item, that is put as a question.
#| bad: == How do I enable the GPUs?
#| good: == Enabling the GPUs
#| bold-lead: true
#| not-under: '(?i)\b(?:faqs?|questions|q ?& ?a)\b'
extends: existence
message: "'%s' is a question. Name the topic or the task instead."
description: >-
  Readers scan headings for their subject, and a question hides it behind words that every
  question shares. An FAQ is exempt: a page or section whose title says that it holds questions.
level: warning
scope:
  - heading
  - list
nonword: true
tokens:
  - '\A(?s:.*?)[^\s?]\?+(?=[!"''”’)]*(?:\s*[(\[][^()]*[)\]])?[\s:]*\z)'
  # The word order of a question, although the question mark is missing.
  - '\A(?:(?:How|What|Why|Where|When) (?:do|does|can|should)|Can|Should) (?:I|we|you)\b.*'
