"""Rules read the signs that AsciiDoc makes, and not the characters that are typed for them."""

RULE = "extends: existence\nmessage: '%s'\nnonword: true\ntokens: [{}]\n"
TOKENS = r"""'\(C\)', ©, '\.\.\.', …, '--', —, '->', →, "it's" """


def test_rules_see_the_signs_in_asciidoc_only(project):
    text = "So (C) it's... a--b -> \\(C).\n"
    project.write(
        {"docweir.toml": 'styles-path = "."\nstyles = ["T"]', "T/R.yml": RULE.format(TOKENS)}
    )
    project.write({"a.adoc": f"= A\n\n{text}", "b.rst": "B\n=\n\nSo (C).\n"})
    assert [(f.path, f.column, f.message) for f in project.lint("T.")] == [
        ("a.adoc", 4, "©"),
        ("a.adoc", 8, "it's"),
        ("a.adoc", 12, "…"),
        ("a.adoc", 17, "—"),
        ("a.adoc", 21, "→"),
        ("a.adoc", 25, "(C)"),
        ("b.rst", 4, "(C)"),
    ]


def test_the_settings_may_spell_a_sign_either_way(project):
    settings = (
        'name-attributes = ["product"]\n[variants.a]\nforbid = ["Lark(TM)"]\n'
        'attributes = { product = "Acme(R) Cloud" }\n'
    )
    text = "= A\n\nAcme(R) Cloud, Acme® Cloud, {product} and Lark(TM).\n\n----\nLark(TM)\n----\n"
    project.write({"docweir.toml": settings, "a.adoc": text})
    assert project.places() == [
        "a.adoc:3:1 Attributes.HardcodedName",
        "a.adoc:3:16 Attributes.HardcodedName",
        "a.adoc:3:43 Variants.Leak",
        "a.adoc:6:1 Variants.Leak",
    ]
