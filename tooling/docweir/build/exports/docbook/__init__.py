"""The format `docbook`, which asciidoc3 makes from each resolved book."""
