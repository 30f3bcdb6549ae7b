"""An edge, where only its ends matter."""

Pair = tuple[str, str]
"""The source, then the target."""
