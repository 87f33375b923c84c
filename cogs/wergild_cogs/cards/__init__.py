"""Cards: the only place where facts become words."""
