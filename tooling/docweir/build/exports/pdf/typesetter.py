"""Running Typst. It sees one folder, which holds the template and copies of the images."""

import re
import shutil
from collections.abc import Collection, Sequence
from pathlib import Path

import typst

from docweir.build.exports.pdf.syntax import Code, array, string

_TEXT_FONT = "Libertinus Serif"  # It comes with Typst, as does the font of code.
# Chinese, Japanese and Korean share characters, but not their shapes.
_REGIONAL_FONTS = {"ja": "JP", "ko": "KR", "zh": "SC", "zh_CN": "SC", "zh_TW": "TC"}
_PICTURE = re.compile(r"file[0-9a-f]{16}\.[a-z]+")
_PROBE = "#set document(date: datetime(year: 2000, month: 1, day: 1))\n#set text(font: {})\n{}"


class Typesetter:
    def __init__(
        self, folder: Path, wanted: Sequence[str], font_paths: Sequence[Path], language: str
    ) -> None:
        self.folder = folder
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(Path(__file__).with_name("template.typ"), folder / "template.typ")
        self._fonts = typst.Fonts(font_paths=list(font_paths))
        known = {family.lower() for family in self._fonts.families()}
        self.unknown_fonts = [name for name in wanted if name.lower() not in known]
        region = _REGIONAL_FONTS.get(language)
        regional = [f"Noto {kind} CJK {region}" for kind in ("Serif", "Sans") if region]
        families = [f for f in (*wanted, _TEXT_FONT, *regional) if f.lower() in known]
        self.text_fonts = array(map(string, families))

    def typeset(self, body: Code, pictures: Collection[str]) -> tuple[bytes, dict[str, str]]:
        """Return the PDF, and its pictures' faults. An unreadable one gives way to its text."""
        unread: dict[str, str] = {}
        try:
            pdf, warnings = self._compile(_source(body, pictures, unread))
        except typst.TypstError:
            if not (unread := self._faults(pictures, errors=True)):
                raise
            pdf, warnings = self._compile(_source(body, pictures, unread))
        if any("image" in warning.message for warning in warnings):
            return pdf, self._faults(pictures, errors=False) | unread
        return pdf, unread

    def _faults(self, pictures: Collection[str], *, errors: bool) -> dict[str, str]:
        faults = {}
        for name in pictures:
            try:
                _, warnings = self._compile(f"#image({string(name)})")
            except typst.TypstError as error:
                faults[name] = f"cannot read this image: {_PICTURE.sub('it', error.message)}"
            else:
                if warnings and not errors:
                    faults[name] = f"may show only a part of this image: {warnings[0].message}"
        return faults

    def missing(self, characters: Collection[str]) -> list[str]:
        """Return the characters that no font has. Typst names them only for PDF/A."""
        ordered = sorted(characters)
        lines = "".join(f"#{string(character)}#parbreak()\n" for character in ordered)
        try:
            self._compile(_PROBE.format(self.text_fonts, lines), standards=["a-2b"])
        except typst.TypstError as error:
            pattern = r"could not be displayed.*\n.*\.typ:([0-9]+):"
            first = _PROBE.count("\n") + 1
            return [ordered[int(line) - first] for line in re.findall(pattern, error.diagnostic)]
        return []

    def _compile(
        self, source: str, standards: "typst.PDFStandards" = None
    ) -> tuple[bytes, list[typst.TypstWarning]]:
        compiler = typst.Compiler(source.encode(), root=self.folder, font_paths=self._fonts)
        pdf, warnings = compiler.compile_with_warnings(format="pdf", pdf_standards=standards or [])
        assert isinstance(pdf, bytes)
        return pdf, warnings


def _source(body: Code, pictures: Collection[str], unread: Collection[str]) -> str:
    files = "".join(
        f"{string(name)}:{'none' if name in unread else f'image.with({string(name)})'},\n"
        for name in pictures
    )
    return f'#import "template.typ": *\n#let files=(:\n{files})\n#{body}'
