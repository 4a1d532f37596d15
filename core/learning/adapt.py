"""A new style from a few tunes or a few thousand, by further training of a shipped one."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from ..generation.appraisal import pitch_bits, suited_style
from ..messages import DoinuError
from ..music.melody import Melody
from ..progress import Progress, unwatched
from ..styles.chooser import Chooser
from ..styles.ngram import NGrams
from ..styles.style import Style, load_style
from .fit import Recipe, fit
from .lessons import Cases, Lesson, joined

FEWEST_TUNES = 5
MOST_HELD_OUT = 120
VOTERS = 15  # tunes that choose the style to start from
# Below this many tunes those held out are missed, so they are learned too once measured.
SMALL_COLLECTION = 400
BATCH, MOST_STEPS, RATE = 256, 500, 5e-4
ROUNDS, FEWEST_STEPS = 2, 40


@dataclass(frozen=True)
class Adapted:
    style: Style
    start: str  # the shipped style that it grew from
    bits: float  # a note, on the held-out tunes
    start_bits: float
    held_out: int


def adapt(
    name: str, melodies: Sequence[Melody], lessons: Sequence[Lesson], progress: Progress = unwatched
) -> Adapted:
    count = len(melodies)
    if count < FEWEST_TUNES:
        raise DoinuError("too-few-tunes", found=count, least=FEWEST_TUNES)
    order = Random(0).sample(range(count), count)
    held_out = min(MOST_HELD_OUT, count // 5)
    unseen, taught = [melodies[each] for each in order[:held_out]], order[held_out:]
    votes = Counter(suited_style(melodies[each]) for each in taught[:VOTERS])
    start = votes.most_common(1)[0][0]
    shipped = load_style(start)

    cases = [cases for each in taught for cases in lessons[each].pitch]
    rhythm_cases = [cases for lesson in lessons for cases in lesson.rhythm]
    style = Style(
        name,
        count,
        _tuned(shipped.pitch, cases, progress),
        _tuned(shipped.rhythm, rhythm_cases, lambda done, total: progress(0, 0)),
        NGrams.learn(melodies),
    )
    bits, start_bits = pitch_bits(unseen, style), pitch_bits(unseen, shipped)
    if count < SMALL_COLLECTION:
        cases = [cases for lesson in lessons for cases in lesson.pitch]
        style = replace(style, pitch=_tuned(shipped.pitch, cases, progress))
    return Adapted(style, start, bits, start_bits, held_out)


def _tuned(chooser: Chooser, parts: list[Cases], progress: Progress) -> Chooser:
    count = sum(len(part.answers) for part in parts)
    if not count:
        return chooser
    steps = min(MOST_STEPS, max(FEWEST_STEPS, ROUNDS * count // BATCH))
    return fit(chooser, joined(parts), Recipe(steps, BATCH, RATE), progress)
