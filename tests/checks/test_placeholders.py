import re


def undefined(project, text, settings=""):
    project.write({"a.adoc": f"= A\n:price: 5\n\n{text}\n", "docweir.toml": settings})
    return [re.findall(r"\{(.*?)\}", f.message)[0] for f in project.lint("Attributes.Undefined")]


def test_placeholders_are_patterns_in_any_case(project):
    text = "Call /{orderId}/{user_id}/{Host} with {id} and {token}."
    settings = 'placeholders = ["orderid", "*_id", "{host}"]'
    assert undefined(project, text, settings) == ["id", "token"]


def test_the_variables_of_other_languages_are_passed_by(project):
    text = "Use `${HOME}`, ${dir}/x, %{name}, {{item}} and `a{2}`.\n\nIt is ${pirce}, or ${tax}."
    assert undefined(project, text) == ["pirce"]
    assert undefined(project, "It is ${tax}.\n\n:tax: 1") == ["tax"]


def test_a_placeholder_is_built_as_it_is_typed(project):
    project.write(
        {"a.adoc": "= A\n\nGet /{orderId}.\n", "docweir.toml": 'placeholders = ["order*"]'}
    )
    run = project.run("build", "--out", "out")
    assert run.returncode == 0, run.stderr
    assert "orderId" not in run.stdout + run.stderr
    assert "Get /{orderId}." in project.read("out/default/a.html")
