"""Directives: the arguments and options that each takes, and what each gives readers."""
