"""ABC's repeats, where abc2xml would read them otherwise than the standard does."""

import re
from xml.etree.ElementTree import Element, SubElement

_TIMES = "\U000f0101"  # marks an annotation of ours


def with_plain_repeats(line: str, *, counts_colons: bool) -> str:
    """Between |:: and ::| a passage is played three times."""
    if counts_colons:
        line = re.sub(r"(?<![|:])(::+)\|", lambda end: f'"^{_TIMES}{len(end[1]) + 1}"y:|', line)
        line = re.sub(r"\|::+(?![|:])", "|:", line)
    # Without a spacer between them, `| :|` is taken for a start.
    return re.sub(r"(^|\|]? +)(?=:[|:])", r"\1y", line)


def add_counts(score: Element) -> None:
    for measure in score.iter("measure"):
        for words in measure.iter("words"):
            if words.text and words.text.startswith(_TIMES):
                for repeat in measure.iterfind("barline/repeat[@direction='backward']"):
                    repeat.set("times", words.text[1:])
                words.text = ""


def add_implied_starts(score: Element) -> None:
    """After the first, a repeat with no start goes back only to the latest double bar."""
    for part in score.iterfind("part"):
        strain: Element | None = None  # the bar after that double bar
        is_settled, follows_double_bar = True, False
        bar_count = 0
        for measure in part.iterfind("measure"):
            # A double bar may only set off an upbeat, which is repeated with its strain.
            if follows_double_bar and bar_count > 1 and not is_settled:
                strain = measure
            if measure.find("barline/repeat[@direction='forward']") is not None:
                strain, is_settled = None, True
            if (ending := measure.find("barline/ending[@type='start']")) is not None:
                is_settled = ending.get("number", "").startswith("1")
                strain = strain if is_settled and strain is not measure else None
                bar_count = max(bar_count, 1)
            bar_count += measure.find("note") is not None
            if measure.find("barline/repeat[@direction='backward']") is not None:
                if strain is not None:
                    barline = SubElement(strain, "barline", location="left")
                    SubElement(barline, "repeat", direction="forward")
                strain, is_settled, bar_count = None, False, 0
            style = measure.findtext("barline[@location='right']/bar-style")
            follows_double_bar = style in ("light-light", "light-heavy")
