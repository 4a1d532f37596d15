"""The `doinu` command. Only the chosen command's module is imported, to start quickly."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from ..core.messages import DoinuError
from .console import Parser, complain, run_module

COMMANDS = {
    "notes": "list a melody's notes as they are sung",
    "analyse": "show its melodic and rhythmic patterns",
    "generate": "write variations that keep those patterns",
    "export": "convert it to another format",
    "style": "learn a style from a folder, or list the styles",
    "classify": "find its tune family, its style and its composer",
    "evaluate": "measure the classifiers on labelled data",
}
INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    # Our matrices are small, and NumPy's idle threads would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        if arguments and arguments[0] in COMMANDS:
            status = run_module(f".{arguments[0]}", f"doinu {arguments[0]}", arguments[1:])
            sys.stdout.flush()
            return status
        return _open_window(arguments)
    except DoinuError as error:
        complain(error.message)
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader, such as `head`, has had enough; Python would complain again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1


def _open_window(arguments: Sequence[str]) -> int:
    parser = Parser(
        prog="doinu",
        usage="doinu [FILE] | doinu COMMAND ...",
        description="See the patterns in a melody, and generate variations that keep them.",
        epilog="commands (each has its own --help):\n"
        + "\n".join(f"  {name:12}{summary}" for name, summary in COMMANDS.items()),
    )
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="open it in the window")
    options, extra = parser.parse_known_args(arguments)
    if extra:
        parser.error(f"{arguments[0]!r} is not one of the commands: {', '.join(COMMANDS)}")
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, screens)):
        raise DoinuError("no-display", commands=", ".join(COMMANDS))

    from ..gui.app import run

    return run(options.file)
