"""The errors that storykg raises for bad input."""


class StoryKGError(Exception):
    """Bad input. The message names the cause and, where known, the file and the line."""

    def __init__(self, cause: str, *, source: str | None = None, line: int | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.source = source
        self.line = line

    def __str__(self) -> str:
        where = [part for part in (self.source, self.line and f"line {self.line}") if part]
        return f"{', '.join(where)}: {self.cause}" if where else self.cause


class UnreadableQuestion(StoryKGError):
    """A question that the reader cannot turn into a plan."""


class LimitExceeded(StoryKGError):
    """Input past one of the limits in docs/limits.md."""
