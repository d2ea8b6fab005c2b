"""Sites that are kept up to date while their sources change, for the preview."""
