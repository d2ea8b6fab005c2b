"""A pattern in the settings that matches nothing is never passed over in silence."""

import json

import pytest

from docweir.errors import DocweirError

FILES = {
    "src/index.rst": "Manual\n======\n",
    "src/pricing.rst": "Pricing\n=======\n",
    "src/paid/keys.rst": "Keys\n====\n",
    "src/titles/admin/master.adoc": "= Admin\n",
    "src/_static/plans.pdf": "",
}
SETTINGS = {
    "variant": 'source = "src"\n[variants.free]\nexclude = {}\n[variants.paid]\n',
    "top": 'source = "src"\nexclude = {}\n',
    "books": 'source = "src"\nbooks = {}\n',
}


def opened(project, where, *patterns):
    settings = SETTINGS[where].format(json.dumps(patterns))
    return project.write({**FILES, "docweir.toml": settings}).open()


@pytest.mark.parametrize("where", ["variant", "top"])
@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("src/paid/**", "paid/**"),
        ("paid\\**", "paid/**"),
        ("Paid/**", "paid/**"),
        ("PAID", "paid"),
        ("pricing", "pricing.rst"),
        ("pricing.html", "pricing.rst"),
        ("keys.rst", "**/keys.rst"),
        (" paid//** ", "paid/**"),
        (".\\src\\Paid\\Keys", "paid/keys.rst"),
    ],
)
def test_a_slip_in_exclude_is_refused_with_its_correction(project, where, typed, meant):
    with pytest.raises(DocweirError, match="matches nothing") as refusal:
        opened(project, where, typed).all_pages  # noqa: B018
    assert str(refusal.value).endswith(f"Did you mean '{meant}'?")
    assert opened(project, where, meant).pattern_warnings == []


@pytest.mark.parametrize(
    "typed", ["src/titles/*/master.adoc", "titles\\*\\master.adoc", "Titles/*/master"]
)
def test_a_slip_in_books(project, typed):
    with pytest.raises(DocweirError, match=r"Did you mean 'titles/\*/master\.adoc'"):
        opened(project, "books", typed).all_pages  # noqa: B018


def test_a_slip_about_static_files(project):
    with pytest.raises(DocweirError, match=r"Did you mean '_static/\*\.pdf'"):
        opened(project, "variant", "_static/*.PDF").all_pages  # noqa: B018


@pytest.mark.parametrize(
    ("where", "typed", "advice"),
    [
        ("top", "drafts/**", "Correct or remove it."),
        ("books", "title/*/master.adoc", "Did you mean 'titles/*/master.adoc'?"),
    ],
)
def test_any_other_is_a_warning(project, where, typed, advice):
    (warning,) = opened(project, where, typed).pattern_warnings
    assert f"'{typed}', which matches no" in warning
    assert warning.endswith(advice)


def test_a_slip_that_leaks_nothing_is_only_a_warning(project):
    assert len(opened(project, "top", "paid/**", "Paid/**").pattern_warnings) == 1


def test_patterns_for_files_that_come_and_go_are_quiet(project):
    project.write({".gitignore": "generated/\n", "src/generated/a.rst": ""})
    patterns = "_build/**", "**/node_modules", ".venv", "generated/api/**"
    assert opened(project, "top", *patterns).pattern_warnings == []


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("piad/**", "Did you mean 'paid/**'?"),
        ("premium/**", "Correct or remove it."),
        ("renamed/**", "Correct or remove it."),  # Only an ignored file is left in it.
        (".well-known/keys.txt", "Correct or remove it."),
        ("_theme/paid/**", "Did you mean '../_theme/paid/**'?"),
    ],
)
def test_a_variants_pattern_that_matches_nothing_is_an_error_at_its_line(project, typed, advice):
    project.write(
        {"_theme/paid/key.txt": "", "src/renamed/a.bak": "", ".gitignore": "*.bak\n*.rst.in"}
    )
    settings = f'source = "src"\n[variants.free]\nexclude = [\n  "pricing.rst",\n  "{typed}",\n]\n'
    with pytest.raises(DocweirError) as refusal:
        project.write({**FILES, "docweir.toml": settings}).open().all_pages  # noqa: B018
    assert str(refusal.value).startswith(
        f"docweir.toml:5: 'exclude' of the variant 'free' has '{typed}'"
    )
    assert str(refusal.value).endswith(advice)


def test_a_variants_pattern_may_match_any_file_or_one_that_is_generated(project):
    project.write({"_theme/paid/key.txt": "", "src/.well-known/keys.txt": "", "src/api/a.txt": ""})
    project.write({".gitignore": "generated/\nsrc/api/*.rst\noptions.rst\n"})
    patterns = (
        "../_theme/paid/**",
        "**/key.txt",
        ".well-known",
        "generated/x/**",
        "api/p*",
        "options.rst",
    )
    assert opened(project, "variant", *patterns).pattern_warnings == []


def test_nothing_is_published_even_without_lint(project):
    opened(project, "variant", "drafts/**")
    run = project.run("build", "--no-lint")
    assert run.returncode == 2
    assert "docweir: error: docweir.toml:3: 'exclude' of" in run.stderr
    assert not (project.root / "_build").exists()
