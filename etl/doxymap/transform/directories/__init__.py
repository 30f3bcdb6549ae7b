"""The directory dependencies that Doxygen drew."""
