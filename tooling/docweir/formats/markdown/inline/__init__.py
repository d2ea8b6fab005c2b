"""What readers get from text with inline markup."""
