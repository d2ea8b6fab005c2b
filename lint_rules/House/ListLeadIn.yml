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
scope: ~heading
ignorecase: true
tokens:
  - '(?:(?:you|we|it|they) )?(?:must|should|can|cannot|could|may|might|will|shall|would)(?: (?:also|not|first|then|now|either|both|be|have))*'
  - '(?:needs?|have|has|want|able|how|you) to'
  - '(?:such|defined|known) as|consists? of|as well as'
  - 'to|for|of|with|by|from|into|about|via|including|using|especially|by \w+ing'
  - 'that|if|when|whether|because|unless|either|(?<!or |and |of |for )both|and|or|than|(?<=, )then'
  - '(?:lets?|helps?) you|make sure|ensure'
  - '(?:ensure|sure|verify|confirm|check)(?: that)? you(?: have| are| need)?'
  - '(?<=^|[,.] |and )you(?: (?:can|must|should|will))?(?: (?:need|use|get))?'
  # In "the versions that you require" and "as this example shows", the verb has its object.
  - '(?<!(?:(?:that|which|what|how|\w\ws) (?:you|we|it|they)|\bas \w+) (?:\w+ ){0,2})(?:is|are|was|were|has|have|includes?|contains?|requires?|provides?|supports|offers|involves?|comprises?|covers|means|shows|displays)'
append: true
raw:
  # After these few words, the sentence is unfinished even without a colon.
  - '(?::|(?<= (?:must|should|when|if|to)))(?=\s*\z)'
