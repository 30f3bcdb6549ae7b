"""Exports for other tools, and the HTML page for people."""
