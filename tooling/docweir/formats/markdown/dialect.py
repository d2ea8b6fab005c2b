"""MyST-Parser's own markdown-it, set up to say where its tokens stand."""

from collections.abc import Callable
from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.rules_inline import StateInline
from msgspec.structs import replace
from myst_parser.config.main import MdParserConfig
from myst_parser.parsers.mdit import create_md_parser

from docweir.model.myst import MystConf

InlineRule = Callable[[StateInline, bool], bool]

# The others change only typography, or link bare addresses, and prose keeps both as typed.
_SYNTAX = frozenset(
    """
    alert amsmath attrs_block attrs_image attrs_inline colon_fence deflist dollarmath fieldlist
    strikethrough substitution tasklist
    """.split()  # noqa: SIM905
)
# The tokens of these rules hold their source as it is typed, which is enough to find them.
_AS_TYPED = ("text", "emphasis", "strikethrough")


def parser(conf: MystConf) -> MarkdownIt:
    """Return a parser whose `parse` yields only blocks, and whose inline tokens have offsets."""
    return _parser(replace(conf, substitutions=()) if conf.substitutions else conf)


def has_directives(conf: MystConf) -> bool:
    return not (conf.commonmark_only or conf.gfm_only)


@lru_cache(maxsize=16)
def _parser(conf: MystConf) -> MarkdownIt:
    config = MdParserConfig(
        commonmark_only=conf.commonmark_only,
        gfm_only=conf.gfm_only,
        enable_extensions=set(conf.enable_extensions & _SYNTAX),
        disable_syntax=sorted(conf.disable_syntax),
        colon_fence_exact_match=conf.colon_fence_exact_match,
        dmath_allow_digits=conf.dmath_allow_digits,
        dmath_allow_labels=conf.dmath_allow_labels,
        dmath_allow_space=conf.dmath_allow_space,
        dmath_double_inline=conf.dmath_double_inline,
    )
    if all(len(delimiter) == 1 for delimiter in conf.sub_delimiters):
        config.sub_delimiters = conf.sub_delimiters
    markdown = create_md_parser(config, RendererHTML)
    markdown.options.update(inline_definitions=True, store_labels=True)
    markdown.core.ruler.enableOnly(["normalize", "block", "attr"], ignoreInvalid=True)
    markdown.inline.ruler2.disable("fragments_join")
    rules = markdown.inline.ruler
    for name, rule in zip(rules.get_active_rules(), rules.getRules(), strict=True):
        if name not in _AS_TYPED:
            rules.at(name, _placing(rule))
    return markdown


def _placing(rule: InlineRule) -> InlineRule:
    def placed(state: StateInline, silent: bool) -> bool:
        start, count = state.pos, len(state.tokens)
        if not rule(state, silent):
            return False
        if not silent and state.tokens and not state.pending:
            meta = state.tokens[-1].meta
            if len(state.tokens) > count:
                meta["at"] = (start, state.pos)
            meta["resume"] = state.pos  # Later than its end where "{.class}" follows it.
        return True

    return placed
