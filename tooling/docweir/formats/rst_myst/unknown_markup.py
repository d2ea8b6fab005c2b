"""Holding a page's directives and roles to those that the project's Sphinx has."""

import re
from collections.abc import Collection

from docweir.formats.rst_myst import tree
from docweir.formats.rst_myst.extensions import look_up
from docweir.formats.rst_myst.roles import KNOWN_ROLES
from docweir.formats.rst_myst.specs import BUILT_IN, LOST
from docweir.formats.rst_myst.state import PageState
from docweir.source import Text

_ADD_IT = " Correct the name, or add its extension to conf.py."
_INTERSPHINX = "sphinx.ext.intersphinx"


def check_directive(page: PageState, block: tree.Directive) -> bool:
    """Report a directive that Sphinx lacks or would reject. Return False if it lacks it."""
    name, extensions = block.name, page.extensions
    if full := look_up(name, extensions.directives, page.domain):
        if block.kind.options is None and page.options.conf.is_complete:
            _check_use(page, block, full)
        return True
    if page.options.conf.is_complete:
        advice = _suggestion(page, name, extensions.directives) or _ADD_IT
    elif block.kind.family != "unknown" or name.startswith("auto"):
        return True
    elif meant := extensions.intended(name, BUILT_IN):
        advice = f" Did you mean '{meant}'?"
    else:
        return True
    message = f"There is no directive '{name}', so readers lose what it holds."
    page.report("UnknownDirective", block.at, message + advice)
    return False


def _check_use(page: PageState, block: tree.Directive, full_name: str) -> None:
    """Hold a directive to its class, where the parser has no rules for it."""
    spec, name = page.extensions.directives[full_name], block.name
    words = block.argument.string.split() if block.argument else ()
    if spec.options is not None:
        for option, (at, _) in block.options.items():
            if option not in spec.options and option.lower() not in map(str.lower, spec.options):
                message = f"'{name}' has no option ':{option}:', {LOST}."
                page.report("DirectiveOption", at, message + page.suggest(option, spec.options))
    elif block.options:
        return  # What looks like options may be its arguments or its body.
    if len(words) < spec.least_arguments:
        count = "an argument" if spec.least_arguments == 1 else f"{spec.least_arguments} arguments"
        page.report("DirectiveArgument", block.at, f"'{name}' needs {count}, {LOST}. Add it.")
    elif spec.most_arguments and len(words) > spec.most_arguments:
        count = "one word" if spec.most_arguments == 1 else f"{spec.most_arguments} words"
        message = f"'{name}' takes {count} after its name, {LOST}. Remove the rest."
        page.report("DirectiveArgument", block.at, message)
    elif not spec.has_content and (block.body or block.children):
        message = f"'{name}' takes no body, {LOST}. Move the text out of it."
        page.report("DirectiveContent", block.at, message)


def check_role(page: PageState, role: str, at: Text, own: Collection[str]) -> None:
    """Report a role that Sphinx lacks. `own` are those that the page has defined."""
    conf, extensions = page.options.conf, page.extensions
    if role in own or role in KNOWN_ROLES or look_up(role, extensions.roles, page.domain):
        return
    if conf.is_complete and not (page.has_missing_includes or page.has_unread_markup):
        is_external = role.startswith(("external:", "external+"))
        if role == conf.default_role or (is_external and conf.has_extension(_INTERSPHINX)):
            return
        advice = _suggestion(page, role, {*extensions.roles, *own}) or _ADD_IT
    elif role.rpartition(":")[0] in ("", "py") and (
        meant := extensions.intended(role, {*KNOWN_ROLES, *own})
    ):
        advice = f" Did you mean '{meant}'?"
    else:
        return
    # docutils keeps a role that one page defines for all that it reads later.
    definition = re.compile(rf"(?i)(?<![\w-])role(?:::|\}}) *{re.escape(role)}(?![\w-])")
    if not any(definition.search(text) for text in page.role_sources if role in text):
        message = f"There is no role '{role}', so readers see an error here."
        page.report("UnknownRole", at, message + advice)


def _suggestion(page: PageState, name: str, known: Collection[str]) -> str:
    """Suggest a name as a writer would type it, without the domains that Sphinx assumes."""
    prefixes = ("std:", f"{page.domain}:")
    short = (full.partition(":")[2] for full in known if full.startswith(prefixes))
    names = sorted(known if ":" in name else {*known, *short})
    meant = page.extensions.intended(name, names)
    return f" Did you mean '{meant}'?" if meant else ""
