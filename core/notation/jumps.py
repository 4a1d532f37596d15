"""The words that are printed for a jump."""

from collections.abc import Sequence

from ..music.form import Sign, SignKind, way_out_after

_WORDS = {
    SignKind.TO_CODA: "To Coda",
    SignKind.FINE: "Fine",
    SignKind.DA_CAPO: "D.C.",
    SignKind.DAL_SEGNO: "D.S.",
}
_DESTINATIONS = {SignKind.FINE: " al Fine", SignKind.TO_CODA: " al Coda"}


def jump_words(sign: Sign, signs: Sequence[Sign]) -> str | None:
    """Such as "D.C. al Fine". None for a segno or a coda, which is a symbol."""
    way_out = way_out_after(sign, signs)
    return _WORDS[sign.kind] + _DESTINATIONS[way_out] if way_out else _WORDS.get(sign.kind)
