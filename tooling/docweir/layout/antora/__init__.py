"""Antora's components, in which a target is a resource ID and a page has Antora's address."""

from docweir.layout.antora.descriptor import DESCRIPTOR, Component
from docweir.layout.antora.layout import AntoraLayout

__all__ = ["DESCRIPTOR", "AntoraLayout", "Component"]
