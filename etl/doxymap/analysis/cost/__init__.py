"""What includes cost a build: in files, and in lines."""
