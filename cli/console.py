"""What the shell prints: results on standard output, and all else on standard error."""

import json
import sys
import time
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Any, NoReturn

from ..core.messages import Message
from ..gui.wording import word

USAGE_ERROR = 2


class Parser(ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(formatter_class=RawDescriptionHelpFormatter, **options)

    def error(self, message: str) -> NoReturn:
        self.exit(USAGE_ERROR, f"{self.prog}: {message} (see {self.prog} --help)\n")


def run_module(module: str, command: str, arguments: Sequence[str]) -> int:
    """A command's module is imported only now, so that the others cost nothing."""
    code = import_module(module, __package__)
    parser = Parser(prog=command, description=code.__doc__)
    code.add_arguments(parser)
    status: int = code.run(parser.parse_args(arguments))
    return status


def complain(message: Message, about: Path | None = None) -> None:
    """One line, which names the file unless the message already does."""
    text = word(message)
    if about and about.name not in text:
        text = f"{about}: {text}"
    print("doinu:", printable(text), file=sys.stderr)


def printable(text: str) -> str:
    """Titles, words and file names cannot break a line or steer the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)


def print_json(value: object) -> None:
    print(json.dumps(value, allow_nan=False))


class ProgressLine:
    """Silent for quick work. Rewrites one line on a terminal, and adds few lines to a log."""

    def __init__(self, what: str) -> None:
        self._what = what
        self._is_open = False  # a line that the next output would overwrite
        self._on_terminal = sys.stderr.isatty()
        self._interval = 0.2 if self._on_terminal else 5.0
        self._due = time.monotonic() + max(1.0, self._interval)

    def __call__(self, done: int, total: int) -> None:
        if total and (time.monotonic() >= self._due or (self._is_open and done == total)):
            self._due = time.monotonic() + self._interval
            self._is_open = self._on_terminal and done < total
            end = "\r" if self._is_open else "\n"
            print(f"{self._what}: {done} of {total}", end=end, file=sys.stderr, flush=True)
