"""One module for each command, named after it, with a `command`. Internal."""
