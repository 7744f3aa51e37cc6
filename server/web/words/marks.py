"""The mark for a string that is translated later, when it is shown."""


def N_(text: str) -> str:
    return text
