"""Use cases: one call is one permission check, one transaction and one journal entry."""
