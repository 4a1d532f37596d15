from dataclasses import asdict, replace
from random import Random

import pytest

from benchmarks.checker import collapses, faults, moved_locks
from benchmarks.judging.judges import judge, statistics
from benchmarks.judging.passages import longest_shared
from benchmarks.judging.tune import Tune
from doinu.cli.notes import as_json
from doinu.core.analysis.structure import Pattern, Structure
from doinu.core.generation.settings import Vary
from doinu.core.music.extraction import Reading
from doinu.core.styles.corpora import CorpusTune
from tests.tunes import tune
from training import corpus_cache
from training.shares import share_of

SCALE = [f"{letter}{octave}" for octave in (4, 5) for letter in "CDEFGAB"]
NO_PATTERNS = asdict(Structure())


def notes(text):
    return as_json(Reading(tune(text), ()))


def walks(seed, moves, count=40):
    random, tunes = Random(seed), []
    for _ in range(count):
        places = [7]
        while len(places) < 24:
            places.append(min(13, max(0, places[-1] + random.choice(moves))))
        tunes.append(Tune(tune(" ".join(SCALE[place] for place in places))))
    return tunes


def test_the_judges_tell_steps_from_leaps_but_not_steps_from_steps():
    steps, families = walks(1, (-1, 1)), [str(number) for number in range(40)] * 2
    unlike = judge(steps, walks(2, (-3, -1, 1, 3)), families, Vary.MELODY)
    alike = judge(steps, walks(3, (-1, 1)), families, Vary.MELODY)
    assert min(unlike.forest, unlike.ngrams) > 0.9
    assert alike.accuracy == pytest.approx(0.5, abs=0.15)


def test_statistics_read_pitches_and_bars():
    found = statistics(Tune(tune("C4:1 D4 C4 D4:2 G4:1 C4:2")), Vary.BOTH)
    assert found["leaps"] == pytest.approx(2 / 5)
    assert found["longest see-saw"] == 2
    assert found["ends on the tonic"] == 1
    assert found["held across a barline"] == pytest.approx(1 / 6)


def test_a_shared_passage_never_runs_from_one_tune_into_the_next():
    found = longest_shared(["abcdef", "xy", "", "fg", "ab"], ["zabc", "defg"])
    assert found.tolist() == [3, 0, 0, 2, 2]


def test_the_checker_notices_a_changed_lock_and_a_pitch_outside_the_vocabulary():
    template, variation = notes("C4 D4 E4"), notes("C4 E4 E4")
    assert moved_locks(template, variation, [0, 1]) == ["lock on note 2"]
    assert faults(template, NO_PATTERNS, variation, "melody", pitches={60, 62}) == [
        "pitch vocabulary"
    ]


def test_the_checker_notices_passages_that_stop_differing():
    structure = asdict(Structure((Pattern("A", "3pc", 1, ((0, 2), (2, 4))),)))
    template, halves = notes("C4 D4 C4 E4"), [(0, 2), (2, 4)]
    assert collapses(template, structure, notes("D4 E4 C4 E4"), halves) == []
    assert collapses(template, structure, notes("D4 E4 D4 E4"), halves) == [
        "melodic at notes 1 and 3",
        "phrases at notes 1 and 3",
    ]


def test_a_corpus_is_read_once(tmp_path, monkeypatch):
    readings = [[CorpusTune("first", "family", "Europa", tune("C4 D4"))]]
    expected = readings[0]
    monkeypatch.setattr(corpus_cache, "CACHE", tmp_path / "corpora")
    monkeypatch.setitem(corpus_cache.READERS, "essen", readings.pop)
    assert [corpus_cache.tunes_of("essen") for _ in range(2)] == [expected, expected]


def test_a_family_falls_in_one_share():
    tunes = [
        CorpusTune(f"{family}{variant}", str(family), "", replace(tune("C4"), title=str(family)))
        for family in range(100)
        for variant in "AB"
    ]
    shares = [share_of(tunes, share) for share in ("training", "tuning", "scoring")]
    families = [len({melody.title for melody in share}) for share in shares]
    assert all(families)
    assert sum(families) == 100
