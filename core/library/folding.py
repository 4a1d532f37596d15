"""Text as it is compared: without case, accents or punctuation."""

import re
import unicodedata

_UNMARKED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_SILENT = re.compile(r"[\u0300-\u036f'’`]")
_WORD = re.compile(r"[^\W_]+")
# Essen names its places in German.
_IN_ENGLISH = {
    "europa": "europe",
    "asien": "asia",
    "amerika": "america",
    "daenemark": "denmark",
    "deutschland": "germany",
    "elsass": "alsace",
    "frankreich": "france",
    "irland": "ireland",
    "italien": "italy",
    "jugoslawien": "yugoslavia",
    "lothringen": "lorraine",
    "luxemburg": "luxembourg",
    "niederlande": "netherlands",
    "oesterreich": "austria",
    "polen": "poland",
    "rumaenien": "romania",
    "russland": "russia",
    "schweden": "sweden",
    "schweiz": "switzerland",
    "tschechoslowakei": "czechoslovakia",
    "ungarn": "hungary",
}
_CONTINENT = re.compile(r"\A(\w*(europa|asien|amerika), *)+(?=\w)", re.I)
_GERMAN_PLACE = re.compile("|".join(_IN_ENGLISH))


def folded(text: str) -> str:
    plain = _SILENT.sub("", unicodedata.normalize("NFKD", text.casefold()))
    return " ".join(_WORD.findall(plain if plain.isascii() else plain.translate(_UNMARKED)))


def place_of(origin: str) -> str:
    """Without the continent and its part, with which Essen starts."""
    return _CONTINENT.sub("", origin)


def folded_origin(origin: str) -> str:
    """It starts as `place_of` does, to sort by, and ends with the places' English names."""
    place = place_of(origin)
    text = folded(f"{place} {origin.removesuffix(place)}")
    return " ".join([text, *(_IN_ENGLISH[place] for place in _GERMAN_PLACE.findall(text))])


def spellings(query: str) -> list[tuple[str, str]]:
    """Two for each word, since ä may stand as a or as ae."""
    spelled_out = unicodedata.normalize("NFC", query.casefold()).translate(_SPELLED_OUT)
    return list(zip(folded(query).split(), folded(spelled_out).split(), strict=True))
