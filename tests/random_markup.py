"""Pieces of pages for `random_sites`, in each format. A line of "%%" stands between two.

«a¦b» is a choice, which an edit may change. ¤ is the name of the case, ¶ the number of the piece,
and § a few words. Every case has the files a.png, b.png, run.py, rows.csv, terms.txt and notes.txt,
a part to include, the anchors ¤-one and ¤-two, and the attributes ¤_x and ¤_y.
"""
# ruff: noqa: E501

_ASCIIDOC = r"""
Status icon:«check¦times¦check»[«¦¦role=red¦link=https://example.org/i»] and §.
%%
* [«x¦ »] §
* [« ¦x»] §
%%
[source,«python¦ruby»«¦,linenums¦,highlight=2»]
----
a = 1 # «<1>¦<2>»
utilise = 2 # «<2>¦<1>»
----
<1> §
<2> §
%%
«¦[start=3]¦[loweralpha]¦[%reversed]¦[upperroman]»
. §
. §
%%
«¦[square]¦[unstyled]¦[.compact]»
* §
«*¦**» §
%%
[«NOTE¦TIP¦WARNING¦example¦sidebar¦quote¦NOTE,caption=Aside»]
§.
%%
Water is H«~2~¦^2^¦2¦#2#¦*2*¦_2_¦`2`¦[.big]##2##¦[.small]##2##»O, §.
%%
Press «kbd:[Ctrl+C]¦kbd:[Ctrl+V]¦`Ctrl+C`¦btn:[Ctrl+C]¦Ctrl+C» and «menu:File[Save]¦menu:File[Open]¦*File > Save*».
%%
«¦.§»
image::«a¦b».png[«§¦¦Chart»«¦,200¦,200,100¦,link=https://example.org/a¦,link=https://example.org/b¦,align=center¦,float=right¦,role=thumb»]
%%
See image:«a¦b».png[«§¦»«¦,20¦,link=https://example.org/a¦,link=self,width=9»] or image:«b¦a».png[].
%%
«video¦audio»::https://example.org/«a¦b».mp4[«¦width=200¦start=10¦opts=autoplay¦opts=nocontrols»]
%%
video::«abc¦xyz»[«youtube¦vimeo»]
%%
First«footnote:[§.]¦¦footnote:[Other.]» second«¦footnote:[§.]» third.footnote:¤-n¶[See https://example.org/«a¦b»[§].] More«¦footnote:¤-n¶[]».
%%
«¦.§»
[cols="«1,1,1¦2,1,1¦h,1,1¦1,^1,1¦1,m,1¦1,a,1»"«¦,frame=none¦,width=50%¦,opts=footer»]
|===
|Card |Linux |§

«|MI210 |yes |no
|MI300 |yes |no¦|MI210 .2+|yes |no
|MI300 |no¦|MI210 2+|yes
|MI300 |yes |no¦|MI210 |yes |no
|MI300 | |no¦|MI210 |icon:check[] |no
|MI300 |icon:times[] |no»
|===
%%
Read https://example.org/«a¦b¦utilise»[«the guide¦the¦§¦the guide^¦the guide,title=Hint»] and «https://example.org/c¦mailto:a@example.org[§]¦mailto:b@example.org[§]».
%%
See «<<¤-one>>¦<<¤-two>>¦<<¤-one,§>>¦xref:¤-two[§]¦xref:¤-one[xrefstyle=full]».
%%
«ifdef::paid[]¦ifdef::free[]¦ifndef::paid[]¦ifeval::["{edition}" == "Pro"]»
Only here, § in {«edition¦¤_x»}.
endif::[]
%%
It is {«¤_x¦¤_y»} on https://example.org/{«¤_x¦¤_y»}[§].
%%
[«source,subs=attributes+¦source¦source,subs=+quotes»]
----
run *{¤_x}* --«fast¦slow¦utilise»
----
%%
«¦[horizontal]¦[qanda]»
Term:: §
«Other::¦Other:::» §
%%
One line« +¦»
and §.
%%
«[%collapsible]¦[%collapsible%open]¦»
.§
====
§.
====
%%
[quote«¦,Ann¦,Ann,The Book¦,Bob»]
____
§.
____
%%
[«verse¦literal»]
Roses «*are*¦are» red
%%
«stem:[a^2]¦latexmath:[a^2]¦latexmath:[b^2]¦`+a^2+`» is §.
%%
[«latexmath¦asciimath¦pass»]
++++
x^«2¦3»
++++
%%
Raw «+++<b>+++¦+++<i>+++¦+++<a href="https://example.org/a">+++¦+++<a href="https://example.org/b">+++»§.
%%
«'''¦<<<¦[discrete]
=== Aside¦[discrete]
==== Aside»
%%
[tabs]
====
«Linux¦BSD»:: §.
Windows:: «§¦Nothing».
====
%%
«It's¦It\'s» «"`so`"¦"so"» «(C)¦\(C)» «a -- b¦a - b» «a{nbsp}b¦a b» §.
%%
[«.lead¦.note¦normal»]
§.
"""
_ANTORA = r"""
Get xref:attachment$«terms¦notes».txt[«§¦»].
%%
See xref:«ROOT:index¦page¦ROOT:other».adoc[«¦§»].
%%
See xref:«ROOT:other¦shop:ROOT:other».adoc#far[«¦§»].
%%
image::a.png[§,xref=«¤-one¦¤-two¦ROOT:index.adoc»]
%%
----
include::example$run.py[«¦lines=1¦tag=end»]
----
"""
_PLAIN_ASCIIDOC = r"""
----
include::run.py[«¦lines=1¦tag=end»]
----
%%
,===
include::rows.csv[«¦lines=1»]
,===
%%
See xref:../«other¦index».adoc[«¦§»].
"""
_RST = r"""
.. |yes¶| image:: a.png
   :alt: «yes¦§»
.. |no¶| image:: «b¦a».png
   «:alt: no¦:width: 9¦:target: https://example.org/a»

========= =========
Card      Works
========= =========
MI210     «|yes¶|¦|no¶|»
========= =========
%%
Get :download:`«terms.txt¦notes.txt¦the file <terms.txt>¦the file <notes.txt>¦the file <https://example.org/a>»`.
%%
+-------+-------+
| Card  | Linux |
+=======+=======+
«| MI210 | yes   |
+-------+-------+
| MI300 |       |¦| MI210 | yes   |
+-------+       |
| MI300 |       |¦| MI210 | yes   |
+-------+-------+
| MI300         |»
+-------+-------+
%%
.. list-table::« §¦»
   «:header-rows: 1¦:stub-columns: 1¦:widths: 1 3¦:class: wide¦:align: right»

   * - Card
     - §
   * - MI210
     - «yes¦no¦:download:`x <terms.txt>`»
%%
.. csv-table::
   :file: rows.csv
   «:header: A, B¦:header: A, C¦:header-rows: 1»
%%
Water is H\ «:sub:`2`¦:sup:`2`¦2¦*2*¦**2**¦``2``¦:math:`2`¦:kbd:`2`¦`2`»\ O, §.
%%
Press «:guilabel:`Save`¦:menuselection:`Save`¦**Save**¦:abbr:`GPU (chip)`¦:abbr:`GPU (card)`¦:file:`Save`¦:command:`Save`».
%%
See «:pep:`8`¦:rfc:`8`¦:pep:`the rule <8>`¦:pep:`the rule <9>`¦:issue:`the rule <8>`¦:issue:`the rule <9>`».
%%
Read «`first¶`_¦`second¶`_¦`it <first¶_>`__¦`it <second¶_>`__¦`it <¤-one_>`__¦`it <¤-two_>`__¦`One`_» §.

.. _first¶: https://example.org/«a¦c¦utilise»
.. _second¶: «https://example.org/b¦first¶_¦¤-one_»
%%
Read `this`__ «and `that`__¦`and that`__».

__ https://example.org/«a¦c»
__ https://example.org/b
%%
See «:ref:`¤-one`¦:ref:`¤-two`¦:ref:`§ <¤-one>`¦:doc:`/other`¦:doc:`§ <../other>`¦:any:`¤-one`».
%%
.. «figure¦image»:: «a¦b».png
   «:alt: §¦:width: 200¦:scale: 50¦:align: right¦:target: https://example.org/a¦:target: https://example.org/b¦:class: thumb¦:target: ¤-one_¦:target: ¤-two_»
%%
.. figure:: a.png

   «§¦A chart».
%%
.. «note::¦tip::¦warning::¦seealso::¦epigraph::¦container:: a¦container:: b¦compound::¦topic:: Aside¦admonition:: Aside¦versionadded:: 2¦deprecated:: 2»

   §.
%%
.. code-block:: «python¦ruby»
   «:linenos:¦:emphasize-lines: 1¦:emphasize-lines: 2¦:caption: §¦:lineno-start: 5¦:dedent: 0¦:substitutions:»

   a = "|¤_x|"
   utilise = «1¦2»
%%
.. highlight:: «python¦ruby¦none»

§::

   def a(): pass
%%
.. literalinclude:: run.py
   «:lines: 1¦:lines: 2¦:start-after: tag::¦:linenos:¦:language: ruby¦:diff: terms.txt¦:diff: notes.txt¦:prepend: go»
%%
.. include:: run.py
   «:literal:¦:code: python¦:code: ruby»
%%
«1. §
2. §¦3. §
4. §¦a. §
b. §¦* §
* §»
%%
First« [#a¶]_¦» second [#«a¦b»¶]_ third [#«b¦a»¶]_.

.. [#a¶] «§¦Other».
.. [#b¶] §.
%%
.. only:: «paid¦free¦not paid¦html¦latex»

   Only here, § in |«edition¦¤_x¦by-tag»|.
%%
It is |«¤_x¦¤_y»| on `§ <https://example.org/|«¤_x¦¤_y»|>`__.
%%
.. toctree::
   «:maxdepth: 1¦:caption: §¦:hidden:¦:titlesonly:¦:reversed:»

   «§ <https://example.org/a>¦§ <https://example.org/b>¦§ <genindex>¦§ <search>»
   Far <https://example.org/c>
%%
.. raw:: «html¦latex»

   <p><a href="https://example.org/«a¦b»">utilise</a></p>
%%
.. |br¶| raw:: html

   <«br¦hr»>

One «|br¶|¦» line, §.
%%
.. math:: x^«2¦3»
   «:nowrap:¦:label: ¤-m¶¦:class: a¦:class: b»
%%
§:

   A quotation.

   «-- Ann¦Ann¦-- Bob»
%%
| One line
|« ¦    »and §
%%
.. rst-class:: «lead¦small»

§.
%%
.. parsed-literal::

   run «*this*¦**this**¦this¦`this <https://example.org/a>`__» |¤_x|
%%
«Term
   §¦:Term: §¦Term : kind
   §»
%%
.. rubric:: §
   «:class: a¦:heading-level: 3¦:heading-level: 4»
%%
.. contents::« Here¦»
   «:local:¦:depth: 1¦:backlinks: none»
%%
.. py:function:: ¤_f¶(«a¦b»)
   «:async:¦:no-index:¦:module: m»

   §.
"""
_MARKDOWN = r"""
- [«x¦ »] §
- [« ¦x»] §
%%
<img src="https://example.org/«a¦b».png"«¦ width="20"¦ alt="§"¦ title="§"»>
%%
See <img src="«a¦b».png"«¦ width="20"¦ alt="§"»> «<kbd>¦<b>¦<sup>¦<a href="https://example.org/a">¦<a href="https://example.org/b">»here.
%%
<«details¦details open¦div class="a"¦div class="b"»>

§.

</div>
%%
<«iframe¦video» src="https://example.org/«a¦b»"></iframe>
%%
<table><tr><td«¦ rowspan="2"¦ colspan="2"»>§</td><td><a href="https://example.org/«a¦b»">x</a></td></tr></table>
%%
![«§¦Chart»](«a¦b».png«¦ "§"»)«¦{width=20px}¦{.thumb}»
%%
[![§](a.png)](https://example.org/«a¦b»)
%%
Get «[the file](terms.txt)¦[the file](notes.txt)¦{download}`the file <terms.txt>`¦{download}`the file <notes.txt>`¦[the file](path:notes.txt)».
%%
Write to «[us](mailto:a@example.org)¦[us](mailto:b@example.org)¦[us](ftp://example.org/a)¦[us](ftp://example.org/b)¦[us](https://example.org/utilise "§")¦<https://example.org/a>».
%%
Read [«it¦§»][«first¶¦second¶»].

[first¶]: https://example.org/«a¦c»
[second¶]: https://example.org/b«¦ "Hint"»
%%
See «[](#¤-one)¦[](#¤-two)¦[§](#¤-one)¦{ref}`¤-two`¦[](../other.adoc)¦[§](../index.rst)¦{doc}`../other`».
%%
| Card | § |
|«---¦:-:¦--:»|---|
| MI210 | «yes¦no¦![yes](a.png)¦![yes](b.png)¦» |
%%
Water is H«{sub}`2`¦{sup}`2`¦2¦*2*¦**2**¦`2`¦$2$¦~~2~~¦[2]{.big}¦[2]{.small}¦{kbd}`2`¦`2`{.big}»O, §.
%%
«1. §
2. §¦3. §
4. §¦- §
- §¦- §

- §¦{style=lower-alpha}
1. §
2. §»
%%
One line«\¦»
and §.
%%
First«[^a¶]¦» second[^«a¦b»¶] third[^«b¦a»¶].

[^a¶]: «§¦Other».
[^b¶]: §.
%%
```{«note¦tip¦warning¦epigraph»}
§.
```
%%
«¦{emphasize-lines=1}¦{lineno-start=5}¦{caption=Sample}»
```«python¦ruby¦»
utilise = «1¦2»
```
%%
```{code-block} python
«:linenos:¦:caption: §¦:substitutions:»

a = "{{ ¤_x }}"
```
%%
```{literalinclude} run.py
«:lines: 1¦:lines: 2¦:linenos:»
```
%%
```{«figure¦image»} «a¦b».png
«:alt: §¦:width: 200¦:target: https://example.org/a¦:target: https://example.org/b»
```
%%
```{only} «paid¦free¦not paid»
Only here, § in {{ «edition¦¤_x» }}.
```
%%
It is {{ «¤_x¦¤_y» }} on [§](https://example.org/{{«¤_x¦¤_y»}}).
%%
«¦{attribution="Ann"}¦{attribution="Bob"}¦{.lead}»
> §.
%%
$$
x^«2¦3»
$$«¦ (¤-m¶)»
%%
:::«¦a¦b»
§.
:::
%%
«Term
: §¦:Term: §»
%%
```{eval-rst}
Get :download:`it <«terms¦notes».txt>` or `this <https://example.org/«a¦b»>`__.
```
%%
::::{tab-set}
:::{tab-item} «Linux¦§»
«:sync: a¦:selected:¦:sync: b»
§.
:::
:::{tab-item} BSD
Nothing.
:::
::::
%%
:::{card} §
:link: https://example.org/«a¦b»
§.
:::
"""


def _pieces(*texts):
    return [piece.strip("\n") for text in texts for piece in text.split("\n%%\n")]


PIECES = {
    "adoc": _pieces(_ASCIIDOC, _PLAIN_ASCIIDOC),
    "antora": _pieces(_ASCIIDOC, _ANTORA),
    "rst": _pieces(_RST),
    "md": _pieces(_MARKDOWN),
}
