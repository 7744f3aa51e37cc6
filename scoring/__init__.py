"""The rules of both games, as frozen values and pure functions. Internal."""
