"""The directives, roles and targets that a Sphinx application knows before it reads a page."""

from __future__ import annotations

import importlib
import inspect
from collections.abc import Iterator
from typing import Any

from docutils.parsers.rst import directives, languages, roles
from sphinx.application import Sphinx
from sphinx.domains import Domain

# Code that uses one of these names makes labels, or parses text that is not in the page.
_MAKES_TARGETS = frozenset(
    {"insert_input", "StringList", "ViewList", "note_explicit_target", "anonlabels", "labels"}
    | {"string2lines", "parse_text_to_nodes", "note_hyperlink_target", "nested_render_text"}
)
_REFERENCES = {"std:label": "ref", "std:term": "term", "std:doc": "doc"}


def markup_of(app: Sphinx) -> dict[str, Any]:
    """Return the directives and the roles. A domain that makes up names has "domain:*"."""
    # docutils has no public list of either.
    known_directives: Any = directives
    known_roles: Any = roles
    classes = {
        name: getattr(importlib.import_module(f"{directives.__name__}.{module}"), member)
        for name, (module, member) in known_directives._directive_registry.items()
    }
    functions = {**known_roles._role_registry, **known_roles._roles}
    names = {name for name, own in functions.items() if own is not known_roles.unimplemented_role}
    for code in ("en", app.config.language):
        language: Any = languages.get_language(code or "en")
        if language:
            own = language.directives.items()
            classes.update({name: classes[meant] for name, meant in own if meant in classes})
            names.update({name for name, meant in language.roles.items() if meant in names})
    classes.update(known_directives._directives)
    for prefix in app.registry.domains:
        domain = app.env.get_domain(prefix)
        classes.update({f"{prefix}:{name}": own for name, own in domain.directives.items()})
        names.update(f"{prefix}:{name}" for name in domain.roles)
        if type(domain).directive is not Domain.directive:
            classes[f"{prefix}:*"] = None
        if type(domain).role is not Domain.role:
            names.add(f"{prefix}:*")
    return {
        "directives": [_described(name.lower(), classes[name]) for name in sorted(classes)],
        "roles": sorted(name.lower() for name in names if name),
    }


def _described(name: str, directive: Any) -> dict[str, Any]:
    if not inspect.isclass(directive):  # docutils also takes a function.
        return {"name": name}
    options = getattr(directive, "option_spec", None) or {}
    least = getattr(directive, "required_arguments", 0)
    most = least + getattr(directive, "optional_arguments", 0)
    return {
        "name": name,
        "least_arguments": int(least),
        "most_arguments": None if getattr(directive, "final_argument_whitespace", 0) else int(most),
        # Any other kind of table may take every name, as autodoc's does.
        "options": sorted(map(str, options)) if options and type(options) is dict else None,
        "has_content": bool(getattr(directive, "has_content", False)),
        "makes_targets": not _MAKES_TARGETS.isdisjoint(_names_in(directive)),
    }


def _names_in(directive: type) -> set[str]:
    """Return the names in an extension's class, and in the functions of its module that it uses."""
    # A class of conf.py has no module, so its functions are asked for theirs.
    waiting = [
        function
        for base in directive.__mro__
        for function in (getattr(each, "__func__", each) for each in vars(base).values())
        if inspect.isfunction(function)
        if (function.__module__ or "").partition(".")[0] not in ("sphinx", "docutils")
    ]
    names: set[str] = set()
    while waiting:
        function = waiting.pop()
        new = set(function.__code__.co_names) - names
        names |= new
        used = (function.__globals__.get(name) for name in new)
        waiting += [
            f for f in used if inspect.isfunction(f) and f.__module__ == function.__module__
        ]
    return names


def targets_of(app: Sphinx) -> Iterator[str]:
    """Yield what the local inventories and the extensions define, each as "role name".

    The role "any" is for a Markdown link, which may name an object of any kind.
    """
    yield from (f"ref {name}" for name in app.env.domaindata["std"]["anonlabels"])
    disabled = set(getattr(app.config, "intersphinx_disabled_reftypes", ()))
    for project, inventory in getattr(app.env, "intersphinx_named_inventory", {}).items():
        for kind, names in inventory.items():
            is_off = not disabled.isdisjoint(("*", kind, kind.partition(":")[0] + ":*"))
            prefixes = [f"{project}:"] if is_off else [f"{project}:", ""]
            role = _REFERENCES.get(kind, "any")
            yield from (f"{role} {prefix}{name}".lower() for prefix in prefixes for name in names)
