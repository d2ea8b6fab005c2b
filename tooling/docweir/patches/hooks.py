"""Whether code that docweir does not know has a hand in a step of Sphinx's.

Each shortcut assumes that a step does what Sphinx made it do, and asks here before it is taken.
"""

import sys
from collections.abc import Iterable, Iterator
from functools import partial
from types import FunctionType, MethodType

from docutils.parsers.rst import directives, roles
from sphinx.application import Sphinx

# These treat each page by itself, whatever came before it, and leave the navigation alone.
_KNOWN = (
    "alabaster",
    "docutils",
    "docweir",
    "furo",
    "myst_parser",
    "sphinx",
    "sphinx_basic_ng",
    "sphinx_copybutton",
    "sphinx_design",
    "sphinx_rtd_theme",
    "sphinx_substitution_extensions",
    "sphinxcontrib.jquery",
)
_READS_IN_ORDER = "sphinx.ext.viewcode"  # Links back to the last page that describes an object.
_WRITING_EVENTS = ("write-started", "doctree-resolved", "html-page-context")
_OUTSIDE_READING = (
    *_WRITING_EVENTS,
    "config-inited",
    "builder-inited",
    "env-updated",
    "env-get-updated",
    "env-check-consistency",
    "missing-reference",
    "warn-missing-reference",
    "html-collect-pages",
    "build-finished",
)
_READING_STEPS = ("build_all", "build", "read", "_read_serial")
_WRITING_STEPS = ("write", "write_documents", "_write_serial")


def replace_the_loop(app: Sphinx, *, with_writing: bool) -> bool:
    """Tell whether the builder has steps of its own among those that docweir's loop stands for."""
    steps = (*_READING_STEPS, *(_WRITING_STEPS if with_writing else ()))
    return _any_unknown([app.build, *(getattr(app.builder, step) for step in steps)])


def affect_reading(app: Sphinx) -> bool:
    """Tell whether what is read may depend on the order of the pages."""
    registry = app.registry
    code = [
        *_listeners(app, app.events.listeners.keys() - _OUTSIDE_READING),
        *registry.transforms,
        *registry.domains.values(),
        *registry.source_parsers.values(),
        *(each for own in registry.domain_directives.values() for each in own.values()),
        *(each for own in registry.domain_roles.values() for each in own.values()),
        *vars(directives)["_directives"].values(),
        *vars(roles)["_roles"].values(),
        app.builder.read_doc,
    ]
    return _READS_IN_ORDER in app.extensions or _any_unknown(code)


def affect_writing(app: Sphinx, *modules: object) -> bool:
    """Tell whether writing a page may do more than Sphinx does, also by way of these modules."""
    registry, builder = app.registry, app.builder
    classes = (*type(builder).__mro__, *builder.get_translator_class().__mro__)
    members = (member for owner in (builder, *classes, *modules) for member in vars(owner).values())
    handlers = (registry.translation_handlers.get(n, {}) for n in (builder.name, builder.format))
    code = [
        *_listeners(app, _WRITING_EVENTS),
        *registry.post_transforms,
        *(visit for by_node in handlers for visit, _ in by_node.values()),
        *(each for each in members if isinstance(each, FunctionType | MethodType | partial)),
    ]
    return _any_unknown(code)


def _listeners(app: Sphinx, events: Iterable[str]) -> Iterator[object]:
    return (each.handler for event in events for each in app.events.listeners.get(event, ()))


def _any_unknown(code: Iterable[object]) -> bool:
    parts = (part for c in code for part in (c.__mro__[:-1] if isinstance(c, type) else [c]))
    return not all(map(_is_known, set(map(_module_of, parts))))


def _is_known(module: str) -> bool:
    # What conf.py defines has no module, or Python takes it for a built-in.
    is_standard = module != "builtins" and module.partition(".")[0] in sys.stdlib_module_names
    return is_standard or any(f"{module}.".startswith(f"{name}.") for name in _KNOWN)


def _module_of(code: object) -> str:
    while isinstance(code, partial | MethodType):
        code = code.func if isinstance(code, partial) else code.__func__
    if isinstance(code, FunctionType):  # A wrapper's `__module__` is that of what it wraps.
        return str(code.__globals__.get("__name__", ""))
    return (code if isinstance(code, type) else type(code)).__module__
