from dataclasses import replace

from doinu.core.music.note import Marks, Syllable
from doinu.core.notation.bars import Notation
from doinu.core.notation.parts import parts_of
from doinu.core.notation.systems import systems
from tests.tunes import tune


def bar_by_bar(melody, changes):
    events = (replace(event, **changes.get(event.id, {})) for event in melody.events)
    notation = Notation(replace(melody, events=tuple(events)))
    return list(systems(notation, range(len(notation)), [[bar] for bar in notation]))


def test_a_line_depends_on_its_neighbours_only_where_something_joins_them():
    assert bar_by_bar(tune("C4:4 D4"), {})[1] == bar_by_bar(tune("E4:2 F4 D4:4"), {})[1]
    assert bar_by_bar(tune("D4:4 D4"), {})[1] != bar_by_bar(tune("D4:8"), {})[1]


def test_a_slur_and_a_melisma_pass_through_a_whole_line():
    start = {"marks": Marks(starts_slur=True), "lyrics": (Syllable("oh", extender=True),)}
    end = {"marks": Marks(ends_slur=True)}
    last = {"lyrics": (Syllable("no"),)}
    _, middle, _, after = bar_by_bar(tune("C4:4 D4 E4 F4"), {0: start, 2: end, 3: last})
    (opening,), (closing,) = middle.before.notes, middle.after.notes
    assert opening.marks.starts_slur and opening.lyrics[0].syllable.extender
    assert closing.marks.ends_slur and closing.lyrics[0].syllable is None
    assert after.before.notes[0].pitch is None


def test_notes_added_at_the_end_move_no_cut_between_parts():
    shorter, longer = (parts_of(Notation(tune("C4 D4 E4 " * count))) for count in (300, 340))
    assert len(shorter) > 3
    assert shorter[:-1] == longer[: len(shorter) - 1]
