from dataclasses import replace

import pytest

from doinu.core.generation.settings import GenerationSettings
from doinu.core.music.edits import transposed
from doinu.gui.document import Document
from doinu.gui.state import Batch, State, Take, Template
from tests.tunes import tune


@pytest.fixture
def document(qapp):
    return Document()


def set_count(document, count, gesture=None):
    document.change("Count", replace(document.state.value, count=count), gesture=gesture)


def test_a_gesture_is_one_step_and_the_next_gesture_another(document):
    for count in (5, 6, 7):
        set_count(document, count, "drag")
    document.end_gesture()
    set_count(document, 8, "drag")
    document.history.undo()
    assert document.state.value.count == 7
    document.history.undo()
    assert document.state.value == State(file=document.state.value.file)


def test_what_changes_nothing_leaves_nothing_to_undo(document):
    start = document.state.value.count
    set_count(document, start)
    set_count(document, start + 1, "drag")
    set_count(document, start, "drag")
    assert not document.history.canUndo()


def test_late_results_join_the_step_that_asked_for_them(document):
    begun, finished = (
        Batch("run", 1),
        Batch("run", 1, takes=(Take(None, None, None, 1), Take(None, None, None, 2))),
    )
    document.change("Generate", replace(document.state.value, batch=begun))
    set_count(document, 9)
    document.amend(replace(document.state.value, batch=finished))
    document.history.undo()
    assert document.state.value == State(batch=finished, file=document.state.value.file)
    document.history.undo()
    assert document.state.value == State(file=document.state.value.file)
    document.history.redo()
    assert document.state.value == State(batch=finished, file=document.state.value.file)


def test_a_watcher_hears_only_of_its_own_part(document):
    seeds = []
    document.state.watch_part(lambda state: state.fixed_seed, seeds.append)
    set_count(document, 9)
    document.change("Seed", replace(document.state.value, fixed_seed=3))
    assert seeds == [None, 3]


def test_a_new_key_starts_the_chosen_pitches_afresh():
    melody, settings = tune("C4 D4 E4"), GenerationSettings(pitches=frozenset({60, 64}))
    state = State(Template(melody), generation=settings)
    assert state.edited(tune("C4 D4 F4")).generation == settings
    assert state.edited(transposed(melody, 2)).generation.pitches is None
