"""The graph: its declared types, their records, and all that follows from the declaration alone."""
