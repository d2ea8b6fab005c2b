"""Running Sphinx on one variant."""
