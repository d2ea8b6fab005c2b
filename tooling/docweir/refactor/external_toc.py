"""The pages that a `_toc.yml` lists, for the extension sphinx-external-toc, after a move."""

import posixpath
from collections.abc import Iterator, Mapping

from docweir.index.settings_names import yaml_entries
from docweir.model import Change
from docweir.project import Project
from docweir.refactor.patch import Patch
from docweir.refactor.proof import Refusal
from docweir.settings import Patterns


def toc_files(project: Project) -> list[str]:
    """Return the file that lists the pages, and any template that it is made from."""
    variants = project.settings.variants.values()
    given = {project.conf_run(variant).values.get("external_toc_path") for variant in variants}
    names = sorted({"_toc.yml", "sphinx/_toc.yml", *(n for n in given if isinstance(n, str))})
    paths = (posixpath.join(project.settings.source, n + end) for n in names for end in ("", ".in"))
    return list(dict.fromkeys(project.sources.files_among(paths)))


def in_external_toc(patch: Patch, pages: Mapping[str, str]) -> Iterator[Change]:
    """Yield the changes to the lists of pages. `pages` has the new name of each that moves."""
    import yaml

    project, layout = patch.project, patch.project.layout
    files = {layout.from_source(old): layout.from_source(new) for old, new in patch.moves.items()}
    for path in toc_files(project) if pages else ():
        try:
            values = [e for e in yaml_entries(project.sources.read_strictly(path)) if not e.is_key]
        except yaml.YAMLError:
            raise Refusal(f"{path} may list a page that moves, and is no valid YAML") from None
        for keys, _, typed, span in values:
            new = pages.get(typed) or files.get(typed)
            if new and keys[-1:] in (("root",), ("file",)):
                yield Change(span, new)
            elif keys[-1:] == ("glob",):
                folder, _, rest = typed.rpartition("/")
                moved = patch.place_of(posixpath.normpath(f"{project.settings.source}/{folder}"))
                pattern = posixpath.join(layout.from_source(moved), rest) if folder else typed
                was, now = Patterns([typed]), Patterns([pattern])
                for old in (old for old in pages if was.match(old) != now.match(pages[old])):
                    where = project.sources.where(span)
                    raise Refusal(f"the pattern at {where} would list '{old}' differently")
                yield Change(span, pattern)
