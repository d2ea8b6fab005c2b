"""Antora's components, in which a target is a resource ID and a page has Antora's address."""

from docweir.layout.antora.descriptor import DESCRIPTOR, Component, read_components
from docweir.layout.antora.layout import AntoraLayout
from docweir.layout.antora.versions import git_branch

__all__ = ["DESCRIPTOR", "AntoraLayout", "Component", "git_branch", "read_components"]
