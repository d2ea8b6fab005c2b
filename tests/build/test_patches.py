"""Whatever reaches into Sphinx, docutils or Furo stands in one package, with its reason."""

import ast
import re
from pathlib import Path

import docweir.patches

PATCHES = Path(docweir.patches.__file__).parent
LIBRARIES = ("sphinx", "docutils", "furo")
PUBLIC = ("_replace", "_asdict", "_fields", "_make")  # Of named tuples.


def imported(node):
    if isinstance(node, ast.ImportFrom):
        return [f"{node.module}.{alias.name}" for alias in node.names]
    return [alias.name for alias in node.names] if isinstance(node, ast.Import) else []


def intrusions(source):
    """The lines of a module that uses these libraries, on which it touches what is private."""
    nodes = list(ast.walk(ast.parse(source)))
    if not any(name.split(".")[0] in LIBRARIES for node in nodes for name in imported(node)):
        return []
    own = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    own |= {
        node.attr
        for node in nodes
        if isinstance(node, ast.Attribute) and ast.unparse(node.value) in ("self", "cls")
    }

    def intrudes(node):
        if isinstance(node, ast.Attribute):
            return re.match("_[a-z]", node.attr) and node.attr not in (*own, *PUBLIC)
        if isinstance(node, ast.Call):
            return ast.unparse(node.func) == "setattr"
        return any(re.match(r"furo\.|(sphinx|docutils)\b.*\._", name) for name in imported(node))

    return sorted(node.lineno for node in nodes if intrudes(node))


def test_intrusions_are_seen():
    source = "from sphinx.util._files import A\nenv._tags\nsetattr(A, 'b', 1)\nself._mine\n"
    assert intrusions(source) == [1, 2, 3]


def test_no_other_package_reaches_into_the_libraries():
    paths = [path for path in PATCHES.parent.rglob("*.py") if PATCHES not in path.parents]
    found = {path.name: lines for path in paths if (lines := intrusions(path.read_text("utf-8")))}
    assert found == {}


def test_every_module_of_patches_is_listed():
    listed = re.findall(r"^ *(\w+) {3,}\S", docweir.patches.__doc__, re.MULTILINE)
    assert {"__init__", *listed} == {path.stem for path in PATCHES.glob("*.py")}
