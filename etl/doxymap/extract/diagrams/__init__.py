"""The DOT and SVG files beside the maps."""
