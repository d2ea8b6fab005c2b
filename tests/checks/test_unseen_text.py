"""Text that only an extension makes, that no reader gets, or that is hidden on purpose."""

import pytest

PAGES = "modules/ROOT/pages"


def levels(project, rule):
    return [finding.severity for finding in project.lint(rule)]


@pytest.mark.parametrize(
    ("block", "expected"),
    [
        ("schema_ui::{attachmentsdir}/api.yaml[]", []),
        ("[template,attachment$api.json]\n--\nText.\n--", []),
        ("[jinja,data.yml]\n----\nText.\n----", []),
        ("player::demo.cast[]", ["error"]),
        ("[NOTICE]\n--\nText.\n--", ["error"]),
        ("[source,pom.xml]\n----\nText.\n----", ["error"]),
        ("----\nschema_ui::api.yaml[]\n----", ["error"]),
    ],
)
def test_an_extension_that_is_given_data_may_make_any_id(project, block, expected):
    project.write(
        {
            "antora.yml": "name: shop\nversion: ~\n",
            f"{PAGES}/index.adoc": "= Shop\n\nSee xref:api.adoc#orders[orders].\n",
            f"{PAGES}/api.adoc": f"= API\n\n{block}\n",
        }
    )
    assert levels(project, "References.BrokenXref") == expected


@pytest.mark.parametrize(
    ("test", "expected"),
    [('"null" != "null"', []), ("1 == 0", []), ('"edition" == "pro"', ["warning"])],
)
def test_constants_hide_text_on_purpose(project, test, expected):
    text = f"= Guide\n\nifeval::[{test}]\nifdef::upstream[]\nHidden.\nendif::[]\nendif::[]\n"
    project.with_variants().write({"guide.adoc": text})
    assert levels(project, "Conditionals.DeadBranch") == expected


@pytest.mark.parametrize(
    ("selector", "expected"),
    [("tag=good", "warning"), ("lines=1..4", "warning"), ("lines=5..7", "error"), ("", "error")],
)
def test_a_malformed_directive_is_an_error_only_in_included_lines(project, selector, expected):
    part = (
        "// tag::good[]\nText.\n// end::good[]\n\nifeval::[1 == 1 and 2 == 2]\nMore.\nendif::[]\n"
    )
    project.with_variants('books = ["guide.adoc"]').write(
        {"guide.adoc": f"= Guide\n\ninclude::part.adoc[{selector}]\n", "part.adoc": part}
    )
    assert levels(project, "Conditionals.Malformed") == [expected]


@pytest.mark.parametrize(("stray", "expected"), [("--", "warning"), ("----", "error")])
def test_the_block_around_a_stray_delimiter_ends_it(project, stray, expected):
    text = f"= Guide\n\n====\n{stray}\n\nInside.\n====\n\n== Next\n\nOutside.\n"
    project.with_variants().write({"guide.adoc": text})
    [finding] = project.lint("Structure.UnclosedBlock")
    assert finding.severity == expected
    assert "until the block around it ends" in finding.message


@pytest.mark.parametrize(
    ("path", "include", "expected"),
    [
        (f"{PAGES}/_template.adoc", "", []),
        (f"{PAGES}/_drafts/next.adoc", "", []),
        (f"{PAGES}/_template.adoc", "include::_template.adoc[]", ["error"]),
        ("modules/ROOT/partials/unused.adoc", "", ["warning"]),
    ],
)
def test_the_markup_of_a_page_that_is_kept_off_the_site(project, path, include, expected):
    project.write(
        {
            "antora.yml": "name: shop\nversion: ~\n",
            f"{PAGES}/index.adoc": f"= Shop\n\n{include}\n",
            path: "Name the date. <!-- optional -->\n",
        }
    )
    assert levels(project, "Structure.Markup") == expected


@pytest.mark.parametrize(("word", "expected"), [("*http.Client", []), ("*client", ["warning"])])
def test_a_pointer_is_no_markup(project, word, expected):
    project.write({"a.adoc": f"= A\n\nPass a {word} to it.\n"})
    assert levels(project, "Structure.Markup") == expected
