"""Playing scenario files on any engine, through the harness contract alone."""
