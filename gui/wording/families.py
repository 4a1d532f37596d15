"""What the search for a tune's family has to say."""

from .noop import QT_TRANSLATE_NOOP

TEXTS = {
    "family-known": QT_TRANSLATE_NOOP(
        "messages", "This tune is known: {percent}% of its notes follow “{title}”."
    ),
    "family-copy": QT_TRANSLATE_NOOP(
        "messages",
        "This variation is nearly an existing tune: {percent}% of its notes follow “{title}”.",
    ),
    "family-inherited": QT_TRANSLATE_NOOP(
        "messages",
        "It resembles “{title}” because its template does: {percent}% of its notes follow that "
        "tune.",
    ),
    "family-weak": QT_TRANSLATE_NOOP(
        "messages", "No tune here is much like it, so it may belong to none of these families."
    ),
    "family-none-near": QT_TRANSLATE_NOOP(
        "messages", "No tune that was searched is much like it. The nearest may be so by chance."
    ),
    "family-too-few": QT_TRANSLATE_NOOP(
        "messages", "{name} has only one tune. A collection needs at least two."
    ),
    "family-unreadable": QT_TRANSLATE_NOOP(
        "messages", "Fewer than two tunes of {name} can be read. {reason}"
    ),
    "family-too-many": QT_TRANSLATE_NOOP(
        "messages", "The collection has more than {limit} tunes. Choose a part of it."
    ),
    "family-opening": QT_TRANSLATE_NOOP("messages", "Only the first {limit} notes are compared."),
    "family-options-of-covering": QT_TRANSLATE_NOOP(
        "messages", "--viewpoints and --any-order belong to covering, not to alignment."
    ),
    "family-viewpoint-unknown": QT_TRANSLATE_NOOP(
        "messages", "“{name}” is not a viewpoint. Choose among {known}."
    ),
    "family-viewpoints-too-many": QT_TRANSLATE_NOOP(
        "messages", "Link at most {linked} viewpoints, and merge at most {merged}."
    ),
}
