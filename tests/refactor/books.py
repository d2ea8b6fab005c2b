"""Two books that share a module, and an rST page that links to them."""

FILES = {
    "_attributes.adoc": ":product: Acme\n:imagesdir: images\n",
    "one.adoc": (
        "= One\n:context: one\n\ninclude::modules/setup.adoc[]\n\ninclude::modules/usage.adoc[]\n"
    ),
    "two.adoc": (
        "= Two\n:context: two\n\ninclude::modules/setup.adoc[]\n\n"
        "See xref:one.adoc#setup_one[the first book].\n"
    ),
    "modules/setup.adoc": """\
[id="setup_{context}"]
== Setting up {product}

// Not {product}.
----
echo {product}
----

[subs="+attributes"]
----
run {product}
----

ifdef::downstream[]
Call {product}.
endif::downstream[]
ifeval::[1 > 2]
Never {product}, and +{product}+.
endif::[]
""",
    "modules/usage.adoc": (
        "[#usage]\n== Usage\n\nSee xref:setup_{context}[].\n\nimage::screen.png[Screen]\n"
    ),
    "images/screen.png": b"\x89PNG",
    "index.rst": """\
================
About |product|
================

.. toctree::

   one
   Second <two>

See :doc:`one`.

.. only:: downstream

   See :ref:`setup_two`.
""",
}
