"""The messages of `core`, in the window's language."""

from PySide6.QtCore import QCoreApplication

from ..core.messages import Message
from .wording import word
from .wording.noop import CONTEXT


def say(message: Message) -> str:
    return word(message, lambda text: QCoreApplication.translate(CONTEXT, text))
