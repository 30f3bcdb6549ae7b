"""Doxygen's HTML pages."""
