"""`docweir init`"""

import shlex
import textwrap
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from docweir.cli.options import echo
from docweir.errors import DocweirError
from docweir.formats import FORMATS, format_of
from docweir.report.summary import counted
from docweir.settings import SETTINGS_FILE
from docweir.settings.load import find_root, read_settings
from docweir.source import Sources, git
from docweir.source.paths import relative

if TYPE_CHECKING:
    from docweir.adopt import Proposal

_Propose = Callable[[Path, str | None], "Proposal"]
_USUAL_BRANCHES = ("origin/HEAD", "origin/main", "origin/master", "main", "master")


@click.command("init")
@click.option(
    "--config",
    type=click.Path(dir_okay=False, path_type=Path),
    default=SETTINGS_FILE,
    show_default=True,
    metavar="FILE",
    help="The file to write. Its folder is the project root.",
)
@click.option(
    "--source",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="DIR",
    help="The folder of the documents, where a repository has several projects.",
)
@click.option(
    "--from",
    "commands",
    multiple=True,
    metavar="COMMAND",
    help="Take books, attributes and variants from what this build command does. It really runs, "
    "in a copy of the repository, so name none that deploys. Repeat it for several.",
)
@click.option(
    "--time-limit",
    type=click.IntRange(1, 86_400),
    default=300,
    show_default=True,
    metavar="SECONDS",
    help="How long each --from command may take.",
)
@click.option("--print", "only_print", is_flag=True, help="Print the settings; write nothing.")
def command(
    config: Path, source: Path | None, commands: tuple[str, ...], time_limit: int, only_print: bool
) -> None:
    """Write settings for an existing repository."""
    from docweir.adopt import as_toml

    if not only_print:
        _refuse_to_replace(config)
    root = config.absolute().parent.resolve()
    if source and not source.resolve().is_relative_to(root):
        raise DocweirError(f"{source}: outside the project root, {root}")
    propose = _proposer(root, commands, time_limit)
    proposal = propose(root, relative(source.resolve(), root) if source else None)
    if proposal.reaches_outside:
        config, proposal = _from_the_top(config, proposal, propose)
    if only_print:
        click.echo(as_toml(proposal), nl=False)
        lines = list(_notes(proposal))
    else:
        _create(config, as_toml(proposal))
        lines = [*_found(config, proposal), *_notes(proposal), *_next_steps(config, proposal)]
    echo(*lines, err=only_print)


def _proposer(start: Path, commands: Sequence[str], time_limit: int) -> _Propose:
    """Run the build commands, once, and return a function that proposes settings for a root."""
    from docweir.adopt import propose

    if not commands:
        return lambda root, source: propose(root, source=source)
    from docweir.adopt.recording import interpret, record_calls

    if not start.is_dir():
        raise DocweirError(f"{start}: no such folder")
    echo(f"Running {' and '.join(f'`{c}`' for c in commands)} in a copy of the project.", err=True)
    calls = record_calls(start, commands, time_limit)
    return lambda root, source: propose(
        root, source=source, recorded=interpret(root, calls, source)
    )


def _from_the_top(config: Path, proposal: "Proposal", propose: _Propose) -> tuple[Path, "Proposal"]:
    """Make the repository the root, for documents that use files above their own folder."""
    root = config.absolute().parent.resolve()
    top = git.top_of(root)
    if top is None or top == root:
        return config, proposal
    source = None if proposal.layout.antora else relative(root / proposal.layout.source, top)
    cause = f"The documents use files outside '{relative(root, top)}'"
    if config != Path(SETTINGS_FILE) or find_root(top) == top or (top / config).is_symlink():
        option = f" --source {shlex.quote(source)}" if source else ""
        proposal.notes.append(
            f"{cause}, which docweir does not read. To make the repository the root, run "
            f"`docweir init{option}` at its top, with --config FILE if it has settings already."
        )
        return config, proposal
    proposal = propose(top, source)
    proposal.notes.insert(0, f"{cause}, so these settings belong at the top of the repository.")
    return Path(relative(top / config, root)), proposal


