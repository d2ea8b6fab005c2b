"""What specifications type on purpose: IDs on phrases, variables, diagrams and citations."""

import pytest


def found(project, text, rule):
    project.write({"guide.adoc": f"= Guide\n\n{text}\n"})
    return [finding.message for finding in project.lint(rule)]


@pytest.mark.parametrize(
    ("brackets", "count"),
    [
        ("[#req:reset]", 0),
        ("[#REQ-1.2]", 0),
        ("[.rule#Req:a_B]", 0),
        ("[#_reset.rule]", 0),
        ("[red big]", 0),
        ("[#12]", 1),
        ("[.NET]", 1),
        ("[Optional]", 1),
        (f"[{'a' * 60}!]", 1),
    ],
)
def test_an_id_on_a_phrase_is_no_lost_text(project, brackets, count):
    assert len(found(project, f"Then {brackets}#it resets#.", "Structure.Markup")) == count


@pytest.mark.parametrize(
    ("code", "count"),
    [("__x__tval", 0), ("port__n__speed", 0), ("lock^*^", 0), ("app__db__host", 1)],
)
def test_a_variable_or_a_note_in_code_is_meant(project, code, count):
    assert len(found(project, f"Set `{code}` now.", "Content.GarbledCode")) == count


def test_a_macro_that_ends_in_link_is_reported_once_and_is_no_dead_link(project):
    text = "See apilink:open[], apilink:file.close[] and link:nowhere[this]."
    (dead,) = found(project, text, "References.BrokenLink")
    assert "'nowhere'" in dead
    (macro,) = found(project, text, "Structure.Unsupported")
    assert "the macro 'apilink'" in macro


def test_each_kind_of_undrawn_diagram_is_reported_once(project):
    text = "\n".join(f"[{kind}]\n----\nA\n----\n" for kind in ("wavedrom", "ditaa", "wavedrom"))
    assert len(found(project, text, "Structure.Unsupported")) == 2


@pytest.mark.parametrize(("line", "count"), [("bibliography::[]", 0), ("dif::[]", 1)])
def test_a_block_macro_is_no_piece_of_a_directive(project, line, count):
    assert len(found(project, line, "Conditionals.Malformed")) == count


def test_a_cited_key_may_be_referred_to(project):
    text = "See <<knuth-84>> and <<lost>>.\n\nIt is known cite:[lamport,knuth-84(12)]."
    (dead,) = found(project, text, "References.BrokenXref")
    assert "'lost'" in dead


def test_a_declared_macro_that_ends_in_link_is_checked(project):
    settings = '[macros]\napilink = "xref:api-{target}[{target}]"\n'
    project.write({"docweir.toml": settings})
    text = "[#api-open]\n== Open\n\nSee apilink:open[] and apilink:shut[]."
    (dead,) = found(project, text, "References.BrokenXref")
    assert "'api-shut'" in dead
    assert not found(project, text, "Structure.Unsupported")


@pytest.mark.parametrize(("word", "count"), [("Sv__NN__x4", 0), ("APP__DB__HOST", 1)])
def test_a_variable_inside_a_word_is_meant(project, word, count):
    assert len(found(project, f"Use {word} here.", "Structure.Markup")) == count


@pytest.mark.parametrize(
    ("sample", "cause", "other"),
    [("id: %{host}", "quotes", "tab"), ("pool:\n\tsize: 4", "tab", "quotes")],
)
def test_an_invalid_sample_is_given_only_its_own_cause(project, sample, cause, other):
    (message,) = found(project, f"[source,yaml]\n----\n{sample}\n----", "Content.InvalidSample")
    assert cause in message
    assert other not in message
