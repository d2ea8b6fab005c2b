"""The proof that a patch changes nothing for readers, in any variant."""

import posixpath
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from docweir.checks.unused_file import UnusedFile
from docweir.comparison.differences import Difference, differences
from docweir.comparison.loading import SiteLoader
from docweir.comparison.renaming import renaming
from docweir.comparison.site import Site
from docweir.comparison.uncompared import uncompared
from docweir.errors import DocweirError
from docweir.layout.admission import from_source
from docweir.lint import Result
from docweir.model import Finding
from docweir.project import Project
from docweir.project.unreadable import UNREADABLE
from docweir.refactor.patch import Patch
from docweir.workspace import Workspace

_LONGEST_QUOTE = 100
_NOUNS = {"picture": "the image ", "anchor": "the ID ", "media": "the file "}
# For a part of a site: what to say if it is lost, if it is gained, and if it changes.
_CHANGES = {
    "page": ("the page '{name}' would be gone", "there would be a new page '{name}'", ""),
    "home": (
        "the site would lose its home page, '{old}', which root_doc in conf.py chooses",
        "",
        "the home page would be '{new}' instead of '{old}'",
    ),
    "link": (
        "the page '{name}' would lose the link {old}",
        "the page '{name}' would gain the link {new}",
        "the page '{name}' would have the link {new} instead of {old}",
    ),
    "translation": (
        "the page '{name}' would lose the translation '{old}'",
        "the page '{name}' would gain the translation '{new}'",
        "in the page '{name}', the translation '{old}' would not follow",
    ),
    "file": (
        "'{name}' would no longer be published",
        "'{name}' would be published, and is not now",
        "the published file '{name}' would have other content",
    ),
    "setting": (
        "{name} would no longer be set",
        "{name} would be set, to {new}",
        "{name} would be {new} instead of {old}",
    ),
    "named file": ("{name} would still name '{old}', which would be gone", "", ""),
    "address": (
        "the address '{name}' would be gone",
        "",
        "the address '{name}' would be that of '{new}' instead of '{old}'",
    ),
}


class Refusal(DocweirError):
    """A change that cannot be made safely."""

    def __init__(self, reason: str) -> None:
        stop = "" if reason.endswith((".", "?")) else "."
        super().__init__(f"{reason}{stop} Nothing was changed.")


def lint_before(workspace: Workspace) -> Result:
    """Lint the project as it stands, and refuse if any of it cannot be read."""
    result = workspace.lint()
    for finding in (f for f in result.findings if f.rule == UNREADABLE):
        raise Refusal(f"{finding.path} may hold a use, and cannot be read: {finding.message}")
    return result


def prove(
    workspace: Workspace, before: Result, patch: Patch, restore: Callable[[str], str] = str
) -> list[str]:
    """Raise a `Refusal` if the patch changes what the readers of any variant get.

    Return what could not be compared.
    `restore` undoes in a text what readers may see changed, such as an undefined attribute.
    """
    old, new = patch.project, patch.trial()
    # What readers would get says more than a pattern that is left with nothing to match.
    new.is_history = True
    for path, moved in patch.moves.items():
        if old.as_page(path) in old.all_pages and new.as_page(moved) not in new.all_pages:
            raise Refusal(f"'{moved}' would not be a page. {_how_to_keep(old, path, moved)}")
    after = workspace.lint(new)
    added = _added(before.findings, after.findings, patch)
    for finding in sorted(added, key=lambda finding: not finding.reaches("error")):
        place = f"{finding.path}:{finding.line}"
        raise Refusal(f"afterwards, {place} would have {finding.rule}: {finding.message}")
    loader = SiteLoader()
    was, now = (loader.sites(own, list(own.settings.variants.values())) for own in (old, new))
    pairs = {variant: (was.get(variant, Site()), now.get(variant, Site())) for variant in was | now}
    for variant, pair in pairs.items():
        for difference in differences(*pair, renaming(*pair, patch.moves, restore)):
            raise Refusal(f"in the variant '{variant}', {_reason(difference)}")
    try:
        new.pattern_warnings  # noqa: B018
    except DocweirError as error:
        raise Refusal(f"afterwards, {error}") from None
    return uncompared(pairs.values())


def _how_to_keep(project: Project, path: str, moved: str) -> str:
    """Say what would let a page stay one in its new place."""
    if project.format_of(moved) != project.format_of(path):
        return f"Keep its suffix, '{posixpath.splitext(path)[1]}'"
    if advice := project.layout.conventions(path).how_to_stay_page:
        return advice
    if from_source(project.sources, project.settings.source, moved).startswith("../"):
        return f"Keep it in '{project.settings.source}'"
    if project.format_of(path) != "asciidoc":
        return "Narrow 'exclude' in the settings, or exclude_patterns in conf.py"
    return "Widen 'books', or narrow 'exclude'"


def _added(before: Sequence[Finding], after: Sequence[Finding], patch: Patch) -> Iterator[Finding]:
    known = Counter((patch.moves.get(f.path, f.path), f.rule) for f in before)
    messages = {finding.message for finding in before}
    for finding in sorted(after, key=lambda finding: finding.message not in messages):
        known[finding.path, finding.rule] -= 1
        # An unused image may have been passed by for its neighbours. A lost one shows in the sites.
        is_idle = finding.rule == UnusedFile.name and not patch.project.format_of(finding.path)
        if known[finding.path, finding.rule] < 0 and not is_idle:
            yield finding


def _reason(difference: Difference) -> str:
    part, name, old, new = difference
    was, now = _excerpts(old or "", new or "")
    if part in _CHANGES:
        lost, gained, changed = _CHANGES[part]
        sentence = lost if new is None else gained if old is None else changed
        return sentence.format(name=name, old=was, new=now)
    if part == "form":
        return f"readers of '{name}' would see {was!r} in another form"
    return f"readers of '{name}' would see {_NOUNS.get(part, '')}{now!r} instead of {was!r}"


def _excerpts(old: str, new: str) -> tuple[str, str]:
    """Cut two texts down to the place where they start to differ."""
    same = len(posixpath.commonprefix([old, new]))
    is_long = max(len(old), len(new)) > _LONGEST_QUOTE
    start = max(same - _LONGEST_QUOTE // 2, 0) if is_long else 0
    return old[start : start + _LONGEST_QUOTE], new[start : start + _LONGEST_QUOTE]