def _refuse_to_replace(config: Path) -> None:
    advice = "Nothing was written. `docweir init --print` shows what it would propose."
    if config.exists() or config.is_symlink():
        raise DocweirError(f"{config} already exists. {advice}")
    if not config.absolute().parent.is_dir():
        raise DocweirError(f"{config.parent}: no such folder")
    if config.name == "pyproject.toml":
        raise DocweirError(f"{config}: `docweir init` writes a file of its own. {advice}")
    pyproject = config.with_name("pyproject.toml")
    if config.name == SETTINGS_FILE and pyproject.is_file():
        try:
            if read_settings(Sources(pyproject.parent), pyproject.name) is None:
                return
        except DocweirError:
            if b"tool.docweir" not in pyproject.read_bytes():
                return
        raise DocweirError(f"{pyproject} already has settings, in [tool.docweir]. {advice}")


def _create(config: Path, text: str) -> None:
    stream = config.open("x", encoding="utf-8", newline="\n")
    try:
        with stream:
            stream.write(text)
    except BaseException:
        config.unlink()  # Half a file would pass for settings, and block a second try.
        raise


def _found(config: Path, proposal: "Proposal") -> Iterator[str]:
    layout, variants, vale = proposal.layout, proposal.variants, proposal.vale
    book = "Antora page" if layout.antora else "AsciiDoc book"
    contents = [counted(len(layout.books), book)] if layout.books else []
    for name, count in Counter(map(format_of, layout.files)).items():
        if name and not FORMATS[name].has_books:
            contents.append(counted(count, f"{FORMATS[name].title} file"))
    folders = ", ".join(f"{folder}/" for folder in layout.antora or [layout.source])
    yield f"Wrote {config}."
    yield f"  Documents: {' and '.join(contents) or 'no books yet'} in {folders}"
    yield f"  Variants:  {', '.join(variants.attributes) or 'one'}"
    if variants.other_conditions:
        yield f"  Other conditions: {', '.join(variants.other_conditions)}"
    for site in dict.fromkeys(proposal.addresses.sites.values()):
        yield f"  Site:      {site}"
    if proposal.python:
        yield f"  Python:    {proposal.python}"
    if vale.styles:
        yield f"  Styles:    {', '.join(vale.styles)}, from {vale.file}"


def _notes(proposal: "Proposal") -> Iterator[str]:
    if proposal.notes:
        yield from ("", "To look at:")
    for note in proposal.notes:
        yield from textwrap.wrap(
            note,
            width=100,
            initial_indent="  - ",
            subsequent_indent="    ",
            break_long_words=False,
            break_on_hyphens=False,
        )


def _next_steps(config: Path, proposal: "Proposal") -> Iterator[str]:
    is_found = config.name == SETTINGS_FILE and Path.cwd().is_relative_to(config.resolve().parent)
    option = "" if is_found else f" --config {shlex.quote(str(config))}"
    steps = {
        f"docweir lint --statistics{option}": "count the findings of each rule",
        f"docweir lint{option}": "see them",
        f"docweir lint --since {_main_branch(config)}{option}": "see only new ones; use this in CI",
        f"docweir serve{option}": "preview while you write",
    }
    yield ""
    if proposal.variants.attributes:
        yield f"Next, check that the variants in {config} are the ones that you publish. Then:"
    else:
        yield "Next:"
    for step, purpose in steps.items():
        yield f"  {step:<{max(map(len, steps))}}   {purpose}"


def _main_branch(config: Path) -> str:
    for branch in (*_USUAL_BRANCHES, "HEAD"):
        question = "rev-parse", "--verify", "--quiet", "--abbrev-ref", branch
        if name := git.ask(config.absolute().parent, *question):
            return shlex.quote(name)
    return "main"
