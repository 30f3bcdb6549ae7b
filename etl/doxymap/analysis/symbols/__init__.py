"""Questions about classes and functions."""
