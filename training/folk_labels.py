"""The library's origins and tune types, tidied into classes. The grouping is model-labelled."""

import re

# The first that matches counts. A tune that matches none is left out.
_ORIGINS = {
    "china": r"china",
    "ireland": r"ireland|irland|irish",
    "scotland": r"scotland|scotch|schottland",
    "lorraine": r"lothringen|luxemburg|elsass",
    "netherlands": r"^(?!.*deutschland).*(niederlande|flamen|brabant)",
    "alps": r"^(?!.*deutschland).*(oesterreich|schweiz|tirol|steiermark)",
    "germany": r"deutschland",
    "east": r"osteuropa",
}
_TYPES = {
    "slip-jig": r"^slip ?jig",
    "jig": r"^(double )?jig",
    "reel": r"^reel",
    "hornpipe": r"^(hornpipe|clog)",
    "strathspey": r"^(strathspey|highland fling)",
    "air": r"^air$",
    "mountain-song": r"^shange",
    "ditty": r"^(xiaodiao|wuge)",
    "work-song": r"^haozi",
    "hymn": r"^chorale|geistlich|religi|choral",
    "children": r"^kinder|kinderlied|wiegen",
    "ballad": r"ballade|romanze|erza?e?hl|^sage",
    "love-song": r"^(liebe|abschied|lyrisch|kilt|tage -|tage-)",
    "social-song": r"soldat|krieg|vaterland|trink|zech|student|gesellig|staende|ja?e?ger|wander"
    r"|beruf|handwerk|scherz|spott|^tanz",
}
# O'Neill's book is in sections, and many of its tunes state no type. The last number of each:
_ONEILL = {625: "air", 700: "", 1115: "jig", 1175: "slip-jig", 1555: "reel", 1780: "hornpipe"}


def origin_class(origin: str) -> str:
    return _first(_ORIGINS, origin)


def type_class(tune_type: str) -> str:
    return _first(_TYPES, tune_type)


def oneill_section(number: int) -> str:
    return next((kind for last, kind in _ONEILL.items() if number <= last), "")


def _first(patterns: dict[str, str], text: str) -> str:
    return next((code for code, found in patterns.items() if re.search(found, text, re.I)), "")
