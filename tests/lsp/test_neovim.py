"""A real editor, set up with the lines in the manual."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from refactor.books import FILES

MANUAL = (Path(__file__).parents[2] / "docs/editor.md").read_text(encoding="utf-8")
SESSION = """
local function codes(buffer)
  return vim.tbl_map(function(found) return found.code end, vim.diagnostic.get(buffer))
end
local function wait(condition) assert(vim.wait(120000, condition, 20)) end

vim.cmd.edit("docweir.toml")
vim.secure.trust({ action = "allow", bufnr = 0 })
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


@pytest.mark.needs("nvim")
def test_a_writer_types_fixes_and_renames(project, tmp_path):
    project.with_variants('attribute-files = ["_attributes.adoc"]').write(FILES)
    setup = re.search(r"```lua\n(.*?)```", MANUAL, re.DOTALL)[1]
    (tmp_path / "session.lua").write_text(setup + SESSION, encoding="utf-8")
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
    column = len("🍐 and more, ".encode())
    assert json.loads(run.stdout) == {"codes": ["House.Latinisms"], "column": column}
    assert project.read("modules/usage.adoc").endswith("🍐 and more, for example, figs.\n")
    assert project.read("modules/setup.adoc").startswith('[id="install_{context}"]')
    assert not project.lint("References")
