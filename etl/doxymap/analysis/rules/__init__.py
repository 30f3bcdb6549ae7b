"""Architecture rules: reading them, holding a graph against them, and the baseline of known violations."""
