"""After init, lint's errors are the ones that a team has to act on."""

import tomllib

from docweir.adopt import as_toml, propose
from docweir.errors import DocweirError


def adopt(project, files):
    proposal = propose(project.write(files).root)
    project.write({"docweir.toml": as_toml(proposal)})
    return tomllib.loads(as_toml(proposal)), " ".join(proposal.notes)


def errors(project):
    return [f"{f.path}:{f.line} {f.rule}" for f in project.lint() if f.severity == "error"]


def including(*targets):
    return "= Title\n\n" + "".join(f"include::{target}[]\n\n" for target in targets)


def test_archives_templates_and_forgotten_parts_are_no_books(project):
    table, notes = adopt(
        project,
        {
            "titles/install/master.adoc": including(
                "../../parts/a.adoc", "../../shared/templates/b.adoc"
            ),
            "titles/hub/use/master.adoc": including("../../../parts/a.adoc"),
            "titles/templates/master.adoc": "= Job templates\n",
            "parts/a.adoc": "A.\n",
            "parts/lost.adoc": including("a.adoc"),
            "shared/templates/b.adoc": "B.\n",
            "shared/assembly-old.adoc": including("../parts/a.adoc"),
            "names/attributes.adoc": "// Names.\n:product: Acme\n",
            "notices/preview.adoc": "This is a preview.\n",
            "STYLE_NOTES.adoc": "= Notes for writers\n",
            "archive/old/master.adoc": including("gone.adoc"),
            "templates/book.adoc": "= {title}\n",
            "test-ideas/one.adoc": "= One\n",
        },
    )
    assert table["books"] == ["titles/**/master.adoc"]
    assert table["exclude"] == ["STYLE_NOTES.adoc", "archive/**", "templates/**", "test-ideas/**"]
    assert "archive/ (1 file)" in notes
    assert (
        "names/attributes.adoc, notices/preview.adoc, parts/lost.adoc, shared/assembly-old.adoc"
        in notes
    )
    assert errors(project) == []


def test_a_book_may_share_its_folder_with_what_it_includes(project):
    files = {"overview.adoc": including("_x.adoc"), "_x.adoc": "X.\n"}
    for name in ("guides/admin", "guides/user", "api"):
        files |= {f"{name}/guide.adoc": including("intro.adoc"), f"{name}/intro.adoc": "Intro.\n"}
    adopt(project, files)
    assert project.open().books == sorted(p for p in files if "intro" not in p and "_" not in p)


def test_a_book_in_asc_files_is_found(project):
    key = "-----BEGIN PGP PUBLIC KEY BLOCK-----\n"
    adopt(project, {"git.asc": including("one.asc"), "one.asc": "One.\n", "key.asc": key})
    assert project.open().books == ["git.asc"]


def test_names_that_nothing_defines_are_sorted_out(project):
    text = (
        "= A\n:gateway: Edge\n\nCall `GET {orderId}` or /users/{user_id}/roles at `{gateeway}`.\n\n"
        "{brand} {edition} {release} is at link:{site}/{page}[home], and {later}.\n"
    )
    gradle = "asciidoctor {\n  attributes brand: 'Acme Cloud', release: project.version\n}\n"
    files = {"a.adoc": text, "_names.adoc": ":later: soon\n", "build.gradle": gradle}
    table, notes = adopt(project, files)
    assert table["placeholders"] == ["orderId", "user_id"]
    assert table["attributes"] == {"brand": "Acme Cloud"}
    assert "gives: edition (1), gateeway (1), page (1), site (1)." in notes
    assert "gradle works out these attributes. Set them in [attributes]: release (1)." in notes
    assert "_names.adoc defines these" in notes
    assert '# edition = ""' in project.read("docweir.toml")
    assert len(errors(project)) == 6


def test_a_name_in_a_sample_is_a_placeholder_unless_it_sounds_like_an_attribute(project):
    text = "= A\n:acme-a: 1\n:acme-b: 2\n\nAsk {team}.\n\n[subs=+attributes]\n----\n"
    text += "login {token} {cli-version} {acme-server}\n----\n"
    assert adopt(project, {"a.adoc": text})[0]["placeholders"] == ["token"]


def test_a_name_in_one_word_with_a_placeholder_is_one_too(project):
    table, _ = adopt(project, {"a.adoc": "= A\n\nName it `{org}_{version}`, not `{release}`.\n"})
    assert table["placeholders"] == ["org", "version"]


def test_a_variant_with_more_gaps_than_text_is_not_proposed(project):
    names = "= A\n:loom:\nifdef::loom[:product: Loom]\n"
    both = "\nifdef::loom[]\nLoom.\nendif::[]\nifdef::spindle[]\nSpindle.\nendif::[]\n"
    table, notes = adopt(project, {"a.adoc": names + both * 10 + "\nUse {product}.\n" * 11})
    assert ("variants" in table, table["other-conditions"]) == (False, ["spindle"])
    assert "'spindle' is not proposed as a variant" in notes
    assert errors(project) == []
    table, _ = adopt(project, {"a.adoc": names + both * 10 + "\nUse {product}.\n"})
    assert list(table["variants"]) == ["loom", "spindle"]
    assert errors(project) == ["a.adoc:75 Attributes.Undefined"]


