"""A small project with split books, a moved book and redirects."""

from sites import PNG, rst, toctree

SETTINGS = """\
relative-links = true
split-level = 2

[book-paths]
"titles/user/master.adoc" = "using"

[redirects]
"old/install.html" = "guide#linux"
"older" = "old/install"
"was-notes" = "notes"
"notes#gone" = "using#usage"
"was-paid" = "paid"
"forum" = "https://example.com/forum?a=1&b=2"

[variants.free]
site = "https://example.org/docs"
exclude = ["paid.adoc"]

[variants.pro]
label = "Pro <edition>"
"""
GUIDE = """\
= Guide
:sectnums:

Start with <<linux>>.footnote:first[The first note.]

[#install]
== Installing

Pick a system. See link:notes.html[the notes] and link:#deep[the depths].

[#linux]
=== On Linux

A quokka.footnote:[The second note, on <<tuning>>.] Again.footnote:first[]

image::pic.png[A picture]

[#deep]
==== In depth

.Sizes
[#sizes]
|===
|a |b
|===

[#tuning]
== Tuning

See <<sizes>>, xref:titles/user/master.adoc#usage[] and <<notes-label>>.
Also https://example.org/docs/using/start#usage[usage],
https://example.org/docs/guide/#deep[depth] and https://example.org/docs/a.pdf[a file].
"""
SOURCES = {
    "docweir.toml": SETTINGS,
    "conf.py": 'extensions = ["docweir.sphinxext"]\n',
    "index.rst": rst("Home", toctree("guide", "titles/user/master", "notes", "paid")),
    "guide.adoc": GUIDE,
    "pic.png": PNG,
    "paid.adoc": "= Paid\n\n[#ocelot]\n== Ocelot\n\nText.\n",
    "titles/user/master.adoc": "= Using\n\n[#start]\n== Starting\n\n[[usage,Usage]]Use it.\n",
    "notes.rst": ".. _notes-label:\n\n"
    + rst("Notes", "See :ref:`deep` and :doc:`titles/user/master`.\n\nMore\n----\n\nText."),
}
