"""Measures doxymap beside reference programs. docs/performance.md has the method."""
