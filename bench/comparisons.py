"""Each piece of work, done by docweir and by its peer."""

import shutil
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import count
from pathlib import Path

from bench import copies
from bench.timing import Cost, Row, in_turns, median, output, run
from docweir.build import LiveSite

_ONE_RULE = "extends: existence\nmessage: \"Avoid '%s'.\"\nlevel: error\ntokens:\n  - utilize\n"
_GROWTH = 10
_MORE_VARIANTS = 4
_edits = count()


@dataclass
class Comparisons:
    folder: Path  # A scratch copy of the project.
    scratch: Path
    runs: int

    def __post_init__(self) -> None:
        self.project = copies.open_project(self.folder)
        self.variant = next(iter(self.project.settings.variants.values()))

    def cold_lint(self) -> Iterator[Row]:
        vale = partial(run, self._markdown, *self.vale_with_one_rule(), ".")
        costs = in_turns(partial(_cold_lint, self.folder), vale, self.runs)
        yield Row("Cold lint", "Vale, one rule, on one variant as Markdown", *costs)

    def against_release(self, ref: str) -> Iterator[Row]:
        released = copies.released_command(ref, self.scratch / "released")
        same = copies.copy(self.folder, self.scratch / "same-rules")
        copies.switch_off(same, _rules(same, ["docweir"]) - _rules(same, released))
        theirs = partial(_cold_lint, self.folder, program=released)
        costs = in_turns(partial(_cold_lint, same), theirs, self.runs)
        yield Row("Cold lint", f"docweir at {ref}, the same rules", *costs)

    def cached_answer(self, ref: str) -> Iterator[Row]:
        """Time a lint that has the agent's answer, with and without the rest of the cache."""
        released = copies.released_command(ref, self.scratch / "before-agent")
        same = copies.copy(self.folder, self.scratch / "answered")
        copies.switch_off(same, _rules(same, ["docweir"]) - _rules(same, released))
        ours = partial(run, same, "docweir", "lint")
        ours()

        def with_only_the_answer() -> Cost:
            (same / ".docweir-cache" / "lint").unlink()
            return ours()

        peer = f"docweir at {ref}, the same rules"
        cold = partial(_cold_lint, self.folder, program=released)
        costs = in_turns(with_only_the_answer, cold, self.runs)
        yield Row("Cold lint with the answer of Sphinx cached", peer, *costs)
        warm = partial(run, self.folder, *released, "lint")
        yield Row("Warm lint", peer, *in_turns(ours, warm, self.runs))

    def json_lint(self) -> Iterator[Row]:
        text = partial(_cold_lint, self.folder)
        costs = in_turns(partial(text, "--format=json"), text, self.runs)
        yield Row("Cold lint as JSON, with its fixes proven", "the text report", *costs)

    def style_lint(self, style: Path) -> Iterator[Row]:
        patterns = self.scratch / "patterns" / style.name
        rules = copies.pattern_rules(style, patterns)
        styled = copies.copy(self.folder, self.scratch / "styled")
        copies.add_style(styled, patterns)
        vale = partial(run, self._markdown, *self._vale(patterns), ".")
        costs = in_turns(partial(_cold_lint, styled, "--format=json"), vale, self.runs)
        work = f"Cold lint as JSON, with {rules} pattern rules of {style.name}"
        yield Row(work, "Vale, those rules, on one variant as Markdown", *costs)

    @cached_property
    def _markdown(self) -> Path:
        return copies.prose_as_markdown(self.project, self.scratch / "markdown")

    def many_variants(self) -> Iterator[Row]:
        few = partial(_cold_lint, self.folder)
        for is_used, what in ((False, "that no book uses"), (True, "that every book uses")):
            target = self.scratch / f"variants-{is_used}"
            more = copies.with_more_variants(self.folder, target, _MORE_VARIANTS, is_used=is_used)
            work = f"Cold lint in {_MORE_VARIANTS} times the variants, with an attribute {what}"
            costs = in_turns(partial(_cold_lint, more), few, self.runs)
            yield Row(work, "docweir, in its own variants", *costs)

    def growth(self) -> Iterator[Row]:
        larger = copies.multiplied(self.folder, self.scratch / "larger", _GROWTH)
        work = f"Cold lint at {_GROWTH} times the size"
        yield Row(work, "docweir, at the real size", self._lint(larger), self._lint(self.folder))

    def asciidoc_build(self) -> Iterator[Row]:
        theirs = self._convert_books("asciidoctor")
        cold = self._build()
        yield Row("Cold build of one variant", "Asciidoctor, one process", cold, theirs)
        if any(variant.forbid for variant in self.project.settings.variants.values()):
            yield self._gate()
        yield Row("Rebuild after one edit", "the cold build", self._rebuild(), cold)
        if not self.project.settings.split_level:
            split = Comparisons(
                copies.copy(self.folder, self.scratch / "split"), self.scratch, self.runs
            )
            settings = split.folder / "docweir.toml"
            settings.write_text(f"split-level = 2\n{settings.read_text('utf-8')}", "utf-8")
            yield Row("Cold build with split-level = 2", "the cold build", split._build(), cold)

    def _gate(self) -> Row:
        unguarded = copies.without_forbid(self.folder, self.scratch / "unguarded")
        command = ("docweir", "build", "--no-lint", "--out", self.scratch / "site")
        guarded, plain = (partial(run, folder, *command) for folder in (self.folder, unguarded))
        costs = in_turns(guarded, plain, self.runs)
        return Row("Cold build of all variants, with the gate", "the same without `forbid`", *costs)

    def pdf(self) -> Iterator[Row]:
        if not shutil.which("asciidoctor-pdf"):
            raise SystemExit("asciidoctor-pdf is not on PATH; Debian has ruby-asciidoctor-pdf")
        theirs = self._convert_books("asciidoctor-pdf", "-atoc", "-asource-highlighter=rouge")
        yield Row("PDFs of one variant", "asciidoctor-pdf, one process", self._build("pdf"), theirs)

    def _convert_books(self, *program: str) -> Cost:
        values = self.variant.attributes.items()
        flags = [f"-a{name}={value.string}" if value else f"-a{name}!" for name, value in values]
        command = (*program, "-q", "-askip-front-matter", *flags, f"-D{self.scratch}/converted")
        return median(lambda: run(self.folder, *command, *self.project.books), self.runs)

    def rst_build(self) -> Iterator[Row]:
        out = self.scratch / "sphinx"
        conf = Path(self.project.conf_path or "conf.py").parent

        def sphinx() -> Cost:
            shutil.rmtree(out, ignore_errors=True)
            options = ("-q", "-c", conf, "-D", "html_theme=furo")
            return run(self.folder, "sphinx-build", *options, self.project.settings.source, out)

        yield Row("Cold build", "plain Sphinx, Furo", self._build(), median(sphinx, self.runs))

    def _lint(self, folder: Path) -> Cost:
        return median(partial(_cold_lint, folder), self.runs)

    def _build(self, format: str = "html") -> Cost:
        out = self.scratch / "site"
        options = ("--no-lint", "--format", format, "--variant", self.variant.name, "--out", out)
        return median(lambda: run(self.folder, "docweir", "build", *options), self.runs)

    def _rebuild(self) -> Cost:
        file = self._typical_file()
        with LiveSite(self.variant.name) as site:

            def edit_and_rebuild() -> Cost:
                edit(file)
                start = time.perf_counter()
                if failure := site.rebuild(self.project.settings).failure:
                    raise SystemExit(failure)
                return Cost(time.perf_counter() - start)

            edit_and_rebuild()
            return median(edit_and_rebuild, self.runs)

    def _typical_file(self) -> Path:
        """Return the middle include of the page whose number of includes is the median."""
        pages = self.project.pages(self.variant)
        parts = [
            [p.path, *(i.path for i in self.project.read(p, self.variant).inclusions)]
            for p in pages
        ]
        typical = sorted(parts, key=len)[len(parts) // 2]
        return self.folder / typical[len(typical) // 2]

    def vale_with_one_rule(self) -> tuple[str, ...]:
        style = self.scratch / "one-rule" / "One"
        style.mkdir(parents=True, exist_ok=True)
        (style / "Rule.yml").write_text(_ONE_RULE)
        return self._vale(style)

    def _vale(self, style: Path) -> tuple[str, ...]:
        ini = style.parent / "vale.ini"
        ini.write_text(
            f"StylesPath = .\nMinAlertLevel = suggestion\n[*]\nBasedOnStyles = {style.name}\n"
        )
        return "vale", "--no-global", "--output=line", f"--config={ini}"


def _cold_lint(folder: Path, *options: str, program: Sequence[str] = ("docweir",)) -> Cost:
    shutil.rmtree(folder / ".docweir-cache", ignore_errors=True)
    return run(folder, *program, "lint", *options)


def _rules(folder: Path, program: Sequence[str]) -> set[str]:
    """Return the names of the rules that a version of docweir has."""
    return {line.split()[0] for line in output(folder, *program, "rules").splitlines()}


def edit(file: Path) -> None:
    with file.open("a", encoding="utf-8") as stream:
        stream.write(f"\n\nThis is edit number {next(_edits)}.\n")
