"""Error recovery: finds the delimiter that has no partner, and reads on as if it had one."""
