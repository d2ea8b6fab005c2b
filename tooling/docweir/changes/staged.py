"""`lint --staged`: the project as the next commit will have it."""

from docweir.changes.git import Repository
from docweir.project import Project
from docweir.settings import load_settings
from docweir.settings.overrides import with_attributes
from docweir.source import Sources
from docweir.source.git_tree import checked_out, differing


def staged_project(project: Project) -> Project:
    """Lay the index over the disk. Files that git ignores stay, since pages may include them."""
    settings = project.settings
    changed, untracked = Repository(settings.root, option="--staged").unstaged()
    texts = checked_out(settings.root, differing(settings.root, changed))
    if settings.file and settings.file in texts:
        staged_settings = load_settings(settings.root / settings.file, settings.root, texts)
        settings = with_attributes(staged_settings, settings.overrides)
    staged = Project(settings, texts)
    staged.sources = Sources(settings.root, texts, untracked=untracked - {settings.file or ""})
    return staged
