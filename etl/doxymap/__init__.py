"""Turns a Doxygen documentation tree into an include graph that you query with Cypher."""
