"""The block parser: `grammar` chooses the rule for each block, and the rest are its rules."""
