"""Conditions that nothing sets."""

from collections.abc import Iterator

from docweir import rst
from docweir.asciidoc.attributes import builtin
from docweir.checks.survey import Occurrence, Survey
from docweir.model import Problem, Rule, did_you_mean, names_in

RULE = Rule(
    "Conditionals.UnknownName",
    "error",
    "A condition or `only` tag that no variant, document or `other-conditions` entry knows.",
    "Such a condition is never true, so its text is hidden from everyone, or, when it is negated, "
    "shown to everyone. Asciidoctor's built-in attributes, `backend-*`, `env-*`, `parent-context` "
    "and Sphinx's builder tags are known. The rule is silent when the settings declare no variant.",
    bad="= Guide\n\nifdef::upstraem[]\nAsk in the forum.\nendif::[]\n",
    good="= Guide\n\nifdef::upstream[]\nAsk in the forum.\nendif::[]\n",
)

# Set by Asciidoctor, its converters and the editors and sites that embed it.
_BUILT_IN = frozenset(
    (*builtin.SETTINGS, *builtin.FIXED, *builtin.about_file(""), *builtin.about_time())
) | {"env", "embedded", "leveloffset", "outdir", "outfile", "parent-context"}
_BUILT_IN_FAMILIES = (
    "env-", "backend-", "basebackend-", "filetype-", "doctype-", "safe-mode-", "asciidoctor-",
    "site-gen", "parent-context-",
)  # fmt: skip


def is_conventional(name: str) -> bool:
    return name in _BUILT_IN or name.startswith(_BUILT_IN_FAMILIES)


def check(survey: Survey) -> Iterator[Occurrence]:
    settings = survey.settings
    if not settings.declares_variants:
        return
    variants = settings.variants.values()
    attributes = {
        *(name for variant in variants for name in variant.attributes),
        *(name.lower() for name in settings.other_conditions),
        *(name for outline in survey.outlines.values() for name in outline.defines),
    }
    tags = {*attributes, *settings.variants}
    tags.update(tag for variant in variants for tag in survey.project.conf(variant).tags)
    spelled_tags = set(map(rst.tag_name, tags))
    for path, outline in survey.outlines.items():
        is_rst = survey.markup_files[path].format == "rst"
        for branch, use in ((b, use) for b in outline.branches for use in names_in(b.condition)):
            if is_rst:
                if rst.tag_name(use.name) in spelled_tags or rst.is_builder_tag(use.name):
                    continue
            elif use.name in attributes or is_conventional(use.name):
                continue
            if use.name in settings.variants:
                advice = f" The variant '{use.name}' needs it among its 'attributes'."
            else:
                advice = did_you_mean(use.name, tags if is_rst else attributes) or (
                    " Correct it, or list it under 'other-conditions' in the settings."
                )
            message = (
                f"No variant or document sets '{use.name}', so this condition comes out the same "
                f"for every reader.{advice}"
            )
            yield Occurrence(Problem(RULE.name, branch.directive, message), survey.readers_of(path))
