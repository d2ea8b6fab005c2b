"""The output formats that are not sites."""
