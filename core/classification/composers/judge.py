"""A verdict on one piece: how likely each composer is and why, or why none is named."""

from dataclasses import dataclass, field, replace

import numpy as np

from ...messages import Message, message
from ...music.melody import Melody
from ...music.piece import Piece
from ...progress import Progress, unwatched
from .calibration import softmax
from .description import Description, describe
from .evidence import thesis_evidence, trait_evidence
from .knowledge import Knowledge
from .method import DEFAULT_METHOD, TRAITS, Method
from .thesis import Floats
from .thesis_classifiers import ThesisClassifier, thesis_trial
from .traits import GROUPS


@dataclass(frozen=True)
class Verdict:
    is_whole_piece: bool  # or else one melody
    is_known: bool = False  # the model has learned from it
    doubt: Message | None = None  # why it is unlike anything known; all below is then empty
    probabilities: dict[str, float] = field(default_factory=dict)  # from the likeliest
    evidence: tuple[Message, ...] = ()
    leanings: dict[str, str] = field(default_factory=dict)  # whom each group of traits suggests

    @property
    def composer(self) -> str | None:
        return next(iter(self.probabilities), None)

    @property
    def subject(self) -> Message:
        judged = message("judged-piece") if self.is_whole_piece else message("judged-melody")
        return message("judged-again", judged=judged) if self.is_known else judged

    @property
    def suggestions(self) -> list[Message]:
        return [message(f"suggests-{group}", name=name) for group, name in self.leanings.items()]


class Judge:
    """One of the thesis's classifiers is trained and measured on making this, which takes time."""

    def __init__(
        self, knowledge: Knowledge, method: Method = DEFAULT_METHOD, progress: Progress = unwatched
    ) -> None:
        self.knowledge, self.method, self.trial = knowledge, method, knowledge.trial
        if method.features != TRAITS:
            table, known = knowledge.table, knowledge.trial
            self.trial, self._sharpness = thesis_trial(
                method, table, known.classes, known.labels, known.works, progress
            )
            self._classifier = ThesisClassifier(method, table, known.labels, len(known.classes))

    def verdict(self, music: Piece | Melody) -> Verdict:
        is_whole = isinstance(music, Piece) and music.is_polyphonic
        piece, model, classes = describe(music), self.knowledge.model, self.trial.classes
        if doubt := model.doubt(piece):
            return Verdict(is_whole, doubt=message(f"doubt-{doubt}"))
        subject = Verdict(is_whole, self.knowledge.has_learned(piece))
        if self.method.features != TRAITS:
            return self._by_thesis(subject, piece)
        shares = model.probabilities(piece)
        support = model.support(piece, int(shares.argmax()))
        return replace(
            subject,
            probabilities=self._ranked(shares),
            evidence=tuple(trait_evidence(piece.traits, piece.counts, support)),
            leanings={
                group: classes[logits.argmax()]
                for group, logits in zip(GROUPS, model.leanings(piece), strict=True)
                if np.ptp(logits)
            },
        )

    def _by_thesis(self, subject: Verdict, piece: Description) -> Verdict:
        shares = softmax(self._sharpness * self._classifier.scores(piece.thesis[None])[0])
        is_own = self.trial.labels == shares.argmax()
        evidence = thesis_evidence(self.method.features, piece.thesis, self.knowledge.table, is_own)
        return replace(subject, probabilities=self._ranked(shares), evidence=tuple(evidence))

    def _ranked(self, shares: Floats) -> dict[str, float]:
        return dict(
            sorted(zip(self.trial.classes, shares.tolist(), strict=True), key=lambda pair: -pair[1])
        )
