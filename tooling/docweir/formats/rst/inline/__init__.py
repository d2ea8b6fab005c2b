"""Inline markup: its tokens, the text that they render to, and the references in it."""
