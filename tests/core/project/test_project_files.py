import json
import os
import subprocess
import sys
from dataclasses import fields, replace
from fractions import Fraction
from pathlib import Path

import pytest

from doinu.core.analysis.decisions import Pin, Rejection
from doinu.core.analysis.settings import AnalysisSettings, Covering
from doinu.core.formats.melody_json import melody_as_json, melody_from_json
from doinu.core.formats.reading import read_melody
from doinu.core.generation.settings import GenerationSettings, Method, Vary
from doinu.core.generation.thesis_settings import MelodicStructure, ThesisSettings
from doinu.core.messages import DoinuError, message
from doinu.core.music.form import Leg, SignKind
from doinu.core.music.key import Key, Mode
from doinu.core.music.meter import Meter
from doinu.core.music.note import ChordSymbol, Grace, Marks, Ornament, Syllable
from doinu.core.music.pitch import Pitch
from doinu.core.music.timeline import Change
from doinu.core.project.files import from_bytes, open_project, save_project, to_bytes
from doinu.core.project.project import Project, SavedTemplate
from doinu.gui.projects.snapshots import project_of, state_of
from doinu.gui.state import State
from doinu.gui.wording import word
from tests.random_projects import random_state
from tests.tunes import tune

# Never write this file again: it stands for the projects that users have saved.
VERSION_1 = Path(__file__).with_name("version-1.doinu")
SMALL = Project(SavedTemplate(tune("C4 D4 E4:2")))


def test_the_stored_project_of_version_1_opens_with_every_field():
    project = from_bytes(VERSION_1.read_bytes())
    template, melody = project.template, project.template.melody
    assert (melody.title, melody.credit) == ("Iruñeko goiza", "Written for Doinu")
    assert (melody.start, melody.end, melody.phrases_guessed) == (2, Fraction(31, 2), True)
    assert melody.pitches == (69, *(62, 64, 65, 67, 69, 70, 69) * 2, 73, 74)
    assert melody.phrases == ((0, 8), (8, 15), (15, 17))
    assert melody.durations[3] == Fraction(1, 3)
    later = Fraction(25, 2)
    assert melody.keys == (Change(0, Key(2, Mode.MINOR), True), Change(later, Key(2)))
    assert melody.meters == (Change(0, Meter(5, 8, (2, 2, 1)), True), Change(later, Meter(3, 4)))
    assert melody.tempos == (Change(0, 100, True), Change(later, 72.5))
    assert melody.form.legs[1] == Leg(Fraction(15, 2), Fraction(5, 2), 8)
    assert melody.form.divisions == (Fraction(7, 2),)
    assert project.takes[0].structure.rejected[0].occurrences == ((4, 7), (11, 14))
    assert (melody.form.signs[1].kind, melody.form.signs[1].passes) == (
        SignKind.START_ENDING,
        (1, 2),
    )
    assert melody.notes[0].lyrics == (Syllable("Goi", True), None, Syllable("Ai", extender=True))
    grace, chord = Grace(Pitch(68, 8), 0.25, True), ChordSymbol(2, "minor", -1, "m", 0.25)
    assert melody.notes[0].marks == Marks((grace,), tuple(Ornament)[:8], (chord,), True, True)
    assert melody.notes[-1].marks.ends_slur
    assert (template.credit, template.source_name) == ("From a test", "goiza.abc")
    assert "5/8" in word(template.warnings[0]) and "2 in all" in word(template.warnings[1])
    assert (template.last_number, project.locks) == (3, {0, 18})

    viewpoints = ("pitch", "3pc+d3pc", "dur")
    assert project.analysis == AnalysisSettings(7.5, 12, viewpoints, 4, 2, Covering.LENGTH)
    passages = tuple(range(1, 8)), tuple(range(9, 16))
    assert project.decisions.pins == (Pin("Leloa", "pitch", passages, colour=4, depth=1),)
    assert project.decisions.rejections == (Rejection("R2", "dur", ((3, 4, 5), (11, 12, 13)), 1),)
    assert project.generation == GenerationSettings(
        vary=Vary.BOTH,
        method=Method.HILL_CLIMB,
        style="./styles/Nire doinuak.doinustyle",
        pitches=frozenset({62, 64, 65, 67, 69, 70, 73, 74, 76}),
        durations=frozenset({Fraction(1, 3), 0.5, 1, 1.5, 2}),
        distance=0.25,
        adventure=0.125,
        singer_range=(57, 77),
        largest_leap=7,
        key=Key(2, Mode.DORIAN),
        thesis=ThesisSettings("5pc", 2, 4, MelodicStructure.REDUCED_LABELS),
    )
    assert (project.count, project.fixed_seed) == (3, 77)
    assert (project.order, project.kept_only) == ("closeness", True)

    assert (project.batch.seed, project.batch.scope[:15]) == (77, "in the selected")
    assert "1" in word(project.batch.notices[0]) and "3" in word(project.batch.notices[0])
    new, old = project.takes
    assert (new.number, new.name, new.is_kept, new.locks) == (4, "Gaua", True, {0, 17})
    made = new.variation
    assert (made.seed, made.number, made.changed, made.bits) == (77, 1, (16,), 1.5)
    assert made.settings == replace(project.generation, locked={0}, selection={17, 18})
    assert made.convergence == {"pitch": ((0, 4.5), (12, 3.25)), "duration": ((0, 2),)}
    assert (made.melody.pitches[-1], new.template) == (69, None)
    (pattern,) = new.structure.melodic
    assert (pattern.interest, pattern.occurrences) == (12.5, ((1, 8), (8, 15)))
    assert (pattern.pinned, pattern.colour, pattern.borne_out) == (True, 4, False)
    assert (pattern.children[0].viewpoint, new.structure.rhythmic[0].label) == ("3pc+d3pc", "R1")
    assert (old.template.melody.pitches[-2], old.template.lineage, old.number) == (76, 1, 2)


