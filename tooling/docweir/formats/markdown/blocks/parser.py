"""The blocks of some Markdown, before any variant is chosen."""

import re
from collections.abc import Iterator

from docutils.nodes import fully_normalize_name
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode as Node

from docweir import limits
from docweir.formats.markdown import dialect
from docweir.formats.markdown.blocks import slips
from docweir.formats.markdown.blocks.directives import FencedDirective
from docweir.formats.markdown.blocks.lines import SourceLines
from docweir.formats.markdown.tree import (
    EVAL_RST,
    Heading,
    Html,
    HtmlComment,
    LinkDefinition,
    Substitution,
)
from docweir.formats.rst.blocks import body as rst_body
from docweir.formats.rst_myst import tree
from docweir.formats.rst_myst.directives import conditions
from docweir.formats.rst_myst.directives.glossary import glossary
from docweir.formats.rst_myst.lines import Lines
from docweir.formats.rst_myst.specs import UNKNOWN, kind_of
from docweir.formats.rst_myst.tree import where
from docweir.model import Detail
from docweir.model.myst import MystConf
from docweir.source import Text

Blocks = Iterator[tree.Block | None]  # None where a check has found no slip.

_COMMENTS = re.compile(r"(?:\s*+<!--.*?-->)++\s*", re.DOTALL)
_STATES: dict[bool | None, str] = {True: "checked", False: "unchecked"}
_OF_CHECKLISTS = ("class", "contains-task-list")
_INFO = re.compile(r"\s*(\S*)\s*")


def parse(text: Text, conf: MystConf) -> list[tree.Block]:
    return _Parser(text, conf, 0).run()


