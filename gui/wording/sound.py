"""Messages about playback."""

from .noop import QT_TRANSLATE_NOOP

TEXTS: dict[str, str] = {
    "no-sound-output": QT_TRANSLATE_NOOP(
        "messages",
        "Doinu found neither a sound device nor a MIDI port, so it cannot play. Connect one and "
        "try again, or save the melody as MIDI to hear it elsewhere.",
    ),
    "no-sound-device": QT_TRANSLATE_NOOP(
        "messages",
        "The built-in synthesiser found no sound device. Connect speakers or headphones, or "
        "choose a MIDI port under Sound.",
    ),
    "sound-device-lost": QT_TRANSLATE_NOOP(
        "messages",
        "The sound device stopped answering. Check that it is connected, and press Play again.",
    ),
    "port-unavailable": QT_TRANSLATE_NOOP(
        "messages",
        "The MIDI port “{port}” is disconnected or in use by another program. Connect it, or "
        "choose another output under Sound.",
    ),
    "port-lost": QT_TRANSLATE_NOOP(
        "messages",
        "The MIDI port “{port}” was disconnected while playing. Connect it again, or choose "
        "another output under Sound.",
    ),
    "sound-crashed": QT_TRANSLATE_NOOP(
        "messages",
        "The sound stopped unexpectedly. Press Play to start it again, or choose another output "
        "under Sound.",
    ),
}
