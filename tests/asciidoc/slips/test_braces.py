"""Braces around the name of an attribute that is defined."""


def test_the_advice_for_words_in_braces_keeps_them_all(project):
    project.write({"guide.adoc": "= Guide\n:must: MUST\n\nYou {must not} go.\n"})
    assert "'{must} not'" in project.lint("Structure.Markup")[0].message


def test_the_name_of_a_link_in_html_is_a_placeholder_in_code(project):
    header = '= Guide\n:id: pass:[<a href="#id">id</a>]\n:release: 4\n'
    project.write({"guide.adoc": header + "\n----\nGET /orders/{id}\nGET /{release}\n----\n"})
    assert [f.line for f in project.lint("Attributes.NotExpanded")] == [7]
