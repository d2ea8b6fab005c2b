"""A real editor, set up with the lines in the manual."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from refactor.books import FILES

pytestmark = pytest.mark.needs("nvim")
MANUAL = (Path(__file__).parents[2] / "docs/editor.md").read_text(encoding="utf-8")
HELPERS = """
-- Stands for the writer, who presses one key at each question.
local asked, key = {}, "a"
vim.fn.confirm = function(question, choices)
  table.insert(asked, question)
  for number, choice in ipairs(vim.split(choices, "\\n")) do
    if choice:find("&" .. key) then return number end
  end
  error("no such choice in " .. choices)
end
local function codes(buffer)
  return vim.tbl_map(function(found) return found.code end, vim.diagnostic.get(buffer))
end
local function wait(condition) assert(vim.wait(120000, condition, 20)) end
"""
SESSION = """
vim.cmd.edit("modules/usage.adoc")
wait(function() return #vim.lsp.get_clients({ bufnr = 0 }) == 1 end)
vim.api.nvim_buf_set_lines(0, -1, -1, true, { "", "🍐 and more, e.g. figs." })
wait(function() return #codes(0) == 1 end)
local seen = { codes = codes(0), column = vim.diagnostic.get(0)[1].col }

vim.api.nvim_win_set_cursor(0, { 8, seen.column })
vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.isPreferred end })
wait(function() return #codes(0) == 0 end)

vim.api.nvim_win_set_cursor(0, { 4, 10 })
vim.lsp.buf.rename("install")
wait(function() return vim.api.nvim_get_current_line():find("install") ~= nil end)
vim.cmd("silent wall")
io.stdout:write(vim.json.encode(seen))
"""


def neovim(project, tmp_path, session):
    """Run the manual's lines and then a session, and return what that prints."""
    setup = re.search(r"```lua\n(.*?)```", MANUAL, re.DOTALL)[1]
    (tmp_path / "session.lua").write_text(setup + HELPERS + session, encoding="utf-8")
    path = os.pathsep.join((str(Path(sys.executable).parent), os.environ["PATH"]))
    run = subprocess.run(
        ["nvim", "--clean", "--headless", "-l", tmp_path / "session.lua"],
        cwd=project.root,
        env={**os.environ, "PATH": path, "XDG_STATE_HOME": str(tmp_path / "state")},
        capture_output=True,
        timeout=300,
        check=False,
    )
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout)


def test_a_writer_types_fixes_and_renames(project, tmp_path):
    project.with_variants('attribute-files = ["_attributes.adoc"]').write(FILES)
    column = len("🍐 and more, ".encode())
    assert neovim(project, tmp_path, SESSION) == {"codes": ["House.Latinisms"], "column": column}
    assert project.read("modules/usage.adoc").endswith("🍐 and more, for example, figs.\n")
    assert project.read("modules/setup.adoc").startswith('[id="install_{context}"]')
    assert not project.lint("References")


PAGE = "C#/modules/ROOT/pages/index.adoc"
OPEN = f'vim.cmd.edit(vim.fn.fnameescape("{PAGE}"))\n'
REPORT = (
    "io.stdout:write(vim.json.encode({ asked, #vim.lsp.get_clients({ _uninitialized = true }) }))"
)


@pytest.mark.parametrize(
    ("name", "text"),
    [("antora.yml", "name: kiln\nversion: ~\n"), ("pyproject.toml", "[tool.docweir]\n")],
)
def test_one_answer_starts_the_server_for_good(project, tmp_path, name, text):
    project.write({f"C#/{name}": text, PAGE: "= Kiln\n\nFruit, e.g. figs.\n"})
    session = OPEN + "wait(function() return codes(0)[1] == 'House.Latinisms' end)\n" + REPORT
    [question], clients = neovim(project, tmp_path, session)
    assert (question.splitlines()[-1], clients) == (str(project.root / "C#"), 1)
    assert question.partition(".")[0] in MANUAL
    project.write({f"C#/{name}": text + "# Changed.\n"})
    assert neovim(project, tmp_path, session) == [[], 1]


def test_a_denied_folder_starts_nothing_until_the_answer_is_taken_back(project, tmp_path):
    project.write({"docweir.toml": "", PAGE: "= Kiln\n"})
    session = f'key = "d"\n{OPEN}vim.wait(100)\n{REPORT}\n'
    asked, clients = neovim(project, tmp_path, session)
    assert (len(asked), clients) == (1, 0)
    assert neovim(project, tmp_path, session + 'vim.cmd("silent trust ++remove .")') == [[], 0]
    assert neovim(project, tmp_path, session) == [asked, 0]


def test_another_tools_project_is_not_asked_about(project, tmp_path):
    project.write({"pyproject.toml": "[tool.ruff]\n", PAGE: "= Kiln\n"})
    assert neovim(project, tmp_path, f"{OPEN}vim.wait(100)\n{REPORT}") == [[], 0]
