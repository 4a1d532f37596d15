"""Seeded sequences of every kind of edit, and what must hold of any melody that they leave."""

from contextlib import suppress
from fractions import Fraction
from itertools import pairwise

from doinu.core.analysis.analyse import analyse
from doinu.core.editing import clips, notes, pitches, signatures, text
from doinu.core.editing.carrying import carried
from doinu.core.editing.edit import Edit
from doinu.core.messages import DoinuError
from doinu.core.music.edits import transposed
from doinu.core.music.key import Key, Mode
from doinu.core.music.meter import FREE_METER, Meter
from doinu.core.music.note import Syllable
from doinu.core.notation.bars import Notation
from doinu.core.notation.folding import folded
from tests import written

VALUES = [Fraction(each) for each in ("1/4", "1/2", "1/2", "1", "1", "3/2", "2", "4")]
METERS = (Meter(), Meter(3, 4), Meter(6, 8), Meter(5, 8), Meter(2, 2), FREE_METER)
REEL = 'G|:"G"{A}GA (Bc)|"C"(3cde d>c|[1 BA G2:|[2 BA GD||[K:D]|:d2 f2|a3 f:|]\nw:a-gur ja-un-ak'
MIXED = "C D E-|E F G|[M:2/4]A B|c|[Q:1/4=80]d/e/ z|[M:6/8][K:F](3c/B/A/ G/ F3/2|]"
DA_CAPO = "|:C D E F|G2 E2:|A B c2!fine!|]d c B A|G4!D.C.!|]"


def starting_melodies():
    empty = signatures.empty_melody(Key(1), Meter(3, 4), 90, Fraction(1), 4, "Berria")
    tunes = written.abc(REEL, key="G"), written.abc(MIXED, "3/4"), written.abc(DA_CAPO)
    return [empty, *map(written.melody, tunes)]


def random_edit(melody, random):
    """One that can be made."""
    while True:
        with suppress(DoinuError):
            edit = _attempt(melody, random)
            return carried(melody, edit, analyse(melody)) if random.random() < 0.25 else edit


def _attempt(melody, random):
    def some():
        first = random.randrange(len(melody.events))
        chosen = melody.events[first : first + random.choice((1, 1, 1, 2, 3, 8, 40))]
        return [event.id for event in chosen if event is chosen[0] or random.random() < 0.9]

    ids, time = some(), random.choice(melody.event_times)
    value, flag = random.choice(VALUES), random.random() < 0.3
    pitch = pitches.nearest_pitch(melody, time, random.choice("ABCDEFG"))
    key = Key.of_signature(random.randint(-5, 5), random.choice(list(Mode)))
    enter = [lambda: notes.entered(melody, time, pitch, value, insert=flag)]
    return random.choice(
        [
            *enter * 5,
            lambda: notes.entered(melody, time, None, value, insert=flag),
            lambda: notes.with_duration(melody, ids, value),
            lambda: notes.dotted(melody, ids),
            lambda: notes.tied(melody, ids),
            lambda: notes.lengthened(melody, ids[0], value),
            lambda: notes.as_triplet(melody, ids[0]),
            lambda: notes.as_rests(melody, ids),
            lambda: notes.removed(melody, ids),
            lambda: notes.with_bars_added(melody, time, 1),
            lambda: pitches.moved_by_semitones(melody, ids, random.choice((-12, -1, 1, 5))),
            lambda: pitches.moved_by_steps(melody, ids, random.choice((-1, 2))),
            lambda: pitches.with_accidental(melody, ids, random.randint(-2, 2)),
            lambda: pitches.respelled(melody, ids),
            lambda: clips.pasted(melody, time, clips.copied(melody, ids), insert=flag),
            lambda: text.with_syllable(melody, ids[0], int(flag), Syllable("ña", hyphen=flag)),
            lambda: text.with_phrase_end_toggled(melody, ids),
            lambda: text.with_title(melody, f"<Doinu> {value}"),
            lambda: signatures.with_key(melody, key, time, throughout=flag),
            lambda: signatures.with_meter(melody, random.choice(METERS), time, throughout=flag),
            lambda: signatures.with_upbeat(melody, random.choice((0, value))),
            lambda: signatures.with_tempo(melody, random.randint(40, 200), time),
            lambda: Edit(transposed(melody, random.randint(-2, 2))),
        ]
    )()


def check_valid(melody):
    ids = [event.id for event in melody.events]
    assert ids and len(set(ids)) == len(ids) and min(ids) >= 0
    for event in melody.events:
        assert event.duration > 0
        assert event.pitch or not (event.lyrics or event.ends_phrase or event.marks.graces)
        assert all(0 <= chord.offset < event.duration for chord in event.marks.chords)
    for timeline in (melody.keys, melody.meters, melody.tempos):
        times = [change.time for change in timeline]
        assert times[0] == 0 and times == sorted(set(times)) and times[-1] < melody.end
    assert melody.start == 0 or melody.start < melody.meter.bar_length
    if legs := melody.form.legs:
        assert (legs[0].sung_start, legs[-1].sung_end) == (melody.start, melody.end)
        assert all(one.sung_end == other.sung_start for one, other in pairwise(legs))
    for notation in (Notation(melody), Notation(*folded(melody))):
        for bar, (start, end) in zip(notation, pairwise(notation.edges), strict=True):
            length = sum(note.figure.duration for note in bar.notes)
            assert length == end - max(start, melody.start)
            assert bar.meter.is_free or length <= bar.meter.bar_length
            assert all(n.figure.apparent_duration == n.figure.duration for n in bar.notes)
