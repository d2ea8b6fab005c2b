"""Lint and build documentation that is written once and published in several variants."""

__version__ = "0.1.0"
