"""What `References.BrokenLink` knows of addresses."""
