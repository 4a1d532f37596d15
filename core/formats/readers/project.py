"""The outside of a project file, and its template: all that is needed to read it as a tune."""

import json
from typing import Any, NoReturn

from msgspec import Struct

from ...messages import DoinuError
from ...music.choices import SKYLINE, Choices
from ...music.extraction import Reading
from ..json_records import MessageRecord, Record, Whole, checked
from ..melody_json import MelodyRecord

FORMAT = "doinu-project"
VERSION = 1


class TemplateRecord(Record, frozen=True):
    melody: MelodyRecord
    warnings: tuple[MessageRecord, ...] = ()
    credit: str = ""
    source_name: str = ""
    last_number: Whole = 0
    lineage: Whole = 0


class _Head(Struct):
    template: TemplateRecord


def count(data: bytes) -> int:
    return 1


def titles(data: bytes) -> list[str]:
    return [_template_in(data).melody.title]


def read(data: bytes, tune: int, choices: Choices) -> NoReturn:
    raise DoinuError("project-is-one-melody")


def reading(data: bytes, tune: int, choices: Choices) -> Reading:
    template = _template_in(data)
    check_whole(tune, choices)
    if not template.melody.note_ids:
        raise DoinuError("no-notes")
    return Reading(template.melody.restored(), tuple(w.restored() for w in template.warnings))


def check_whole(tune: int, choices: Choices) -> None:
    """The first part and the skyline are the melody itself."""
    if tune != 1 or choices not in (Choices(part=part) for part in (None, 0, SKYLINE)):
        raise DoinuError("project-is-one-melody")


def _template_in(data: bytes) -> TemplateRecord:
    return checked(document_in(data), _Head).template


def document_in(data: bytes) -> dict[str, Any]:
    """The JSON of a project whose version can be read."""
    try:
        document = json.loads(data, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise DoinuError("project-not-json", line=error.lineno, column=error.colno) from None
    except UnicodeError:
        raise DoinuError("project-encoding") from None
    except ValueError as error:  # such as a number of a million digits
        raise DoinuError("project-damaged", fault=str(error)[:200]) from None
    except RecursionError:
        raise DoinuError("project-too-deep") from None
    if not isinstance(document, dict) or document.get("format", FORMAT) != FORMAT:
        raise DoinuError("unknown-format")
    version = document.get("version")
    if isinstance(version, int | float) and version > VERSION:
        raise DoinuError("project-too-new", version=version, known=VERSION)
    if "format" not in document and "template" not in document:
        raise DoinuError("unknown-format")
    if version != VERSION or version is True:
        raise DoinuError("project-damaged", fault=f"Expected the number {VERSION}, at `version`")
    return document


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        names = [name for name, _ in pairs]
        first = next(a for a, b in zip(names, [*fields, None], strict=False) if a != b)
        raise ValueError(f"The field `{first}` stands twice in one object")
    return fields
