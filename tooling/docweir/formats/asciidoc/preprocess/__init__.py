"""Conditionals and includes, resolved line by line before the block parser sees them."""
