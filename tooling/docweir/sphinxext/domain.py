"""The base of docweir's Sphinx domains."""

from collections.abc import Set
from typing import Any, Self

from sphinx.domains import Domain
from sphinx.environment import BuildEnvironment


class PageDomain(Domain):
    """A domain whose `initial_data` is tables by page."""

    _derived: Any = None  # Worked out from all pages, and dropped when one changes.

    @classmethod
    def of(cls, env: BuildEnvironment) -> Self:
        domain = env.get_domain(cls.name)
        assert isinstance(domain, cls)
        return domain

    def clear_doc(self, docname: str) -> None:
        self._derived = None
        for table in self.initial_data:
            self.data[table].pop(docname, None)

    def merge_domaindata(self, docnames: Set[str], otherdata: dict[str, Any]) -> None:
        self._derived = None
        for table in self.initial_data:
            self.data[table].update(row for row in otherdata[table].items() if row[0] in docnames)

    def resolve_any_xref(self, *arguments: Any, **options: Any) -> list[Any]:
        return []
