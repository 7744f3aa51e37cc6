"""What the history pages show, made ready for their templates."""
