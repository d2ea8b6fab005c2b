"""Phrases that a variant's readers must never see."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from docweir.checks.leak_texts import Published, Suspects, prose_and_code, published_texts
from docweir.checks.phrases import plain, spellings
from docweir.checks.rule import PageInVariant, PageRule
from docweir.memo import Memo
from docweir.model import Problem, Reading
from docweir.source import Span, StandIn

# Scripts that put no space between words, or like Korean, none before a particle.
_UNSPACED = (
    "\u0e00-\u0fff\u1000-\u109f\u1100-\u11ff\u1780-\u17ff\u2e80-\ud7ff\uf900-\ufaff"
    "\uff66-\uffdc\U00020000-\U0003ffff"
)
_INVISIBLE = "\u00ad\u200b-\u200d\u2060\ufeff"
_IS_INVISIBLE = re.compile(f"[{_INVISIBLE}]")
_LETTERS = re.compile("[a-z0-9]+")


class Leak(PageRule, frozen=True):
    name = "Variants.Leak"
    severity = "error"
    summary = "A `forbid` phrase in any string that the variant's readers get."
    explanation = (
        "That is prose and code, and also captions, attributions, bylines, index entries, "
        "tooltips, IDs, addresses, the words in SVG images, downloads that are text, and the "
        "titles in `conf.py`. The phrase matches as whole words, across line breaks and no-break "
        "spaces, and anywhere in a script without spaces. In prose its case is ignored; in code, "
        "IDs and addresses it must match, so that forbidding a product's name does not forbid its "
        "package. Comments pass, apart from those that Markdown and raw HTML publish. The build "
        "checks the text that extensions publish, such as notebooks and docstrings."
    )
    bad = "= Guide\n\nWelcome to Larkspur.\n"
    good = "= Guide\n\nWelcome to {product}.\n"
    example_context = {
        "docweir.toml": '[variants.upstream]\nattributes = { product = "Larkspur" }\n\n'
        '[variants.downstream]\nattributes = { product = "Acme" }\nforbid = ["Larkspur"]\n'
    }

    def check(self, page: PageInVariant) -> Iterator[Problem]:
        if page.is_published and (forbidden := page.variant.forbid):
            texts = published_texts(page, _suspects(forbidden))
            for published, found, message in _matches(texts, forbidden):
                if span := _place(published, found, page):
                    yield self.problem(span, message)


def leaks(reading: Reading, forbidden: Sequence[str]) -> Iterator[Problem]:
    """Those in the prose and the code alone."""
    texts = prose_and_code(reading, _suspects(tuple(forbidden)))
    for published, found, message in _matches(texts, forbidden):
        if span := published.text.span(*found.span()):
            yield Problem(Leak.name, span, message)


def _matches(
    texts: Iterable[Published], forbidden: Sequence[str]
) -> Iterator[tuple[Published, re.Match[str], str]]:
    phrases, suspects = list(map(plain, forbidden)), _suspects(tuple(forbidden))
    for published in texts:
        string = published.text.string
        for phrase in phrases if suspects[string] else ():
            for found in _pattern(phrase).finditer(string):
                in_code = any(start <= found.start() < end for start, end in published.code)
                if not in_code or _letters(found[0]) == _letters(phrase):
                    message = (
                        f"Readers would see '{phrase}'{published.where}, which their variant "
                        "forbids. Use an attribute for the name, or put the text under a condition."
                    )
                    yield published, found, message


@lru_cache(maxsize=16)
def _suspects(forbidden: tuple[str, ...]) -> Suspects:
    """Whether a string may have one of the phrases, which is quick to tell."""
    phrases = [(p.lower(), _LETTERS.findall(p.lower())) for p in map(plain, forbidden)]

    def is_suspect(string: str) -> bool:
        lowered = string.lower() if string.isascii() else _IS_INVISIBLE.sub("", string.lower())
        for phrase, words in phrases:
            for word in words:
                if word not in lowered:
                    break
            else:
                if phrase.split() != words or "".join(words) in "".join(lowered.split()):
                    return True
        return False

    return Memo(is_suspect)


@lru_cache(maxsize=1024)
def _pattern(phrase: str) -> re.Pattern[str]:
    forms = sorted(spellings(phrase), key=lambda form: (-len(form), form))
    letter = rf"(?-i:[^\W{_UNSPACED}])"  # To fold the case of so many would take long.
    start = "" if _is_unspaced(phrase[0]) else f"(?<!{letter})"
    end = "" if _is_unspaced(phrase[-1]) else f"(?!{letter})"
    either = "|".join("".join(map(_character, form, form[1:] + "\n")) for form in forms)
    return re.compile(f"{start}(?:{either}){end}", re.IGNORECASE)


def _is_unspaced(characters: str) -> bool:
    return not characters.isascii() and bool(re.search(f"[{_UNSPACED}]", characters))


def _character(this: str, following: str) -> str:
    if this == " ":
        return rf"[\s{_INVISIBLE}]+"
    if following in " \n":
        return re.escape(this)
    # A line may break between any two characters of a script without spaces.
    space = r"\s" if _is_unspaced(this + following) else ""
    own = "['’]" if this in "'’" else re.escape(this)
    return f"{own}[{space}{_INVISIBLE}]*"


def _letters(text: str) -> str:
    return _IS_INVISIBLE.sub("", plain(text)).replace(" ", "").replace("’", "'")


def _place(published: Published, found: re.Match[str], page: PageInVariant) -> Span | None:
    """A string with no position of its own is typed near its block, or is an attribute's value."""
    text, pattern = published.text, found.re
    span = text.span(*found.span())
    if span is None or not isinstance(text, StandIn):
        return span
    source = page.project.sources.read(span.path).text
    start, end = source.rfind("\n\n", 0, span.start) + 1, source.find("\n\n", span.end)
    typed = pattern.finditer(source, start, len(source) if end < 0 else end)
    if near := [match.span() for match in typed if match[0] == found[0]]:
        return Span(span.path, *min(near, key=lambda ends: abs(ends[0] - span.start)))
    snapshots = {id(prose.attributes): prose.attributes for prose in page.reading.prose}
    for value in (value for snapshot in snapshots.values() for value in snapshot.values()):
        match = pattern.search(value.string) if value.string in text.string else None
        if match and (defined := value.span(*match.span())):
            return defined
    return Span(
        span.path,
        span.start,
        min(span.end, span.start + len(source[span.start :].partition("\n")[0])),
    )
