"""import-linter finds circles between siblings, but none through a package's `__init__.py`."""

from graphlib import TopologicalSorter

import grimp


def test_no_module_imports_itself_by_any_route():
    graph = grimp.build_graph("docweir", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    order = list(TopologicalSorter(imports).static_order())  # A `CycleError` names the circle.
    assert order.index("docweir.errors") < order.index("docweir.cli")
