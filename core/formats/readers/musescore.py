"""MuseScore's own files, which an installed MuseScore turns into MusicXML.

It gets a copy of the score alone, under a name of ours, without anything that names another file.
"""

import os
import re
import shutil
import signal
import subprocess
import sys
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from lxml import etree

from ...messages import DoinuError
from ...music.choices import Choices
from ...music.limits import MOST_MEGABYTES
from ...music.piece import Piece
from . import musicxml
from .xml_document import root_of

MOST_SECONDS = 90

_NAMES = (
    *("mscore4portable", "MuseScore4", "mscore4", "musescore4", "mscore", "musescore"),
    *("MuseScore3", "mscore3", "musescore3"),
)
_NAMING_FILES = (
    *("Image", "FSymbol", "Audio", "Omr", "Synthesizer", "chordDescriptionFile"),
    *("path", "linkPath", "synti"),
)


def count(data: bytes) -> int:
    return 1


def titles(data: bytes) -> list[str]:
    return musicxml.titles(_exported(data))


def read(data: bytes, tune: int, choices: Choices) -> Piece:
    return musicxml.read(_exported(data), tune, choices)


def installed() -> list[str]:
    """The programs, with the newest likely first."""
    found = [*map(str, _in_usual_places()), *(shutil.which(name) or "" for name in _NAMES)]
    programs = {os.path.realpath(path): path for path in found if os.access(path, os.X_OK)}
    # Windows also looks in the current folder, which may be one of downloads.
    return [program for program in programs.values() if Path(program).is_absolute()]


def _in_usual_places() -> list[Path]:
    if sys.platform == "win32":
        folders = [
            Path(os.environ[n]) for n in ("ProgramFiles", "ProgramFiles(x86)") if n in os.environ
        ]
        pattern = "MuseScore*/bin/MuseScore*.exe"
    elif sys.platform == "darwin":
        folders = [Path("/Applications"), Path.home() / "Applications"]
        pattern = "MuseScore*.app/Contents/MacOS/mscore"
    else:
        folders = [Path.home() / "Applications", Path.home() / ".local" / "bin", Path("/opt")]
        pattern = "MuseScore*.AppImage"
    return [path for folder in folders for path in sorted(folder.glob(pattern), reverse=True)]


@lru_cache(maxsize=1)  # a file's tunes are listed, and then one is read
def _exported(data: bytes) -> bytes:
    root: Any = root_of(data)
    programs = installed()
    if not programs:
        raise DoinuError("musescore-missing")
    etree.strip_elements(root, *_NAMING_FILES)
    root.getroottree().docinfo.clear()
    score = etree.tostring(root, encoding="UTF-8", xml_declaration=True)
    complaints = ""
    for program in programs:
        with TemporaryDirectory(prefix="doinu-", ignore_cleanup_errors=True) as folder:
            source, result = Path(folder, "score.mscx"), Path(folder, "score.musicxml")
            source.write_bytes(score)
            complaints += _run([program, "-o", str(result), str(source)], folder)
            if result.exists() and (size := result.stat().st_size):
                if size > MOST_MEGABYTES * 2**20:
                    raise DoinuError("file-too-big", limit=MOST_MEGABYTES)
                return result.read_bytes()
    if re.search("newer version|too new", complaints):
        version = root.findtext("programVersion") or root.get("version", "")
        raise DoinuError("musescore-too-old", version=version[:12])
    raise DoinuError("musescore-failed")


def _run(command: list[str], folder: str) -> str:
    """Returns what it printed. It has a Qt of its own, so ours must not reach it."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("QT_")}
    environment["LANGUAGE"] = "en"
    if sys.platform not in ("win32", "darwin"):
        environment |= dict.fromkeys(("QT_QPA_PLATFORM", "MU_QT_QPA_PLATFORM"), "offscreen")
    log = Path(folder, "log")
    try:
        with log.open("wb") as output:
            process = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                cwd=folder,
                env=environment,
                start_new_session=True,
            )
    except OSError:
        return ""
    try:
        process.wait(MOST_SECONDS)
    except subprocess.TimeoutExpired:
        raise DoinuError("musescore-too-slow", seconds=MOST_SECONDS) from None
    finally:
        _stop(process)
    return log.read_text(encoding="utf-8", errors="replace")


def _stop(process: subprocess.Popen[bytes]) -> None:
    if process.poll() is None:
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)  # a launcher has the program as its child
        process.wait()
