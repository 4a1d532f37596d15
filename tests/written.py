"""Small music files written inline, and short ways to state what was read from them."""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from doinu.core.formats.reading import read_piece
from doinu.core.messages import DoinuError
from doinu.core.music.choices import Choices
from doinu.core.music.extraction import melody_of
from doinu.gui.wording import word


def piece(content, tune=1, **choices):
    with TemporaryDirectory() as folder:
        path = Path(folder) / "untitled"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_piece(path, tune, Choices(**choices))


def melody(content, part=None, tune=1, **choices):
    return melody_of(piece(content, tune, **choices), Choices(part, **choices)).melody


def warnings(content, part=None, **choices):
    """Their codes. Each must have words."""
    found = melody_of(piece(content, **choices), Choices(part, **choices)).warnings
    return [warning.code for warning in found if word(warning)]


def refusal(content, part=None, tune=1, **choices):
    """The error's code. It must have words."""
    with pytest.raises(DoinuError) as raised:
        melody(content, part, tune, **choices)
    assert word(raised.value.message)
    return raised.value.message.code


def abc(music, meter="4/4", key="C", header=""):
    return f"X:1\nT:Proba\nM:{meter}\nL:1/4\n{header}K:{key}\n{music}\n"


def zipped(files):
    data = BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def names(melody):
    return " ".join(str(note.pitch) for note in melody.notes)


def letters(melody):
    return "".join(note.pitch.letter for note in melody.notes)


def events(melody):
    return " ".join(f"{event.pitch or 'r'}:{event.duration}" for event in melody.events)


def words(melody, verse=0):
    sung = (note.lyrics[verse] for note in melody.notes if verse < len(note.lyrics))
    return "".join(s.text + ("-" if s.hyphen else " ") for s in sung if s).strip()


def changes(timeline):
    return [(change.time, str(change.value)) for change in timeline]
