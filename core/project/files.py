"""Projects as bytes and as files."""

import json
from collections.abc import Callable, Sequence
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from ..formats.json_records import as_plain, checked
from ..formats.readers.project import document_in
from ..formats.reading import bytes_of
from ..formats.writing import remove_stale_drafts, write_atomically
from ..messages import DoinuError
from .project import Project
from .project_json import ProjectRecord
from .style_paths import with_portable_styles, with_styles_found

LINE_WIDTH = 100


class Opened(NamedTuple):
    project: Project
    edition: str  # tells whether the file has changed since


def to_bytes(project: Project) -> bytes:
    try:
        text = _laid_out(as_plain(ProjectRecord.of(project)), "")
    except ValueError as error:  # a record also checks itself when it is made
        raise DoinuError("project-damaged", fault=str(error)) from error
    # A title from a file name that isn't Unicode holds surrogates, which JSON can escape.
    return f"{text}\n".encode(errors="backslashreplace")


def from_bytes(data: bytes) -> Project:
    return checked(document_in(data), ProjectRecord).restored()


def open_project(path: Path, style_folders: Sequence[Path] = ()) -> Opened:
    data = bytes_of(path)
    return Opened(with_styles_found(from_bytes(data), path.parent, style_folders), _edition(data))


def save_project(project: Project, path: Path, make_room: Callable[[bytes], object] = len) -> str:
    """The old file stays until the new one has been read back as the same project.

    Only then is `make_room` called, with the new contents. Returns the new edition.
    """
    stored = with_portable_styles(project, path.parent)
    try:
        data = to_bytes(stored)
        is_faithful = from_bytes(data) == stored
    except DoinuError as error:
        raise DoinuError("project-unverified", path=str(path), cause=error.message) from None

    def verify(draft: Path) -> None:
        if not is_faithful or bytes_of(draft) != data:
            raise DoinuError("project-differs", path=str(path))
        make_room(data)

    write_atomically(path, data, verify)
    remove_stale_drafts(path.parent)
    return _edition(data)


def edition_of(path: Path) -> str | None:
    """None where there is no file, or nothing in it to lose."""
    try:
        return _edition(bytes_of(path))
    except DoinuError as error:
        return None if error.message.code in ("file-missing", "file-empty") else "unknown"


def _edition(data: bytes) -> str:
    return sha256(data).hexdigest()


_in_one_line = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def _laid_out(value: object, indent: str) -> str:
    """Indented JSON, in which a note, a list of numbers or anything short takes one line."""
    inner = indent + "  "
    if isinstance(value, dict) and value:
        if "id" in value or (_is_flat(value) and len(_in_one_line(value)) <= LINE_WIDTH):
            return _in_one_line(value)
        lines = [f"{_in_one_line(name)}: {_laid_out(each, inner)}" for name, each in value.items()]
        ends = "{}"
    elif isinstance(value, list | tuple) and value and isinstance(value[0], dict):
        lines, ends = [_laid_out(each, inner) for each in value], "[]"
    else:
        return _in_one_line(value)
    return f"{ends[0]}\n{inner}" + f",\n{inner}".join(lines) + f"\n{indent}{ends[1]}"


def _is_flat(fields: dict[str, object]) -> bool:
    return not any(isinstance(value, dict) for value in fields.values())
