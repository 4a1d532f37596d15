"""Style clusters, origins and tune types."""

from .noop import QT_TRANSLATE_NOOP

TEXTS = {
    "clusters-too-few": QT_TRANSLATE_NOOP(
        "messages", "{name} holds too few usable tunes to cluster: {found}, where it takes {least}."
    ),
    "clusters-too-many": QT_TRANSLATE_NOOP(
        "messages",
        "{name} holds more than {limit} tunes, which is the most that Doinu clusters. Choose a "
        "part of it.",
    ),
    "clusters-too-short": QT_TRANSLATE_NOOP(
        "messages", "A melody needs at least {least} notes to be placed in a style."
    ),
    "clusters-no-study": QT_TRANSLATE_NOOP(
        "messages",
        "The study needs tunes that differ: at least {least}, of which {templates} serve as "
        "templates.",
    ),
    "cluster-name": QT_TRANSLATE_NOOP("messages", "{first} · {second}"),
    "cluster-plain": QT_TRANSLATE_NOOP("messages", "A little of everything"),
    "cluster-trait": QT_TRANSLATE_NOOP("messages", "{figure}: {share}% (usually {usual}%)"),
    "cluster-label": QT_TRANSLATE_NOOP("messages", "{label} {share}%"),
    "figure-repeats": QT_TRANSLATE_NOOP("messages", "Repeated notes"),
    "figure-repeats-often": QT_TRANSLATE_NOOP("messages", "Reciting on one note"),
    "figure-repeats-seldom": QT_TRANSLATE_NOOP("messages", "Always on the move"),
    "figure-leaps": QT_TRANSLATE_NOOP("messages", "Leaps"),
    "figure-leaps-often": QT_TRANSLATE_NOOP("messages", "Leaping"),
    "figure-leaps-seldom": QT_TRANSLATE_NOOP("messages", "Smooth"),
    "figure-falling": QT_TRANSLATE_NOOP("messages", "Two steps down in a row"),
    "figure-falling-often": QT_TRANSLATE_NOOP("messages", "Falling scales"),
    "figure-rising": QT_TRANSLATE_NOOP("messages", "Two steps up in a row"),
    "figure-rising-often": QT_TRANSLATE_NOOP("messages", "Rising scales"),
    "figure-turns": QT_TRANSLATE_NOOP("messages", "A step and a step back"),
    "figure-turns-often": QT_TRANSLATE_NOOP("messages", "Turning figures"),
    "figure-chords": QT_TRANSLATE_NOOP("messages", "Two leaps the same way"),
    "figure-chords-often": QT_TRANSLATE_NOOP("messages", "Broken chords"),
    "figure-zigzags": QT_TRANSLATE_NOOP("messages", "A leap and a leap back"),
    "figure-zigzags-often": QT_TRANSLATE_NOOP("messages", "Zigzags"),
    "figure-semitones": QT_TRANSLATE_NOOP("messages", "Semitones"),
    "figure-semitones-often": QT_TRANSLATE_NOOP("messages", "Rich in semitones"),
    "figure-semitones-seldom": QT_TRANSLATE_NOOP("messages", "Pentatonic colour"),
    "figure-fourths": QT_TRANSLATE_NOOP("messages", "Fourths and fifths"),
    "figure-fourths-often": QT_TRANSLATE_NOOP("messages", "Open fourths and fifths"),
    "origins-measured": QT_TRANSLATE_NOOP(
        "messages",
        "Right for {accuracy}% of {count} held-out tunes; always naming the commonest class gets "
        "{baseline}%. With the {classes} classes counted equally: {balanced}%.",
    ),
    "origins-caveat": QT_TRANSLATE_NOOP(
        "messages",
        "These are the nearest of a few classes, whose grouping is model-labelled. Each origin "
        "comes mostly from one or two collections, so it also reflects their editors. No Basque "
        "tunes are among them: a tune from elsewhere still gets one of these names.",
    ),
    "origins-too-short": QT_TRANSLATE_NOOP(
        "messages", "Origin and type need at least {least} notes."
    ),
    "origin-china": QT_TRANSLATE_NOOP("messages", "China"),
    "origin-ireland": QT_TRANSLATE_NOOP("messages", "Ireland"),
    "origin-scotland": QT_TRANSLATE_NOOP("messages", "Scotland"),
    "origin-lorraine": QT_TRANSLATE_NOOP("messages", "Lorraine, Luxembourg"),
    "origin-netherlands": QT_TRANSLATE_NOOP("messages", "Low Countries"),
    "origin-alps": QT_TRANSLATE_NOOP("messages", "Austria, Switzerland"),
    "origin-germany": QT_TRANSLATE_NOOP("messages", "Germany"),
    "origin-east": QT_TRANSLATE_NOOP("messages", "Eastern Europe"),
    "type-slip-jig": QT_TRANSLATE_NOOP("messages", "Slip jig"),
    "type-jig": QT_TRANSLATE_NOOP("messages", "Jig"),
    "type-reel": QT_TRANSLATE_NOOP("messages", "Reel"),
    "type-hornpipe": QT_TRANSLATE_NOOP("messages", "Hornpipe"),
    "type-strathspey": QT_TRANSLATE_NOOP("messages", "Strathspey"),
    "type-air": QT_TRANSLATE_NOOP("messages", "Air"),
    "type-mountain-song": QT_TRANSLATE_NOOP("messages", "Chinese mountain song"),
    "type-ditty": QT_TRANSLATE_NOOP("messages", "Chinese lyric song"),
    "type-work-song": QT_TRANSLATE_NOOP("messages", "Chinese work song"),
    "type-hymn": QT_TRANSLATE_NOOP("messages", "Hymn, sacred song"),
    "type-children": QT_TRANSLATE_NOOP("messages", "Children's song"),
    "type-ballad": QT_TRANSLATE_NOOP("messages", "Ballad"),
    "type-love-song": QT_TRANSLATE_NOOP("messages", "Love song"),
    "type-social-song": QT_TRANSLATE_NOOP("messages", "Social song"),
}
