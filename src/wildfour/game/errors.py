"""Exceptions with a machine-readable code, option or line number, and a human-readable message."""


class IllegalAction(ValueError):  # noqa: N818
    """A rejected action. The round is unchanged, and `message` never names a hidden card."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class RulesError(ValueError):
    """An `option` whose value is impossible with the other options, the players or the target.

    Both texts state the fix: `reason` with option names, the translatable `message` with titles.
    """

    def __init__(self, option: str, reason: str, message: str) -> None:
        super().__init__(option, reason, message)
        self.option = option
        self.reason = reason
        self.message = message

    def __str__(self) -> str:
        return self.reason


class RecordError(ValueError):
    """A record that is malformed or breaks the rules, at the 1-based `line`."""

    def __init__(self, line: int, reason: str) -> None:
        super().__init__(line, reason)
        self.line = line
        self.reason = reason

    def __str__(self) -> str:
        return f"Line {self.line}: {self.reason}"
