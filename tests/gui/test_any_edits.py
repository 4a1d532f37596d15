from itertools import pairwise
from random import Random

import pytest

from doinu.core.analysis.analyse import analyse
from doinu.core.analysis.decisions import Decisions, Pin
from doinu.core.project.files import open_project, save_project
from doinu.gui.document import Document
from doinu.gui.projects.snapshots import project_of, state_of
from doinu.gui.state import State, Template
from tests.random_edits import check_valid, random_edit, starting_melodies


def first_state(melody):
    template, ids = Template(melody), [note.id for note in melody.notes]
    pins = (Pin("Leloa", "3pc", (tuple(ids[:3]), tuple(ids[4:7]))),) if ids else ()
    return State(template, decisions=Decisions(pins), locks={template: frozenset(ids[::3])})


def short_bars(melody):
    bars = pairwise(melody.barlines)
    return sum(end - start < melody.place_in_bar(start)[0].bar_length for start, end in bars)


@pytest.mark.parametrize("seed", range(12))
def test_any_edits_keep_bars_valid_survive_saving_and_undo_to_the_start(qapp, tmp_path, seed):
    random, document, path = Random(seed), Document(), tmp_path / "doinua.doinu"
    document.state.set(first_state(starting_melodies()[seed % 4]))
    history = [project_of(document.state.value)]
    for step in range(25):
        before = document.state.value.template.melody
        edit = random_edit(before, random)
        document.change("Edit", document.state.value.edited(edit.melody))
        state = document.state.value
        check_valid(edit.melody)
        assert set(edit.focus) <= {event.id for event in edit.melody.events}
        if edit.recipe:  # an edit of the notes, and not of the metre
            assert short_bars(edit.melody) <= short_bars(before)
        history.append(project_of(state))
        if step % 5 == 4:
            save_project(history[-1], path)
            opened = state_of(open_project(path).project)
            assert project_of(opened) == history[-1]
            assert analyse(opened.template.melody, decisions=opened.decisions) == analyse(
                edit.melody, decisions=state.decisions
            )
    for earlier in reversed(history[:-1]):
        document.history.undo()
        assert project_of(document.state.value) == earlier
    assert not document.history.canUndo()
    document.history.setIndex(document.history.count())
    assert project_of(document.state.value) == history[-1]
