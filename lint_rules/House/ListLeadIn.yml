#| summary: A list that is introduced by a fragment, such as "you must:".
#| bad: |
#|   Before you start, you must:
#|
#|   * Install the Operator.
#|   * Label the nodes.
#| good: |
#|   Before you start, complete these tasks:
#|
#|   * Install the Operator.
#|   * Label the nodes.
#| before: list
extends: existence
message: "'%s' leaves the list to finish the sentence. Introduce the list with a complete sentence."
description: >-
  A sentence that runs on into a list is hard to scan and to translate.
  The rule knows a fragment by its last words, such as a verb or a preposition with no object.
level: warning
ignorecase: true
tokens:
  - '(?:(?:you|we|it|they) )?(?:must|should|can|cannot|could|may|might|will|shall|would)(?: (?:also|not|first|then|now|either|both|be|have))*'
  - '(?:need|needs|have|has|want|able|how|you) to'
  - '(?:such as|consists? of|as well as)'
  - '(?:to|for|of|with|by|from|into|about|via|including|using|that|if|when|whether|because|unless|either|both|and|or|than)'
  - '(?:is|are|was|were|has|have|includes?|contains?|requires?|provides?|supports|offers?|involves?|comprises?|covers?|means|needs)'
  - '(?:lets?|helps?) you'
  - '(?<=^|[,.] |and )you(?: (?:can|must|should|will))?(?: (?:need|use|get))?'
  - '(?:make sure|ensure)'
append: true
raw:
  - ':(?=\s*\z)'
