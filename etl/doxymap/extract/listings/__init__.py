"""The source listings, `*_source.html`, which show every #include whether or not a file is documented."""
