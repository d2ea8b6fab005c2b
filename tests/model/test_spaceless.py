"""Marks that touch words in scripts without spaces, in each format."""

SLIPS = {
    "adoc": [
        "请*不要*拔出。",
        "请_不要_拔出。",
        "请 *不要*拔出。",
        "请*not*拔出。",
        "이것은 *중요*합니다.",
    ],
    "md": ["请_不要_拔出。", "请__不要__拔出。", "*注意：*复制。", "これは**「重要」**です。"],
    "rst": ["请*不要*拔出。", "これは*重要*です。", "请**不要**拔出。"],
}
FINE = ["请 *不要* 拔出。", "尺寸：长*宽*高。", "打开报告_最终_版.docx。", "用my_long_name即可。"]
TITLES = {"adoc": "= 手册", "md": "# 手册", "rst": "手册\n===="}


def test_only_the_printed_marks_are_slips(project):
    project.write({"docweir.toml": "markdown = true\n"})
    for suffix, slips in SLIPS.items():
        project.write({f"{suffix}.{suffix}": "\n\n".join([TITLES[suffix], *slips, *FINE]) + "\n"})
    found = [project.read(f.path).split("\n")[f.line - 1] for f in project.lint("Structure.Markup")]
    assert found == [slip for slips in SLIPS.values() for slip in slips]
