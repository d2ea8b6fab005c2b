"""From markdown-it's block tokens to blocks that know their place."""
