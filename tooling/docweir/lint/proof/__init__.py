"""Proving fixes: make them in memory, read again what they reach, and compare."""
