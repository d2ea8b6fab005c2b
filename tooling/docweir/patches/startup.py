"""Hooks into Sphinx's start, which has no event before the extensions are set up."""

from sphinx.application import Sphinx


class HookedSphinx(Sphinx):
    def after_conf(self) -> None:
        """Do what must follow as soon as Sphinx has set up its logging and run conf.py."""

    def find_documents(self) -> None:
        """Find the documents, instead of Sphinx's search, which sees every variant."""
        raise NotImplementedError

    def _init_i18n(self) -> None:
        self.after_conf()
        super()._init_i18n()

    def _post_init_env(self) -> None:
        self.find_documents()
        self.env._builder_cls = type(self.builder)
