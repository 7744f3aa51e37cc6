"""From pixels to readings. Internal."""
