from dataclasses import replace

import pytest

from doinu.core.formats.folders import Entry
from doinu.core.generation.appraisal import pitch_bits
from doinu.core.learning.folder import learn_style, read_examples, share_in_runs
from doinu.core.styles.style import load_style
from doinu.gui.wording import word
from tests.folders import DRONE, leaping_song, save, songs_in
from tests.tunes import tune


def test_twenty_tunes_teach_a_manner_that_holds_for_unseen_ones(tmp_path):
    adapted = learn_style("leaps", read_examples(songs_in(tmp_path, 20)))
    assert (adapted.style.name, adapted.style.tunes) == ("leaps", 20)
    assert adapted.held_out > 0
    assert adapted.bits < adapted.start_bits
    unseen = [leaping_song(seed) for seed in range(100, 110)]
    assert pitch_bits(unseen, adapted.style) < pitch_bits(unseen, load_style(adapted.start))


def test_a_copy_is_dropped_whatever_its_format_title_or_key(tmp_path):
    song = leaping_song(1)
    higher = tuple(replace(note, pitch=note.pitch.transposed(2, 2)) for note in song.events)
    slower = (replace(song.events[0], duration=song.events[0].duration * 2), *song.events[1:])
    save(tmp_path / "a.mid", song)
    save(tmp_path / "b.musicxml", song, title="Another name")
    save(tmp_path / "c.mid", song, events=higher)
    save(tmp_path / "variant.mid", song, events=slower)
    examples = read_examples(tmp_path)
    assert list(examples.tunes) == [Entry("a.mid"), Entry("variant.mid")]
    assert [word(each.reason) for each in examples.skipped] == ["It is the same tune as a.mid."] * 2


@pytest.mark.parametrize(
    ("drop", "codes"), [(False, ["tune-too-short"]), (True, ["tune-repetitive", "tune-too-short"])]
)
def test_droning_tunes_are_dropped_only_on_request(tmp_path, drop, codes):
    save(songs_in(tmp_path, 1) / "drone.mid", DRONE)
    save(tmp_path / "scrap.mid", "C4 D4")
    examples = read_examples(tmp_path, drop_repetitive=drop)
    assert [each.reason.code for each in examples.skipped] == codes


def test_a_run_takes_four_equal_pitches():
    assert share_in_runs(tune("C4 C4 C4 D4 E4 E4 E4 E4")) == 0.5
