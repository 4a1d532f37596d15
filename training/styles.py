"""Rebuilds the shipped style from music21's Essen songs."""

from doinu.core.styles.corpora import essen_songs
from doinu.core.styles.style import DEFAULT_STYLE, Style

if __name__ == "__main__":
    songs = [song.melody for song in essen_songs() if song.is_european]
    Style.learn(songs).save(DEFAULT_STYLE)
