"""Sources: they list files and hand over bytes."""
