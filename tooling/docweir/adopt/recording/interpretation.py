"""From a build's calls to the record of what it builds."""

from collections.abc import Sequence
from pathlib import Path

from docweir.adopt.recorded import Recorded
from docweir.adopt.recording.addresses import note_addresses
from docweir.adopt.recording.books import Books
from docweir.adopt.recording.calls import Call
from docweir.adopt.recording.editions import Attributes, Conversion, sort_into_variants
from docweir.adopt.recording.playbooks import antora_conversions
from docweir.adopt.recording.sphinx import sphinx_conversions
from docweir.adopt.recording.volatile import Volatile
from docweir.errors import DocweirError
from docweir.model.wording import some_of
from docweir.project import Project
from docweir.settings import Settings, Variant


def interpret(root: Path, calls: Sequence[Call], source: str | None = None) -> Recorded:
    """Return what the calls say about the project in `root`. `source` chooses among Sphinx's."""
    project = Project(Settings(root=root, variants={"default": Variant("default")}))
    recorded, books, volatile = Recorded(), Books(project), Volatile(root)

    def of(program: str) -> list[Call]:
        return [call for call in calls if call.program == program]

    conversions = list(books.conversions(of("asciidoctor"), recorded))
    tagged = sphinx_conversions(project, of("sphinx"), source, recorded)
    conversions += (*tagged, *antora_conversions(project, of("antora"), recorded))
    if not conversions:
        raise DocweirError(
            f"the build converts none of the sources in {root}. Nothing was written. "
            + " ".join(recorded.notes)
        )
    conversions = _settled(conversions, volatile, recorded.notes)
    tags = {tag for each in tagged for tag in each.attributes}
    editions = sort_into_variants(
        conversions, lambda name: name in tags or books.changes_text(name), recorded
    )
    # Only a book can have attributes of its own. Those of other sources are the project's.
    for other in sorted(recorded.book_attributes.keys() - set(recorded.books)):
        recorded.attributes = recorded.book_attributes.pop(other) | recorded.attributes
    note_addresses(editions, recorded)
    return recorded


def _settled(
    conversions: Sequence[Conversion], volatile: Volatile, notes: list[str]
) -> list[Conversion]:
    """Give a date or its like one value in all calls, so that it tells no editions apart."""
    first: Attributes = {}
    local: Attributes = {}
    for each in conversions:
        for name, value in each.attributes.items():
            if value and volatile.is_of_the_run(value):
                first.setdefault(name, value)
            elif value and volatile.is_of_the_machine(value):
                local[name] = value
    if first:
        notes.append(
            "These seem to change with each run or commit, and are set to a value of this run: "
            f"{some_of(list(first))}. To publish the current one, give `docweir build` its -a."
        )
    if local:
        notes.append(
            f"These hold a full path, which is right only on this machine: {some_of(list(local))}. "
            "Make each relative to the files that use it, or give it with -a."
        )

    def settled(name: str, value: str | None) -> str | None:
        return first[name] if value and volatile.is_of_the_run(value) else value

    return [
        each._replace(attributes={n: settled(n, v) for n, v in each.attributes.items()})
        for each in conversions
    ]
