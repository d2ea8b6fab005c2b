"""An output folder that the build itself would copy."""

from sites import build, rst


def test_output_inside_a_copied_folder_is_refused(project):
    files = {"conf.py": 'html_extra_path = ["extra"]', "extra/CNAME": "a", "index.rst": rst("A")}
    run = build(project.write(files), "--no-lint", "--out", "extra/site", status=2)

    assert "inside 'extra', which html_extra_path" in run.stderr
    assert [path.name for path in (project.root / "extra").iterdir()] == ["CNAME"]
