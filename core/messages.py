"""Warnings and errors as a code with values. The window or the shell words them."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Message:
    code: str
    values: Mapping[str, object] = field(default_factory=dict)


def message(code: str, /, **values: object) -> Message:
    return Message(code, values)


class DoinuError(Exception):
    """The root of every failure that a user can understand and act on."""

    def __init__(self, code: str, /, **values: object) -> None:
        super().__init__(code)
        self.message = Message(code, values)

    def __str__(self) -> str:
        return f"{self.message.code} {dict(self.message.values)}"
