"""A tree published over HTTP or HTTPS."""
