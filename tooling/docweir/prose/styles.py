"""The loaded styles, as lint uses them."""

import hashlib
import shutil
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from docweir.errors import DocweirError
from docweir.model import Problem, Prose, RuleInfo
from docweir.prose.detached import Match, detach
from docweir.prose.rulefile import RuleFile
from docweir.prose.vocabulary import Vocabulary
from docweir.source import SourceFile

if TYPE_CHECKING:
    from docweir.prose.engine import Engine
    from docweir.prose.vale_setup import Setup


class Styles:
    """The enabled rules in Vale's format. Their problems get a severity from the settings."""

    def __init__(
        self,
        rules: dict[str, RuleInfo],
        enabled: Sequence[RuleFile],
        vocabulary: Vocabulary,
        root: Path,
        folders: Sequence[Path],
    ) -> None:
        self.rules = rules
        self._enabled = enabled
        self._for_vale = [rule for rule in enabled if not rule.built_in]
        self._limits = {rule.name: rule.keys.limit for rule in enabled if rule.keys.limit > 0}
        self._keys = {rule.name: rule.keys for rule in enabled}
        self._vocabulary = vocabulary
        self._root = root
        self._folders = folders
        self.vale_rules = [rule.name for rule in self._for_vale]
        self.spelling_rules = [rule.name for rule in enabled if rule.keys.extends == "spelling"]
        self.needs_vale = bool(self._for_vale)

    @cached_property
    def digest(self) -> str:
        """Return a hash that changes whenever the results could."""
        facts: list[object] = [(r.name, r.text, r.is_from_a_package) for r in self._enabled]
        facts.append(self._vocabulary)
        if self.needs_vale:
            facts += self._vale.fingerprint()
        return hashlib.blake2b(repr(facts).encode(), digest_size=16).hexdigest()

    def check(self, prose: Sequence[Prose]) -> list[Problem]:
        """Run the `existence` and `substitution` rules on one page."""
        return self._limited(self._engine.check(prose))

    def check_raw(self, file: SourceFile) -> list[Problem]:
        """Run those of them that have the scope `raw` on a whole file."""
        return self._limited(self._engine.check_raw(file))

    def for_vale(self, page: Sequence[Prose]) -> list[Prose]:
        """Detach a page's prose for `ask_vale`. It is empty if no rule needs Vale."""
        by_format = any(rule.scope.by_format for rule in self._for_vale)
        return [detach(prose, keeps_file=by_format) for prose in page] if self.needs_vale else []

    def placed(self, matches: Iterable[Match], page: Sequence[Prose]) -> list[Problem]:
        """Turn what `ask_vale` found in a page into problems. `page` is its prose, not detached."""
        placed = ((own, page[own.block].text.span(own.start, own.end)) for own in matches)
        return self._limited(Problem(own.rule, span, own.message) for own, span in placed if span)

    def ask_vale(
        self,
        pages: Sequence[Sequence[Prose]],
        files: Sequence[SourceFile],
        answers: dict[bytes, bytes],
    ) -> tuple[list[list[Match]], list[list[Problem]]]:
        """Run the rules that need Vale on each page's detached prose, and on each whole file.

        `answers` remembers what Vale said of each text, for as long as `digest` stays the same.
        """
        if not self.needs_vale:
            return [[] for _ in pages], [[] for _ in files]
        self.require_vale()
        from docweir.prose.vale import check

        by_page, by_file = check(self._vale, pages, files, answers)
        return by_page, list(map(self._limited, by_file))

    def is_limited(self, rule: str) -> bool:
        """Return whether the rule reports only the first few of its findings in a file."""
        return rule in self._limits

    def may_fix(self, rule: str) -> bool:
        """Return whether a rule may offer fixes, which any may that is not a style's."""
        keys = self._keys.get(rule)
        return not keys or keys.extends != "existence" or keys.action.name == "replace"

    def require_vale(self) -> None:
        """Stop if a rule needs Vale and it is not on PATH."""
        if self.needs_vale and not shutil.which("vale"):
            lines = "".join(f'\n  "{rule.name}" = "off"' for rule in self._for_vale)
            raise DocweirError(
                "Some rules need Vale, and there is no 'vale' on PATH. Install it, for example "
                "with 'micromamba install -c conda-forge vale' (https://vale.sh/docs/install has "
                f"other ways), or turn the rules off in the settings:\n  [rules]{lines}"
            )

    @cached_property
    def _engine(self) -> "Engine":
        from docweir.prose.engine import Engine

        return Engine(self._enabled, self._vocabulary)

    @cached_property
    def _vale(self) -> "Setup":
        from docweir.prose.vale_setup import Setup

        rules = {rule.name: rule for rule in self._for_vale}
        return Setup(rules, self._vocabulary, self._root, self._folders)

    def _limited(self, problems: Iterable[Problem]) -> list[Problem]:
        """Apply each rule's `limit`, which counts by source file."""
        if not self._limits:
            return list(problems)
        counts: Counter[tuple[str, str]] = Counter()
        kept = []
        for problem in problems:
            key = (problem.rule, problem.span.path)
            counts[key] += 1
            if counts[key] <= self._limits.get(problem.rule, counts[key]):
                kept.append(problem)
        return kept
