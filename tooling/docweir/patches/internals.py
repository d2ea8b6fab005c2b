"""Private state of Sphinx that docweir reads or resets."""

from collections.abc import Mapping, Set

from docutils import nodes
from sphinx.builders import Builder
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.search import IndexBuilder

# What `env.images` is, and what `doc2path` must return.
from sphinx.util._files import FilenameUniqDict as FilenameUniqDict
from sphinx.util._pathlib import _StrPath
from sphinx.util.tags import Tags

StrPath = _StrPath


def is_set(config: Config, name: str) -> bool:
    """Tell whether conf.py or the command line gives this value, even if it is the default."""
    return name in config._raw_config or name in config.overrides


def set_defaults(config: Config, values: Mapping[str, object]) -> None:
    """Set those of the values that exist, and that the project leaves alone."""
    for name, value in values.items():
        if name in config and not is_set(config, name):
            config[name] = value


def builder_class(env: BuildEnvironment) -> type[Builder]:
    """Return the builder's class. Transforms have only `env`, whose `app` is deprecated."""
    return env._builder_cls


def tags(env: BuildEnvironment) -> Tags:
    """Return Sphinx's tags, which include those of its -t option."""
    return env._tags


def latest_doctree(env: BuildEnvironment, page: str) -> nodes.document:
    """Return the tree that Sphinx will write. `get_doctree` gives a copy, perhaps an older one."""
    return env._write_doc_doctree_cache.get(page) or env.get_doctree(page)


def forget_page(env: BuildEnvironment, page: str) -> None:
    """Remove all that Sphinx and its extensions know of a page."""
    env.events.emit("env-purge-doc", env, page)
    env.clear_doc(page)
    forget_doctree(env, page)


def forget_doctree(env: BuildEnvironment, page: str) -> None:
    """Drop a page's cached trees. Sphinx assumes that a page is read once in a process."""
    env._pickled_doctree_cache.pop(page, None)
    env._write_doc_doctree_cache.pop(page, None)
    if page == env.config.root_doc:
        vars(env).pop("master_doctree", None)


def drop_unused_search_terms(indexer: IndexBuilder, pages: Set[str]) -> None:
    """Drop the terms that no page has any more, which Sphinx keeps in the index."""
    for mapping in (indexer._mapping, indexer._title_mapping):
        for term in [term for term, own in mapping.items() if not own & pages]:
            del mapping[term]
    for page in indexer._index_entries.keys() - pages:
        del indexer._index_entries[page]


def blank_latex_date(builder: Builder) -> None:
    """Blank the day of the build, which the builder has worked out before any event fires."""
    vars(builder)["context"]["date"] = ""
