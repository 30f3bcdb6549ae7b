"""Records to a graph of proven edges. Pure functions."""
