from dataclasses import replace

import pytest

from doinu.core.classification.families import collection, guide
from doinu.core.classification.families.collection import LabelledTunes
from doinu.core.classification.families.copies import copied_share, with_remark
from doinu.core.classification.families.library_search import LibrarySearch
from doinu.core.classification.families.sketches import Sketches, sketches_of
from doinu.core.classification.families.tune import Tune, titled_tune
from doinu.core.classification.families.verdict import Known, Match, Verdict
from doinu.core.formats.reading import read_melody
from doinu.core.library.facts import facts_of
from doinu.core.library.library import Library
from doinu.core.library.sources import OwnFolders
from doinu.core.progress import Cancelled
from doinu.core.styles.corpora import corpus_folder
from tests.families import labelled_folder, song
from tests.folders import leaping_song, save
from tests.libraries import use_small_corpus


def test_a_collection_is_read_once_and_then_only_where_it_changed(tmp_path, monkeypatch):
    folder, cache, read = labelled_folder(tmp_path / "tunes"), tmp_path / "cache", []
    monkeypatch.setattr(collection, "titled_tune", lambda *at: read.append(at) or titled_tune(*at))

    def stop_at_five(done, _):
        if done == 5:
            raise Cancelled

    def verdict():
        read.clear()
        found = LabelledTunes(folder, cache).verdict(Tune.of(song(1)))
        return found.families, [(match.known.title, match.similarity) for match in found.matches]

    with pytest.raises(Cancelled):
        LabelledTunes(folder, cache, stop_at_five)
    first = verdict()
    assert (next(iter(first[0])), len(read)) == ("Beñat", 5)
    assert (verdict(), read) == (first, [])
    for damaged in cache.iterdir():
        damaged.write_bytes(damaged.read_bytes()[:200])
    assert verdict() == first
    save(folder / "0-1.musicxml", song(1))
    assert (verdict()[1][0], len(read)) == (("Song 1.0", pytest.approx(1)), 1)


def test_a_tune_like_none_of_the_collection_is_doubted(tmp_path):
    tunes = LabelledTunes(labelled_folder(tmp_path, size=1))
    assert tunes.verdict(Tune.of(leaping_song(1))).remark.code == "family-weak"
    assert tunes.verdict(Tune.of(song(1))).remark is None


def test_the_library_is_searched_before_it_is_indexed(tmp_path):
    melody = read_melody(corpus_folder() / "essenFolksong" / "kinder0.abc", 30).melody
    search = LibrarySearch(Library(tmp_path / "index", OwnFolders(tmp_path / "own")))
    first = next(search.verdicts(Tune.of(melody)))
    assert first.matches[0].known.title == melody.title
    assert first.searched > 12_000 and first.is_partial


def test_the_shipped_guide_has_the_sketches_that_the_code_makes():
    places = list(guide.guided_tunes().items())[500::2500]
    for (books, file, number), sketch in places:
        line = facts_of(books.folder / file, number).line
        assert (sketches_of([Tune.of_line(line, 0)]) == sketch).all()
    assert len(places) > 3


def test_the_users_folders_join_the_search_as_they_are_indexed(tmp_path, monkeypatch):
    use_small_corpus(tmp_path / "corpus", monkeypatch)
    library = Library(tmp_path / "index", OwnFolders(tmp_path / "own"))
    search, query = LibrarySearch(library), Tune.of(song(2, 1))
    assert [each.matches for each in search.verdicts(query)] == [[]]
    library.own_folders.add(labelled_folder(tmp_path / "tunes", size=1))
    list(library.update())
    (verdict,) = search.verdicts(query)
    assert (verdict.matches[0].known.title, verdict.searched) == ("Song 2.1", 6)
    assert not verdict.is_partial and not verdict.remark
    (stranger,) = search.verdicts(Tune.of(leaping_song(1)))
    assert stranger.remark.code == "family-none-near"


def test_a_sketch_finds_a_variant_in_another_key():
    tunes = [Tune.of(song(family)) for family in range(12)]
    variant = Tune.of(song(7, 1))
    query = replace(variant, pitches=variant.pitches + 5)
    assert Sketches(sketches_of(tunes)).order(query)[0] == 7


def test_an_excerpt_or_a_repeat_in_another_key_is_a_copy():
    melody = song(0)
    whole = Tune.of(melody)
    twice = Tune.of(replace(melody, events=melody.events[4:28] * 2))
    assert copied_share(replace(twice, pitches=twice.pitches + 14), whole) == 1 - 3 / 48
    assert copied_share(Tune.of(song(0, 1, changes=2)), whole) == 1 - 2 / 32
    assert copied_share(Tune.of(song(1)), whole) < 0.6


@pytest.mark.parametrize(
    ("query", "template", "code"),
    [
        (song(0, 1), None, "family-known"),
        (song(0, 1), song(1), "family-copy"),
        (song(0, 1), song(0), "family-inherited"),
        (song(0, 1, changes=12), song(0), "family-inherited"),
        (song(0, 1, changes=12), None, None),
        (song(1), song(2), None),
        (replace(song(0), events=song(0).events[:8]), song(1), None),
    ],
)
def test_only_a_likeness_that_is_not_the_templates_earns_a_warning(query, template, code, tmp_path):
    found = Verdict([Match(Known("Old", tmp_path, 1, Tune.of(song(0))), 0.9)], 1)
    verdict = with_remark(found, Tune.of(query), template and Tune.of(template))
    assert (verdict.remark and verdict.remark.code) == code
    assert verdict.is_warning == (code == "family-copy")
