"""`lint --staged`: the project as the next commit will have it."""

from docweir.changes.git import Repository
from docweir.project import Project
from docweir.settings import load_settings
from docweir.settings.overrides import with_attributes
from docweir.source import Sources


def staged_project(project: Project) -> Project:
    """Files that git ignores stay, as they do for the merge base: pages may include them."""
    settings = project.settings
    repository = Repository(settings.root, option="--staged")
    changed, untracked = repository.unstaged(settings.root)
    contents = repository.checked_out(changed, settings.root)
    texts = {entry.path: content for entry, content in contents}
    if settings.file and settings.file in texts:
        staged_settings = load_settings(settings.root / settings.file, settings.root, texts)
        settings = with_attributes(staged_settings, settings.overrides)
    staged = Project(settings, texts)
    staged.sources = Sources(settings.root, texts, untracked=untracked - {settings.file or ""})
    return staged
