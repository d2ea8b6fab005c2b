"""Names of conditions that share a long stem."""


def test_names_that_differ_by_a_word_are_no_slips(project):
    ends = ("debug", "debug", "debug", "error", "debgu")
    lines = (
        f"ifdef::describe-startup-logging-{end}[]\nText.\nendif::[]\n\nMore.\n" for end in ends
    )
    project.write({"guide.adoc": "= Guide\n\n" + "\n".join(lines)})
    notes = " ".join(project.run("init").stdout.split())
    assert "-debgu' looks like a slip" in notes
    assert "-error' looks like a slip" not in notes
