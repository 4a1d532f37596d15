"""Words for the codes that `core` returns, shared by the window and the shell. Loads no Qt.

Each text is written as `QT_TRANSLATE_NOOP("messages", "... {value} ...")`.
"""

from collections.abc import Callable

from ...core.messages import Message
from . import (
    clusters,
    composers,
    edits,
    entering,
    families,
    folders,
    generation,
    labelled,
    library,
    midi,
    pages,
    projects,
    reading,
    shell,
    sound,
    structure,
    tables,
    thesis,
    writing,
)

TEXTS = reading.TEXTS | writing.TEXTS | sound.TEXTS | generation.TEXTS | shell.TEXTS
TEXTS |= folders.TEXTS | thesis.TEXTS | labelled.TEXTS | edits.TEXTS
TEXTS |= midi.TEXTS | entering.TEXTS
TEXTS |= structure.TEXTS
TEXTS |= library.TEXTS
TEXTS |= projects.TEXTS
TEXTS |= pages.TEXTS
TEXTS |= families.TEXTS
TEXTS |= tables.TEXTS
TEXTS |= composers.TEXTS
TEXTS |= clusters.TEXTS


def word(message: Message, translate: Callable[[str], str] = str) -> str:
    """The sentence for a message. A value may itself be a message."""
    values = {
        name: word(value, translate) if isinstance(value, Message) else value
        for name, value in message.values.items()
    }
    try:
        return translate(TEXTS[message.code]).format(**values)
    except (KeyError, TypeError, ValueError):  # a project stores messages, and outlives wordings
        return translate(TEXTS["other-version"]).format(code=message.code)