@pytest.mark.parametrize("seed", range(24))
def test_any_state_survives_saving_and_opening(seed, tmp_path):
    state, path = random_state(seed), tmp_path / "work.doinu"
    save_project(project_of(state), path)
    back = state_of(open_project(path).project)
    assert project_of(back) == project_of(state)
    # The rest hold tunes, which compare by identity.
    apart = {"template", "batch", "kept", "names", "locks", "file"}
    for name in {field.name for field in fields(State)} - apart:
        assert getattr(back, name) == getattr(state, name)
    assert back.template.melody == state.template.melody
    for one, other in zip(back.listed, state.listed, strict=True):
        assert (one.variation, one.structure) == (other.variation, other.structure)
        assert one.variation.convergence == other.variation.convergence
        assert one.template.melody == other.template.melody
        assert _standing(back, one) == _standing(state, other)
    assert melody_from_json(melody_as_json(state.template.melody)) == state.template.melody


def _standing(state, take):
    own, present = take.template, state.template
    ties = own is present, own.lineage is present.lineage, take in state.kept
    return ties, state.names.get(take, ""), state.locks_of(take), take.number


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_a_project_opens_as_an_editor_saves_it_and_under_any_name(encoding, tmp_path):
    text = json.dumps(json.loads(VERSION_1.read_bytes()), indent=1, sort_keys=True)
    path = tmp_path / "tune.txt"
    path.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert from_bytes(path.read_bytes()) == from_bytes(VERSION_1.read_bytes())
    assert read_melody(path).melody == from_bytes(VERSION_1.read_bytes()).template.melody


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ('"version": 1', '"version": 2, "novelty": 1', "newer Doinu, in format version 2"),
        ('"version": 1', '"version": "1"', "`version`"),
        ('"version": 1', '"version": 1,,', "line 3"),
        ('"id": 1,', '"id": 0,', "one event with the id 0"),
        ('"id": 1,', '"id": 1, "id": 99,', "`id` stands twice"),
        ('"id": 1,', '"id": true,', "template.melody.events[1].id"),
        ('"id": 1, "pitch"', '"id": 1, "pich"', "pich"),
        ('"D4"', '"H4"', "note name"),
        ('"1/3"', '"0"', "above 0"),
        ('"1/3"', '"-1/3"', "from 0 up"),
        ('"1/3"', '"1/0"', "from 0 up"),
        ('"1/3"', "0.33", 'such as "3/2"'),
        ('"1/3"', '"1e999999999"', "from 0 up"),
        ('"1/3"', '"99999999"', "at most"),
        ('"1/3"', '"2/3"', "legs"),
        ('"unit": 8', '"unit": 0', "meters[0].unit"),
        ("72.5", "NaN", "tempos[1]"),
        ('"structure": 1', '"structure": 2', "variation 2"),
        ('"earlier_template": 0', '"earlier_template": 1', "variation 2"),
        ("[8, 15]", "[80, 87]", "every note that its structure names"),
        ('"changed": [16]', '"changed": [17]', "indexes"),
        ('"3pc+d3pc"', '"colour"', "viewpoint"),
        ('"count": 3,\n', f'"count": {"[" * 100_000}', "nested too deeply"),
    ],
    ids=lambda value: value[:24],
)
def test_a_damaged_project_is_refused_with_the_place_and_the_cause(old, new, told):
    with pytest.raises(DoinuError) as refusal:
        from_bytes(VERSION_1.read_text("utf-8").replace(old, new, 1).encode())
    assert told in word(refusal.value.message)


