import pytest
from joblib import parallel_config

from doinu.core.formats.reading import read_melody
from doinu.core.styles import corpora

INSTALLED = corpora.corpus_folder()


@pytest.fixture
def sample(tmp_path, monkeypatch):
    """Copies the start of some installed files into a corpus of their own."""

    def copy(*names, tunes=None):
        for name in names:
            data = (INSTALLED / name).read_bytes()
            (tmp_path / name).parent.mkdir(exist_ok=True)
            kept = b"X:".join(data.split(b"X:")[: tunes + 1]) if tunes else data
            (tmp_path / name).write_bytes(kept)

    monkeypatch.setattr(corpora, "corpus_folder", lambda: tmp_path)
    with parallel_config(backend="sequential"):
        yield copy


def test_essen_groups_variants_knows_origins_and_skips_duplicates(sample):
    sample(*(f"essenFolksong/{name}.abc" for name in ("erk10", "han1", "test0")), tunes=2)
    assert [(song.name, song.family, song.is_european) for song in corpora.essen_songs()] == [
        ("E0001", "E0001", True),
        ("E0001A", "E0001", True),
        ("C0002", "C0002", False),
        ("C0003", "C0003", False),
    ]


def test_an_essen_song_is_the_same_when_a_user_opens_its_file(sample):
    sample("essenFolksong/altdeu10.abc", tunes=1)
    (song,) = corpora.essen_songs()
    assert song.melody == read_melody(INSTALLED / "essenFolksong/altdeu10.abc").melody
    assert song.melody.key.mode.has_minor_third
    assert len(song.melody.phrases) == 9


def test_an_irish_tune_in_two_files_is_listed_once(sample, tmp_path):
    sample("oneills1850/0001-0050.abc", tunes=2)
    folder = tmp_path / "oneills1850"
    (folder / "again.abc").write_bytes((folder / "0001-0050.abc").read_bytes())
    assert [tune.family for tune in corpora.irish_tunes()] == ["enchantedvalley", "fareyouwell"]


def test_chorales_are_sopranos_phrased_by_their_fermatas(sample):
    sample("bach/bwv244.15.mxl", "bach/bwv244.17.mxl", "bach/bwv269.mxl", "bach/bwv846.mxl")
    first, same_hymn, other = corpora.chorale_melodies()
    assert first.family == same_hymn.family != other.family
    assert other.melody.pitches[:4] == (67, 67, 74, 71)
    assert all(note.ends_phrase == note.marks.fermata for note in other.melody.notes)
