"""Which numbers in prose are versions, and which of those go stale."""