def test_a_warning_that_this_version_does_not_know_is_still_worded():
    template = replace(SMALL.template, warnings=(message("renamed"), message("uneven-bars")))
    for warning in from_bytes(to_bytes(Project(template))).template.warnings:
        assert warning.code in word(warning)


def test_a_style_is_found_beside_a_moved_project_and_names_no_user(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    here, there = tmp_path / "here", tmp_path / "there"
    here.mkdir()
    for style in (here / "own.doinustyle", tmp_path / "far" / "own.doinustyle"):
        project = replace(SMALL, generation=GenerationSettings(style=str(style)))
        save_project(project, here / "work.doinu")
        assert str(tmp_path) not in (here / "work.doinu").read_text()
        assert open_project(here / "work.doinu").project == project
    here.rename(there)
    (there / "own.doinustyle").touch()
    found = open_project(there / "work.doinu").project.generation.style
    assert found == str(there / "own.doinustyle")


def test_a_project_that_would_not_open_again_replaces_nothing(tmp_path):
    path = tmp_path / "work.doinu"
    save_project(SMALL, path)
    with pytest.raises(DoinuError, match="project-unverified"):
        save_project(replace(SMALL, count=0), path)
    assert (open_project(path).project, list(tmp_path.iterdir())) == (SMALL, [path])


def test_a_save_clears_away_old_drafts_but_not_one_that_is_being_written(tmp_path):
    old, new = (tmp_path / f".doinu-{digit * 12}.part" for digit in "01")
    old.touch()
    new.touch()
    os.utime(old, (0, 0))
    save_project(SMALL, tmp_path / "work.doinu")
    assert (old.exists(), new.exists()) == (False, True)


SAVE_UNDER_HINDRANCE = """
import os, resource, sys
from pathlib import Path
from doinu.core.project.files import DoinuError, from_bytes, save_project
project = from_bytes(Path(sys.argv[1]).read_bytes())
def attempt():
    try:
        save_project(project, Path("work.doinu"))
    except DoinuError as error:
        print(error.message.values["reason"])
resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))
attempt()
os.chmod(".", 0o555)
if os.geteuid() == 0:
    os.seteuid(65534)
attempt()
"""


@pytest.mark.skipif(os.name != "posix", reason="needs resource limits")
def test_a_full_disk_or_a_read_only_folder_leaves_the_old_file_whole(tmp_path):
    path = tmp_path / "work.doinu"
    save_project(SMALL, path)
    path.chmod(0o666)
    command = [sys.executable, "-c", SAVE_UNDER_HINDRANCE, VERSION_1]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    tmp_path.chmod(0o700)
    assert done.stdout.splitlines() == ["File too large", "Permission denied"]
    assert (open_project(path).project, list(tmp_path.iterdir())) == (SMALL, [path])
