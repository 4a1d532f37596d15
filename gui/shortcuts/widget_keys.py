"""The keys that widgets handle themselves, and so no action tells of.

A test holds this against the source: a module that names a key must list it here.
"""

from ..wording.noop import QT_TRANSLATE_NOOP

# By module: where the keys work, and what each group of them does.
WIDGET_KEYS = {
    "score/selectable": (
        QT_TRANSLATE_NOOP("messages", "On a score"),
        {
            "Left Right": QT_TRANSLATE_NOOP("messages", "Select the previous or next note"),
            "Home End": QT_TRANSLATE_NOOP("messages", "Select the first or last note"),
            "Shift+Left Shift+Right": QT_TRANSLATE_NOOP("messages", "Extend the selection"),
            "Return": QT_TRANSLATE_NOOP("messages", "Play from this note"),
        },
    ),
    "editing/keys": (
        QT_TRANSLATE_NOOP("messages", "During note input"),
        {
            "Left Right": QT_TRANSLATE_NOOP("messages", "Move back or on"),
            "Home End": QT_TRANSLATE_NOOP("messages", "Move to the start or the end"),
            "Esc": QT_TRANSLATE_NOOP("messages", "End note input"),
        },
    ),
    "editing/words": (
        QT_TRANSLATE_NOOP("messages", "While typing words"),
        {
            "Space Right": QT_TRANSLATE_NOOP("messages", "Next note"),
            "Shift+Space Left Backspace": QT_TRANSLATE_NOOP("messages", "Previous note"),
            "-": QT_TRANSLATE_NOOP("messages", "Next syllable of the word"),
            "_": QT_TRANSLATE_NOOP("messages", "Hold the syllable over the next note"),
            "Ctrl+Space": QT_TRANSLATE_NOOP("messages", "A space inside a syllable"),
            "Return Down": QT_TRANSLATE_NOOP("messages", "Next verse"),
            "Up": QT_TRANSLATE_NOOP("messages", "Previous verse"),
            "Esc": QT_TRANSLATE_NOOP("messages", "Finish"),
        },
    ),
    "panels/pattern_tree": (
        QT_TRANSLATE_NOOP("messages", "In a list of patterns"),
        {
            "Return": QT_TRANSLATE_NOOP("messages", "Play the pattern"),
            "Del": QT_TRANSLATE_NOOP("messages", "Reject the pattern"),
        },
    ),
    "structure/handles": (
        QT_TRANSLATE_NOOP("messages", "While dragging a pattern"),
        {
            "Esc": QT_TRANSLATE_NOOP("messages", "Put it back"),
        },
    ),
    "classify/style/dendrogram": (
        QT_TRANSLATE_NOOP("messages", "On the dendrogram"),
        {
            "Up Down": QT_TRANSLATE_NOOP("messages", "Cut into fewer or more clusters"),
            "Left Right": QT_TRANSLATE_NOOP("messages", "Choose the previous or next cluster"),
        },
    ),
    "widgets/piano": (
        QT_TRANSLATE_NOOP("messages", "On the piano keyboard"),
        {
            "Left Right": QT_TRANSLATE_NOOP("messages", "Move by a semitone"),
            "Down Up": QT_TRANSLATE_NOOP("messages", "Move by an octave"),
            "Space Return": QT_TRANSLATE_NOOP("messages", "Allow or forbid the pitch"),
        },
    ),
    "widgets/link_label": (
        QT_TRANSLATE_NOOP("messages", "On the template's key and metre"),
        {
            "Return": QT_TRANSLATE_NOOP("messages", "Change them"),
        },
    ),
    "widgets/splitter": (
        QT_TRANSLATE_NOOP("messages", "On a divider reached with Tab"),
        {
            "Up Down": QT_TRANSLATE_NOOP("messages", "Move it"),
        },
    ),
    "space_key": (
        QT_TRANSLATE_NOOP("messages", "On a button reached with Tab"),
        {
            "Space": QT_TRANSLATE_NOOP("messages", "Press it"),
        },
    ),
    "importing/score_view": (
        QT_TRANSLATE_NOOP("messages", "On the full score"),
        {
            "Up Down": QT_TRANSLATE_NOOP("messages", "Choose the part above or below"),
            "Left Right Home End": QT_TRANSLATE_NOOP("messages", "Move among the bars"),
            "Shift+Left Shift+Right": QT_TRANSLATE_NOOP("messages", "Choose a range of bars"),
        },
    ),
    "importing/tune_search": (
        QT_TRANSLATE_NOOP("messages", "In the search for a file's tunes"),
        {
            "Esc": QT_TRANSLATE_NOOP("messages", "Keep the present tune"),
        },
    ),
    "library/browser": (
        QT_TRANSLATE_NOOP("messages", "Library"),
        {
            "Up Down PgUp PgDown": QT_TRANSLATE_NOOP("messages", "Choose a tune"),
            "Return": QT_TRANSLATE_NOOP("messages", "Open it as the template"),
        },
    ),
}
