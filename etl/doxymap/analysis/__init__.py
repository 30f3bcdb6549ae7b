"""Questions over a loaded graph."""