class _Parser:
    def __init__(self, text: Text, conf: MystConf, depth: int) -> None:
        if depth > limits.NESTING:
            raise limits.exceeded(where(text), "levels of nesting", limits.NESTING)
        self.lines = SourceLines(text)
        self.conf = conf
        self.depth = depth
        self._fences = slips.Fences()

    def run(self) -> list[tree.Block]:
        markdown, text = dialect.parser(self.conf), self.lines.text
        tokens = markdown.parse(text.string + "\n")
        deepest = markdown.options["maxNesting"]
        # markdown-it drops, in silence, whatever lies deeper.
        if any(token.level >= deepest - 1 and _holds_blocks(token) for token in tokens):
            raise limits.exceeded(where(text), "levels of nesting in Markdown", deepest - 1)
        return self._children(Node(tokens))

    def _nested(self, text: Text) -> list[tree.Block]:
        return _Parser(text, self.conf, self.depth + 1).run()

    def _children(self, parent: Node) -> list[tree.Block]:
        blocks: list[tree.Block] = []
        waiting: list[tree.RuleComment] = []
        for node in parent.children:
            if (name := node.attrs.get("id")) and node.map:
                at = self.lines.part(max(node.map[0] - 1, 0)).strip()
                blocks.append(tree.Target(at, fully_normalize_name(str(name)), None))
            if node.attrs and node.map and (details := _details(node)):
                blocks.append(tree.Attributes(self.lines.part(node.map[0]).strip(), details))
            new = list(filter(None, self._blocks(node)))
            shown = any(
                type(block) not in (tree.Block, tree.RuleComment, tree.Target, HtmlComment)
                for block in new
            )
            if waiting and shown and node.map:
                for rule_comment in waiting:
                    rule_comment.next_block = self._whole(node).span()
                waiting.clear()
            waiting += [block for block in new if type(block) is tree.RuleComment]
            blocks += new
        return blocks

    def _blocks(self, node: Node) -> Blocks:
        """Yield a node's blocks. Front matter, a cell break and an alert's title have none."""
        match node.type:
            case "paragraph":
                yield from slips.paragraph(self._paragraph(node), self.conf)
            case "heading":
                yield from self._heading(node)
            case "bullet_list":
                yield tree.Group(self._items(node), "bullets", node.markup)
            case "ordered_list":
                yield tree.Group(self._items(node), "numbers", "arabic")
            case "dl" | "field_list":
                yield from self._definitions(node)
            case "blockquote":
                # A directive, because in Markdown no indentation makes a quotation by accident.
                yield self._like("epigraph", node, self._children(node))
            case "alert":
                yield self._like(node.info.lower(), node, self._children(node))
            case "table":
                yield from self._table(node)
            case "code_block":
                code = self._content(node)
                yield from (slips.in_indented_code(code), tree.Sample(code))
            case "fence" | "colon_fence":
                yield from self._fence(node)
            case "html_block":
                yield from _html(self._content(node))
            case "myst_line_comment":
                yield from self._comment(node)
            case "myst_target":
                yield tree.Target(self._from(node, "("), fully_normalize_name(node.content), None)
            case "definition":
                meta = node.meta
                yield LinkDefinition(self._from(node, "["), meta["id"], meta["url"], meta["title"])
            case "footnote_reference":
                yield tree.Note(self._children(node), self._from(node, "[^"), node.meta["label"])
            case "substitution_block":
                yield Substitution(self._from(node, node.markup[0] * 2))
            case "math_block" | "math_block_label" | "amsmath":
                yield from self._math(node)
            case "hr":
                yield tree.Transition(self._from(node, node.markup[0]))

    def _from(self, node: Node, marker: str) -> Text:
        """Return a node's first line from its marker on."""
        return self.lines.find(_row(node), marker)

    def _content(self, node: Node) -> Text:
        return self.lines.content(_row(node), node.content.removesuffix("\n"))

    def _whole(self, node: Node) -> Text:
        assert node.map
        return self.lines.rows(node.map[0], min(node.map[1], len(self.lines.data))).strip()

    def _inline(self, node: Node) -> Text:
        return self.lines.content(_row(node), node.children[0].content)

    def _paragraph(self, node: Node) -> Text:
        # Counted from the end, because a task's box may have been all of the first line.
        content = node.children[0].content
        return self.lines.content(_row(node, -1) - content.count("\n"), content)

    def _heading(self, node: Node) -> Blocks:
        row, title = _row(node), node.children[0].content
        if node.markup[0] == "#":
            at, text = self.lines.find(row, "#"), self.lines.after(row, node.markup, title)
        else:
            at = text = self._inline(node)
            yield slips.in_underlined_heading(text, node.markup)
        yield Heading(at, text, int(node.tag[1]))

    def _items(self, node: Node) -> list[tree.Block]:
        return [
            tree.Item(
                self._children(item),
                self._from(item, item.info + item.markup),
                _STATES.get(item.meta.get("checked"), ""),
            )
            for item in node.children
        ]

    def _definitions(self, node: Node) -> Blocks:
        parts: list[tree.Block] = []
        for child in node.children:
            if child.type == "dt":
                parts.append(tree.Term(self._inline(child)))
            elif child.type == "fieldlist_name":
                name = self.lines.after(_row(child), ":", child.children[0].content)
                parts.append(tree.Term(name))
            else:
                parts.append(tree.Parent(self._children(child)))
        for term in parts if "glossary" in str(node.attrs.get("class", "")).split() else ():
            if isinstance(term, tree.Term):
                term.in_glossary = True
        yield tree.Group(parts, "definitions" if node.type == "dl" else "fields")

    def _like(self, name: str, node: Node, children: list[tree.Block]) -> tree.Directive:
        """Return the directive that does what this piece of Markdown does."""
        at = self._from(node, node.markup)
        return tree.Directive(children, at, name, kind_of(name), None, {})

    def _table(self, node: Node) -> Blocks:
        rows = [row for part in node.children for row in part.children]
        columns = len(rows[0].children)
        if columns * len(rows) > limits.TABLE_CELLS:
            raise limits.exceeded(where(self.lines.text), "cells in one table", limits.TABLE_CELLS)
        cells: list[tree.Block] = []
        styles = [str(cell.attrs.get("style", "")).partition(":")[2] for cell in rows[0].children]
        details = [(Detail("align", style),) if style else () for style in styles]
        for number, row in enumerate(rows):
            texts = self.lines.cells(_row(row), row.children[0].children[0].content)
            yield slips.in_row(self.lines.part(_row(row)).strip(), texts, columns)
            for column in range(columns):
                own = [tree.Paragraph(text) for text in texts[column : column + 1] if text.string]
                cells.append(tree.Cell(list(own), number == 0, number, column, details[column]))
        yield tree.Table(cells)

    def _fence(self, node: Node) -> Blocks:
        assert node.map
        row, lines = node.map[0], self.lines
        at = lines.find(row, node.markup)
        count = min(node.content.count("\n"), len(lines.data) - row - 1)
        content = at.slice(0, 0)
        if count:
            content = lines.content(row + 1, "\n".join(node.content.split("\n")[:count]))
        is_closed = node.map[1] - row - 1 > node.content.count("\n")
        yield self._fences.slip(at, node.markup, content, is_closed)
        info = _INFO.match(at.string, len(node.markup))
        assert info
        word, rest = info[1], at.slice(info.end())
        if word[:1] + word[-1:] == "{}" and dialect.has_directives(self.conf):
            yield from self._directive(node, at, word[1:-1], rest, content)
        elif word in self.conf.fence_as_directive and node.type == "fence":
            yield from self._directive(node, at, word, rest, content)
        else:
            yield slips.in_info(at, word, rest.string, node.type == "fence")
            if node.type == "colon_fence":
                block = self._like("container", node, self._nested(content))
                yield from [tree.Attributes(at, (Detail("class", word),))] if word else ()
                yield block
            else:
                block = self._like("code-block", node, [])
                block.argument, block.body = at.slice(*info.span(1)) if word else None, content
                yield block

    def _directive(
        self, node: Node, at: Text, name: str, first_line: Text, content: Text
    ) -> Blocks:
        if name == EVAL_RST:
            yield tree.Directive(rst_body.parse(content), at, name, UNKNOWN, None, {})
            return
        split = FencedDirective(at, name, first_line, content)
        is_shown = split.check()
        yield from split.faults
        block, body, kind = split.block, split.body, split.block.kind
        if kind.family in ("only", "include"):
            whole = self._whole(node)
            block.extent = whole.span(whole.string.find(node.markup))
        if kind.family == "only":
            advice = "Put that text between the fences."
            yield conditions.read_condition(block, body is not None, advice)
        if body and kind.body in ("blocks", "sections", "unknown"):
            block.children = self._nested(body)
        elif body and kind.family == "glossary":
            terms = glossary(Lines.of(body), lambda lines: self._nested(lines.text()))
            block.children = [tree.Group(terms, "definitions")]
        if kind.body not in ("blocks", "sections", "none"):
            block.body = body
        if is_shown:
            yield block

    def _comment(self, node: Node) -> Blocks:
        for row, line in enumerate(node.content.split("\n"), _row(node)):
            if tree.SWITCH.match(line.strip()) and (span := self.lines.find(row, "%").span()):
                yield tree.RuleComment(span, line.strip())
            else:
                yield tree.Block()

    def _math(self, node: Node) -> Blocks:
        block = self._like("math", node, [])
        block.body = self._whole(node)
        if node.type == "math_block_label":
            label = self.lines.after(_row(node, -1), "(", node.info)
            block.options["label"] = tree.Option(label, label)
        yield block


def _html(html: Text) -> Blocks:
    yield from tree.rule_comments(html)
    if not _COMMENTS.fullmatch(html.string):
        yield Html(html)
    elif not tree.HTML_SWITCH.fullmatch(html.string.strip()):
        yield HtmlComment(html)


def _row(node: Node, last: int = 0) -> int:
    assert node.map
    return node.map[1] - 1 if last else node.map[0]


def _details(node: Node) -> tuple[Detail, ...]:
    pairs = sorted(node.attrs.items())
    own = (pair for pair in pairs if pair[0] not in ("id", "start") and pair != _OF_CHECKLISTS)
    return tuple(Detail(name, str(value)) for name, value in own)


def _holds_blocks(token: Token) -> bool:
    return token.type in ("list_item_open", "blockquote_open", "dd_open")
