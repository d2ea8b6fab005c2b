"""Document attributes: their entries, the built-in ones, and the values in force."""
