"""What each load changed: recording it, and the `log` question."""
