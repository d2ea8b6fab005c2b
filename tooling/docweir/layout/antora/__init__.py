"""Antora's components, in which a target is a resource ID and a page has Antora's address."""

from docweir.layout.antora.descriptor import DESCRIPTOR, Component, read_components
from docweir.layout.antora.layout import AntoraLayout
from docweir.layout.antora.origin import ask_git

__all__ = ["DESCRIPTOR", "AntoraLayout", "Component", "ask_git", "read_components"]
