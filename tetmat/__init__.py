"""A companion for the Tết game table."""
