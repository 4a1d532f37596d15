"""Messages about pasting, and about entering notes from a MIDI keyboard."""

from .noop import QT_TRANSLATE_NOOP

TEXTS: dict[str, str] = {
    "nothing-to-paste": QT_TRANSLATE_NOOP(
        "messages", "The clipboard holds no notes. Select some on a score, and copy them first."
    ),
    "no-midi-system": QT_TRANSLATE_NOOP(
        "messages",
        "This computer has no MIDI service running, so Doinu can't hear a keyboard. On Linux, "
        "load ALSA's sequencer (snd-seq) or start JACK, and open this menu again.",
    ),
    "no-midi-input": QT_TRANSLATE_NOOP(
        "messages",
        "Doinu found no MIDI keyboard. Connect one, switch it on, and open this menu again.",
    ),
    "input-unavailable": QT_TRANSLATE_NOOP(
        "messages",
        "The MIDI keyboard “{port}” is disconnected or in use by another program. Connect it, "
        "and choose it again under Notes > MIDI Keyboard.",
    ),
    "input-lost": QT_TRANSLATE_NOOP(
        "messages",
        "The MIDI keyboard “{port}” was disconnected. Connect it, and choose it again under "
        "Notes > MIDI Keyboard.",
    ),
}
