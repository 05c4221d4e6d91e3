"""Text that was copied from a terminal."""

import re

_COLOUR = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\)|[(][A-Z0-9])")


def without_colours(text: str) -> str:
    """The text, less its colour and link codes."""
    return _COLOUR.sub("", text) if "\x1b" in text else text
