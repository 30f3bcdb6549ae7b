"""A second process that reads files before they are wanted."""
