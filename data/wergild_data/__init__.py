"""Every table and price of the default rulebook, as TOML files beside this one."""
