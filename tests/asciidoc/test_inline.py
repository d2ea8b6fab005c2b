"""Inline markup reads as it does in real Asciidoctor."""

import pytest

from asciidoc_samples import Sampler
from inline_support import asciidoctor, ours

pytestmark = pytest.mark.needs("asciidoctor")

ATTRIBUTES = {
    "experimental": "",
    "plain": "a <b> value",
    "marked": "pass:q[*bold* value]",
    "starred": "*no* a_b_",
    "site": "https://example.org/a_b",
}
TEXTS = [
    "*a* **b**c _d_ __e__f `g` ``h``i #j# ##k##l x^2^ H~2~O *_`all`_*",
    "a*b* snake_case_name 2*3*4 `a`'s a#b#c C++ and C++",
    r"\*a* \_b_ \`c` \\__d__ \{plain} \https://example.org \<<a>> \(C)",
    "[.a.b]#x# [#id]*y* [role]_z_ a[0]*b*",
    "\"`double`\" '`single`' it's the `'90s",
    "+*a*+ ++_b_++c +++<u>d</u>+++ $$<e>$$ `+{plain}+` pass:[<s>f</s>] pass:c,q[<*g*>]",
    "(C) (R) (TM) a--b a -- b ... -> => <- <= &copy; &#8364; <tag> a & b",
    "{plain} {marked} {starred} {site}[text] {missing} {cpp}{sp}{nbsp}{startsb}",
    "{counter:n} {counter:n} {counter2:n}{n}",
    "https://example.org/a. (https://example.org/b) <https://example.org/c>",
    'https://example.org[a^] https://example.org["a, b",role=r,title=T] link:a.html[a\\]b]',
    "link:++https://example.org/a__b__c++[] a@example.org mailto:a@example.org[Mail,Subject]",
    "<<a>> <<a,*text*>> xref:a[] xref:b.adoc#c[text] <<b.adoc#,top>> xref:file.pdf[file]",
    "[[a]]text anchor:b[] image:a.png[] image:a.png[Alt,1,2] icon:tip[]",
    "kbd:[F1] kbd:[Ctrl+T] kbd:[Ctrl++] btn:[Save]",
    "((shown)) (((hidden, too))) indexterm2:[shown] indexterm:[hidden]",
    "stem:[a < b] latexmath:[\\alpha]",
    "one +\ntwo",
]


def assert_like_asciidoctor(cases, attributes):
    for (text, subs), theirs in zip(cases, asciidoctor(cases, attributes), strict=True):
        assert ours(text, attributes, subs) == theirs, text


@pytest.mark.parametrize("subs", ["normal", "specialchars,quotes", "specialchars,attributes"])
def test_each_construct(subs):
    assert_like_asciidoctor([(text, subs) for text in TEXTS], ATTRIBUTES)


@pytest.mark.parametrize("mode", [{}, {"compat-mode": ""}], ids=["modern", "compat-mode"])
def test_markup_in_any_order(mode):
    cases = [(Sampler(seed).phrase(), "normal") for seed in range(500)]
    assert_like_asciidoctor(cases, ATTRIBUTES | mode)
