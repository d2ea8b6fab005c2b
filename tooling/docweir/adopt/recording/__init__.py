"""`init --from`: the calls of a team's own build, and the settings that they imply."""
