import pytest

from docweir.errors import DocweirError
from docweir.settings import Patterns, load_settings


def load(project, text):
    return load_settings(start=project.write({"docweir.toml": text}).root)


def test_without_settings_there_is_one_variant(project):
    settings = load_settings(start=project.root)
    assert (list(settings.variants), settings.declares_variants) == (["default"], False)


def test_the_nearest_settings_upward_are_used(project):
    project.write(
        {
            "pyproject.toml": "[tool.docweir.variants.outer]\n",
            "a/pyproject.toml": "[tool.other]\n",
            "a/b/page.adoc": "",
        }
    )
    settings = load_settings(start=project.root / "a/b")
    assert (settings.root, list(settings.variants)) == (project.root, ["outer"])


def test_attribute_values_stay_as_typed(project):
    text = "[attributes]\nOCP = 4.20\nn = 3\nflag = true\n[variants.a.attributes]\nflag = false\n"
    values = load(project, text).variants["a"].attributes
    assert {name: value and value.string for name, value in values.items()} == {
        "ocp": "4.20",
        "n": "3",
        "flag": None,
    }


def test_a_rule_s_name_needs_no_quotes(project):
    assert load(project, '[rules]\nHouse.Latinisms = "off"').rules == {"House.Latinisms": "off"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("theme = 'furo'", "unknown key 'theme'. The keys are: allowed-names, "),
        ("book = []", "unknown key 'book'. Did you mean 'books'?"),
        ("styles_path = '.'", "Did you mean 'styles-path'?"),
        ("[variants.a]\nforbidden = []", "'variants.a.forbidden'. Did you mean 'forbid'?"),
        ("books = 'a.adoc'", "wrong value for 'books'. Expected `array`, got `string`"),
        ("variants = { a = 1 }", "'variants.a' must be a table"),
        ("[variants.'../up']", "cannot name a variant"),
        ("[variants.a]\nsite = 'example.org'", "must start with http"),
        ("[variants.a]\nforbid = [' ']", "empty phrase"),
        ("[attributes]\na = [1]", "'attributes.a' must be a string"),
        ("[rules]\n'A.B' = 'warn'", "Did you mean 'warning'?"),
        ("source = '..'", "outside the project root"),
        ("source = 'docs'", "no such folder"),
        ("attribute-files = ['a.adoc']", "no such file"),
        ("books = [", "not valid TOML"),
    ],
)
def test_wrong_settings_name_the_file_and_the_cause(project, text, message):
    with pytest.raises(DocweirError, match=r"^docweir\.toml: ") as error:
        load(project, text)
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("pattern", "path", "matches"),
    [
        ("*.adoc", "a.adoc", True),
        ("*.adoc", "x/a.adoc", False),
        ("**/*.adoc", "a.adoc", True),
        ("**/*.adoc", "x/y/a.adoc", True),
        ("drafts/**", "drafts/x/a.rst", True),
        ("./a?.rst", "ab.rst", True),
        ("[a-c].rst", "b.rst", True),
        ("[!a-c].rst", "b.rst", False),
        ("a+(b).rst", "a+(b).rst", True),
    ],
)
def test_patterns(pattern, path, matches):
    assert Patterns([pattern]).match(path) is matches
