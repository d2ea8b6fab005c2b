"""Parsing samples as readers would, who replace placeholders and fill in what is left out."""
