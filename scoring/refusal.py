"""The one way in which tetmat says no."""


class Refusal(Exception):  # noqa: N818 - the table's own word
    """Something that cannot be done, as a code with values: it is put into words only when shown."""

    def __init__(self, code: str, /, **values: object) -> None:
        super().__init__(code, values)
        self.code = code
        self.values = values