def test_an_attribute_in_wide_use_is_taken_to_come_from_the_build(project):
    files = {f"{name}.adoc": f"= {name}\n\nUse {{product}}.\n" for name in "abcde"}
    table, notes = adopt(project, files | {"f.adoc": "= F\n\nAsk {team}.\n"})
    assert table["placeholders"] == ["product"]
    assert "prints their braces: product (5)" in notes
    assert errors(project) == ["f.adoc:3 Attributes.Undefined"]


def test_an_editors_settings_give_what_a_playbook_elsewhere_sets(project):
    files = {
        "antora.yml": "name: shop\nversion: ~\n",
        ".asciidoctorconfig": ":product: Shop\n:stylesheet: preview.css\n",
        "modules/ROOT/pages/index.adoc": "= Home\n\nUse {product}.\n",
    }
    assert adopt(project, files)[0]["attributes"] == {"product": "Shop"}


def test_maven_gives_attributes(project):
    pom = (
        "<!-- asciidoctor --><attributes><brand>Acme</brand><v>${project.version}</v></attributes>"
    )
    table, notes = adopt(project, {"doc/a.adoc": "= A\n\n{brand} {v}\n", "pom.xml": pom})
    assert (table["attributes"], "pom.xml works out" in notes) == ({"brand": "Acme"}, True)


def test_the_attributes_of_vale_are_taken_over(project):
    ini = "[asciidoctor]\nproduct = Acme\nexperimental = YES\ntoc = NO\nattribute-missing = drop\n"
    table, notes = adopt(project, {".vale.ini": ini, "a.adoc": "= A\n\n{product}\n"})
    assert table["attributes"] == {"product": "Acme", "experimental": "", "toc": False}
    assert "attribute-missing" in notes


def test_asciidoctorconfig_is_read_as_editors_read_it(project):
    config = (
        ":docinfo: shared\n:imagesdir: {asciidoctorconfigdir}/images\n"
        ":parts: {asciidoctorconfigdir}/parts\ninclude::{asciidoctorconfigdir}/_names.adoc[]\n"
    )
    book = "= A\n\n{product} {team}\n\nimage::a.png[A]\n\ninclude::{parts}/one.adoc[]\n"
    table, _ = adopt(
        project,
        {
            ".asciidoctorconfig": config,
            "_names.adoc": ":product: Acme\n",
            "images/a.png": b"",
            "parts/one.adoc": "ifdef::parts[One.]\n",
            "a/.asciidoctorconfig.adoc": ":team: Ops\n",
            "a/index.adoc": book,
            "b/deep/index.adoc": book,
        },
    )
    project.write({"docweir.toml": project.read("docweir.toml") + "[variants.only]\n"})
    assert table["attribute-files"] == [".asciidoctorconfig", "a/.asciidoctorconfig.adoc"]
    assert project.places() == ["b/deep/index.adoc:3:11 Attributes.Undefined"]


def test_nothing_that_the_team_did_not_choose_is_an_error(project):
    text = "= A\n:python-version: 3.12\n\nPets, e.g. cats, need Python 3.12.\n"
    project.write({"a.adoc": text})
    assert "a.adoc:4 House.Latinisms" in errors(project)
    table, _ = adopt(project, {})
    assert table["styles"] == []
    assert 'styles = ["House"]' in project.read("docweir.toml")
    assert [(f.rule, f.severity) for f in project.lint()] == [
        ("Attributes.HardcodedVersion", "warning")
    ]


def test_the_teams_own_rule_stays_an_error_despite_old_findings(project):
    rule = "extends: existence\nmessage: No.\nlevel: error\ntokens: [utilize]\n"
    ini = "StylesPath = styles\n[*]\nBasedOnStyles = Own\n"
    text = "".join(f"\nWe utilize {n} pets.\n" for n in range(5))
    adopt(project, {".vale.ini": ini, "styles/Own/Words.yml": rule, "a.adoc": f"= A\n{text}"})
    assert errors(project) == [f"a.adoc:{line} Own.Words" for line in (3, 5, 7, 9, 11)]


def test_a_conf_py_that_cannot_run_does_not_stop_the_trial(project):
    files = {"conf.py": "import not_installed", "index.rst": "A\n=\n", "b.adoc": "= B\n\n`{id}`\n"}
    table, notes = adopt(project, files)
    assert table["placeholders"] == ["id"]
    assert notes.count("not_installed") == 1


def test_a_trial_that_fails_late_leaves_no_note_about_its_changes(project, monkeypatch):
    def fail(*_):
        raise DocweirError("too late")

    monkeypatch.setattr("docweir.adopt.inspection.propose_splitting", fail)
    table, notes = adopt(project, {"a.adoc": "= A\n\nCall `{orderId}`.\n"})
    assert "placeholders" not in table
    assert notes == "Lint does not yet run with these settings: too late"


def test_a_value_that_never_changes_makes_no_variant(project):
    text = ':free: true\n= A\n\nifeval::["{free}" == "true"]\nFree.\nendif::[]\n'
    assert "variants" not in adopt(project, {"a.adoc": text})[0]
