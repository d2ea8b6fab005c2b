"""A place in a run of lines."""

from docweir.formats.asciidoc.lines import BLANK, Line


class Cursor:
    """Lines before `index` have been read. They stay, so stepping back is always possible."""

    __slots__ = ("index", "lines", "literal")

    def __init__(self, lines: list[Line]) -> None:
        self.lines = lines
        self.index = 0
        self.literal = False  # While set, directives are ordinary lines, as in a comment block.

    def peek(self) -> Line | None:
        """Return the next line, or None at the end."""
        return self.lines[self.index] if self.index < len(self.lines) else self.fetch()

    def fetch(self) -> Line | None:
        """Add to `lines`, which have all been read, and return the first new one."""
        return None

    def peek_second(self) -> Line | None:
        self.index += 1
        line = self.peek()
        self.index -= 1
        return line

    def skip_blank(self) -> Line | None:
        """Go to the next line that is not blank, and return it."""
        lines = self.lines
        while self.index < len(lines) or self.fetch():
            if (line := lines[self.index]).kind != BLANK:
                return line
            self.index += 1
        return None

    def read_until(self, closer: str) -> tuple[list[Line], Line | None]:
        """Read the lines before `closer`, and that line if there is one. It counts as read."""
        lines, start = self.lines, self.index
        while self.peek() is not None:
            for index in range(self.index, len(lines)):
                if lines[index].string == closer:
                    self.index = index + 1
                    return lines[start:index], lines[index]
            self.index = len(lines)
        return lines[start:], None
