"""The triggers of the slips' checks, which every text is searched for."""

from re import _constants, _parser

import pytest

from docweir.formats.asciidoc.slips import texts


@pytest.mark.parametrize("triggers", [texts._ANY_SHOWN, texts._ANY_TYPED], ids=["shown", "typed"])
def test_each_alternative_starts_with_a_plain_character(triggers):
    """Only then does `re` skip ahead. One that does not makes the search three times as slow."""
    [(_, (_, alternatives))] = _parser.parse(triggers.pattern)
    assert [own for own in alternatives if own[0][0] is not _constants.LITERAL] == []
