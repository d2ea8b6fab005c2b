"""Setting up the project's Sphinx application, without the network and outside the project."""

from __future__ import annotations

import io
import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any

import sphinx.config
from sphinx.application import Sphinx
from sphinx.errors import ThemeError
from sphinx.util.docutils import docutils_namespace, patch_docutils

from .conf import Tags, run_conf

_STARTING = ("config-inited", "builder-inited")
_NETWORK = ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname", "socket.sendto")
_offline: list[bool] = []


class Application(Sphinx):
    """Sphinx, which goes on without an extension or a theme that is missing or fails to start."""

    def __init__(self, request: dict[str, Any], tags: Tags, warnings: IO[str]) -> None:
        self.missing: list[str] = []  # Extensions and themes that are not installed.
        self.failures: dict[str, str] = {}  # The cause, by extension.
        self.remote_inventories: list[str] = []  # The names of those that were not fetched.
        self.asked_for: set[str] = set()  # Every extension, whether or not it could be set up.
        self.before_builder: tuple[set[str], dict[str, Any]] = set(), {}  # The tags and settings.
        self._variant = request.get("variant", "")
        self._depth = 0
        folder = tempfile.mkdtemp(dir=request["scratch"])
        super().__init__(
            request["source"],
            os.path.dirname(request["conf"]),
            os.path.join(folder, "html"),
            os.path.join(folder, "doctrees"),
            "html",
            status=None,
            warning=warnings,
            freshenv=True,
            tags=list(tags),
        )

    def setup_extension(self, extname: str) -> None:
        if extname.partition(".")[0] == "docweir":
            return
        self.asked_for.add(extname)
        self._depth += 1
        try:
            super().setup_extension(extname)
        except (Exception, SystemExit) as error:
            if self._depth > 1:  # The extension that asked for it may do without.
                raise
            self._note(extname, error)
        finally:
            self._depth -= 1

    def preload_builder(self, name: str) -> None:
        # The last step before conf.py's `setup` and the first events.
        super().preload_builder(name)
        self.add_config_value("docweir_variant", self._variant, "")
        if "plot_gallery" in self.config:  # Sphinx-Gallery would run every example.
            self.config.plot_gallery = "False"
        if callable(self.config.setup):
            self.config.setup = self._guarded("conf.py", self.config.setup)
        emit = self.events.emit

        def emit_guarded(event: str, *arguments: Any, **options: Any) -> list[Any]:
            if event not in _STARTING:
                return emit(event, *arguments, **options)
            return self.emit_to_each(event, *arguments)

        self.events.emit = emit_guarded  # type: ignore[method-assign,assignment]

    def create_builder(self, name: str) -> Any:
        self.before_builder = set(self.tags), self.settings()
        return super().create_builder(name)

    def settings(self) -> dict[str, Any]:
        """Return the value of each setting that Sphinx or an extension has."""
        values = {}
        for name in list(self.config.values):
            with suppress(Exception):  # A default may be worked out from others.
                values[name] = self.config[name]
        return values

    def listeners_of(self, event: str) -> list[str]:
        """Return the extensions, other than Sphinx's own, that listen to an event."""
        modules = (_module_of(listener.handler) for listener in self.events.listeners[event])
        return [module for module in modules if not module.startswith("sphinx.")]

    def emit_to_each(self, event: str, *arguments: Any) -> list[Any]:
        """Emit an event, and note the listeners that fail instead of stopping at the first."""
        results = []
        for listener in sorted(self.events.listeners[event], key=lambda each: each.priority):
            module = _module_of(listener.handler)
            if event == "builder-inited" and module.startswith("sphinx.ext.intersphinx"):
                self._drop_remote_inventories()
            results.append(self._guarded(module, listener.handler)(self, *arguments))
        return results

    def _init_builder(self) -> None:
        from sphinx.theming import HTMLThemeFactory

        theme = self.config.html_theme
        try:
            HTMLThemeFactory.create(_theme_factory(self), theme)
        except Exception as error:
            if isinstance(error, ThemeError):
                self.missing.append(theme)
            else:
                self._note(theme, error)
            self.config.html_theme, self.config.html_theme_options = "basic", {}
        super()._init_builder()

    def _drop_remote_inventories(self) -> None:
        mapping = self.config.intersphinx_mapping
        for key, (name, (address, places)) in list(mapping.items()):
            files = [place or f"{address}/objects.inv" for place in places]
            local = [file for file in files if "://" not in file]
            found = [file for file in local if os.path.isfile(os.path.join(self.srcdir, file))]
            # The build takes the first that it can get.
            if not found or found[0] != files[0]:
                self.remote_inventories.append(name or key)
            mapping[key] = name, (address, tuple(found))
            if not found:  # Sphinx refuses an entry without a place, and then loads none.
                del mapping[key]

    def _guarded(self, name: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any) -> Any:
            try:
                return function(*arguments)
            except (Exception, SystemExit) as error:
                self._note(name, error)

        return call

    def _note(self, name: str, error: BaseException) -> None:
        cause = getattr(error, "orig_exc", None) or error
        absent = cause.name if isinstance(cause, ModuleNotFoundError) else None
        if absent and f"{name}.".startswith(f"{absent}."):
            self.missing.append(name)
        else:
            self.failures.setdefault(name, f"{type(cause).__name__}: {cause}")


def _module_of(function: object) -> str:
    module = getattr(getattr(function, "func", function), "__module__", None)
    return "conf.py" if module in (None, "builtins") else str(module)


def _theme_factory(app: Sphinx) -> Any:
    from sphinx.theming import HTMLThemeFactory

    factory: Any = HTMLThemeFactory
    if sphinx.version_info < (9,):
        return factory(app)
    return factory(confdir=app.confdir, app=app, config=app.config, registry=app.registry)


@contextmanager
def application(
    request: dict[str, Any],
    tags: Tags,
    values: dict[str, Any] | None = None,
    warnings: IO[str] | None = None,
) -> Iterator[Application]:
    """Set up Sphinx for one variant. `values` is what `conf.py` gave, if it has been run."""
    with patch_docutils(os.path.dirname(request["conf"])), docutils_namespace():
        namespace = run_conf(request, tags) if values is None else values
        sphinx.config.eval_config_file = lambda *_, **__: namespace
        _offline.append(True)
        try:
            yield Application(request, tags, warnings or io.StringIO())
        finally:
            _offline.pop()


def _refuse_network(event: str, arguments: tuple[Any, ...]) -> None:
    # An address that is one string is a file, as `multiprocessing` uses.
    if _offline and event in _NETWORK and not (arguments[1:] and isinstance(arguments[1], str)):
        raise OSError("lint does not use the network")


sys.addaudithook(_refuse_network)
