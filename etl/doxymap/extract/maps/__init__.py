"""Image maps, and the graphs that they show."""
