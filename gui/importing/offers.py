"""What was guessed or dropped on reading, each with the button that corrects it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QCoreApplication

from ...core.messages import Message
from ..sentences import say
from ..state import Template
from ..widgets.notice import Offer, Remark

if TYPE_CHECKING:
    from ..workspace import Workspace

_GUESSES = ("key-guessed", "mode-guessed", "meter-guessed", "meter-free", "upbeat-guessed")
_FIXES = ("stray-signatures-dropped", "signature-replaced", "upbeat-guessed")
_DOUBTS = ("stray-signatures-kept", "signature-doubted", "barlines-doubted")


def remarks_on(template: Template, work: "Workspace") -> Sequence[Remark]:
    """Those that ask for a decision come first, since only the first few show at once."""
    decisive = (*_DOUBTS, *_FIXES, "beat-found", "beat-ignored")
    ranks = dict.fromkeys(_GUESSES, 1) | dict.fromkeys(decisive, 0)
    warnings = sorted(template.warnings, key=lambda warning: ranks.get(warning.code, 2))
    return [Remark(say(warning), _offers(warning, template, work)) for warning in warnings]


def _offers(warning: Message, template: Template, work: "Workspace") -> list[Offer]:
    def choice(text: str, **changes: object) -> Offer:
        return Offer(text, lambda: work.importer.choose(text, **changes))

    code, offers = warning.code, []
    if template.source:  # a project that was opened again can no longer read its file
        if code in _FIXES:
            offers += [choice(QCoreApplication.translate("offers", "As Written"), signatures=True)]
        elif code in _DOUBTS:
            offers += [choice(QCoreApplication.translate("offers", "Fix"), signatures=False)]
        elif code == "beat-found":
            text = QCoreApplication.translate("offers", "Use the File's Tempo")
            offers += [choice(text, file_beat=True)]
        elif code == "beat-ignored":
            offers += [
                choice(QCoreApplication.translate("offers", "Find the Beat"), file_beat=False)
            ]
    if code in (*_GUESSES, "signature-replaced"):
        text = QCoreApplication.translate("offers", "Correct…")
        offers += [Offer(text, lambda: work.editor.ask_properties())]
    return offers
