"""A tree on a git branch, tag or commit."""
