"""Messages about reading files. Whoever shows one names the file."""

from .noop import QT_TRANSLATE_NOOP

TEXTS: dict[str, str] = {
    "file-missing": QT_TRANSLATE_NOOP(
        "messages", "There is no such file. Check its name and folder."
    ),
    "file-is-folder": QT_TRANSLATE_NOOP(
        "messages", "This is a folder. Choose a music file inside it."
    ),
    "file-unreadable": QT_TRANSLATE_NOOP("messages", "The file cannot be opened: {reason}."),
    "file-empty": QT_TRANSLATE_NOOP("messages", "The file is empty. Save or download it again."),
    "file-too-big": QT_TRANSLATE_NOOP(
        "messages",
        "The file holds more than {limit} MB, the most that Doinu reads. Export only the part "
        "that you need.",
    ),
    "file-cut-off": QT_TRANSLATE_NOOP(
        "messages", "The file is cut off before its end. Save or download it again."
    ),
    "unknown-format": QT_TRANSLATE_NOOP(
        "messages",
        "This is not a MusicXML, MIDI, ABC, kern, MEI or MuseScore file. Export the music in one"
        " of those formats.",
    ),
    "picture-file": QT_TRANSLATE_NOOP(
        "messages",
        "This is a picture or a PDF, and Doinu cannot read notes from one. Export the score as "
        "MusicXML.",
    ),
    "sound-file": QT_TRANSLATE_NOOP(
        "messages", "This is a recording, not a score. Open a MusicXML, MIDI, ABC or kern file."
    ),
    "mensural-notation": QT_TRANSLATE_NOOP(
        "messages",
        "This file is in mensural notation, and Doinu reads only modern notation. Open a "
        "transcription of it.",
    ),
    "mei-neumes": QT_TRANSLATE_NOOP(
        "messages",
        "This MEI file is in neumes, and Doinu reads only modern notation. Open a transcription "
        "of it.",
    ),
    "mei-bad-copy": QT_TRANSLATE_NOOP(
        "messages",
        "The MEI file copies “{reference}”, which is not in the file or is a copy of itself. "
        "Correct that reference.",
    ),
    "mei-tablature": QT_TRANSLATE_NOOP(
        "messages",
        "This MEI file has only tablature, which Doinu does not read. Open a version in staff "
        "notation.",
    ),
    "musescore-missing": QT_TRANSLATE_NOOP(
        "messages",
        "This is a MuseScore file, and MuseScore is not installed here. Install it, or open the "
        "file in MuseScore and choose File > Export and the format MusicXML.",
    ),
    "musescore-too-old": QT_TRANSLATE_NOOP(
        "messages",
        "The file was saved by MuseScore {version}, and the MuseScore installed here is too old "
        "to open it. Update MuseScore, or export the score as MusicXML with File > Export.",
    ),
    "musescore-failed": QT_TRANSLATE_NOOP(
        "messages",
        "MuseScore could not convert this file. Open it in MuseScore and choose File > Export "
        "and the format MusicXML.",
    ),
    "musescore-too-slow": QT_TRANSLATE_NOOP(
        "messages",
        "MuseScore did not convert this file within {seconds} seconds. Open it in MuseScore and "
        "choose File > Export and the format MusicXML.",
    ),
    "other-program": QT_TRANSLATE_NOOP(
        "messages",
        "This file is in {program}'s own format. Open it in {program} and export it as MusicXML.",
    ),
    "lilypond-file": QT_TRANSLATE_NOOP(
        "messages",
        "This is a LilyPond file, which Doinu does not read. Have LilyPond write a MIDI file, "
        "and open that.",
    ),
    "word-file": QT_TRANSLATE_NOOP(
        "messages",
        "This is a word processor's or spreadsheet's document. If it holds ABC, copy that text "
        "and paste it, or save it as plain text.",
    ),
    "web-page": QT_TRANSLATE_NOOP(
        "messages",
        "This is a web page, not a tune. Use the page's download link to save the music file "
        "itself.",
    ),
    "archive-file": QT_TRANSLATE_NOOP(
        "messages", "This is an archive, not a score. Unpack it, and open one of the files inside."
    ),
    "opus-file": QT_TRANSLATE_NOOP(
        "messages", "This MusicXML file only lists other files. Open one of those."
    ),
    "zip-locked": QT_TRANSLATE_NOOP(
        "messages", "The compressed file has a password. Unpack it, and open the score inside."
    ),
    "lfs-pointer": QT_TRANSLATE_NOOP(
        "messages",
        "This is only a Git LFS or git-annex pointer to the file. Download the file itself, for "
        "example with git lfs pull.",
    ),
    "apple-companion": QT_TRANSLATE_NOOP(
        "messages",
        "This is a companion file that macOS made, and it holds no music. Open the file of the "
        "same name without “._”.",
    ),
    "shortcut-file": QT_TRANSLATE_NOOP(
        "messages", "This is a shortcut. Open the file that it points to."
    ),
    "midi-2-file": QT_TRANSLATE_NOOP(
        "messages",
        "This is a MIDI 2.0 clip, which Doinu does not read. Export a standard MIDI file.",
    ),
    "file-blank": QT_TRANSLATE_NOOP(
        "messages",
        "The file holds nothing but zeros, as after a failed copy. Save or download it again.",
    ),
    "not-a-file": QT_TRANSLATE_NOOP(
        "messages",
        "This is a pipe or a device, not a file. Save the music in a file, and open that.",
    ),
    "nothing-pasted": QT_TRANSLATE_NOOP(
        "messages", "There is no text to read. Copy a tune in ABC first."
    ),
    "no-such-bars": QT_TRANSLATE_NOOP(
        "messages", "There are no such bars. The score numbers its bars from {first} to {last}."
    ),
    "abc-order-ignored": QT_TRANSLATE_NOOP(
        "messages",
        "The order of parts in the P: field does not match the parts that the tune labels, so "
        "they were read as written.",
    ),
    "bars-need-file": QT_TRANSLATE_NOOP("messages", "--bars needs a file, not a folder."),
    "bars-without-notes": QT_TRANSLATE_NOOP(
        "messages", "The part has no notes in those bars. Choose other bars or another part."
    ),
    "abc-notes-after-text": QT_TRANSLATE_NOOP(
        "messages",
        "A blank line and some text end the tune, and the notes after them were left out. Delete"
        " that text to include them.",
    ),
    "zip-damaged": QT_TRANSLATE_NOOP(
        "messages", "The compressed file is damaged or cut off. Save or download it again."
    ),
    "xml-damaged": QT_TRANSLATE_NOOP(
        "messages", "The file's XML is damaged at line {line} ({reason}). Export it again."
    ),
    "bar-damaged": QT_TRANSLATE_NOOP(
        "messages",
        "Bar {bar} holds a pitch, length or signature that makes no sense. Correct it, or "
        "export the file again.",
    ),
    "midi-damaged": QT_TRANSLATE_NOOP(
        "messages",
        "The MIDI file is damaged: its events make no sense. Export or download it again.",
    ),
    "kern-damaged": QT_TRANSLATE_NOOP(
        "messages",
        "Line {line} of the kern file has {found} columns where {expected} are open. Separate "
        "the columns with tabs.",
    ),
    "kern-bad-note": QT_TRANSLATE_NOOP(
        "messages",
        "Line {line} of the kern file has “{token}”, which is not a note or a rest. Correct it.",
    ),
    "abc-damaged": QT_TRANSLATE_NOOP(
        "messages", "The ABC cannot be understood from “{near}” on. Correct it there."
    ),
    "abc-unreadable": QT_TRANSLATE_NOOP(
        "messages",
        "The ABC has a note length, tuplet or chord that makes no sense. Correct it in an ABC "
        "editor.",
    ),
    "abc-tune-too-long": QT_TRANSLATE_NOOP(
        "messages",
        "The tune is longer than {limit} characters, the most that Doinu reads. Split it into "
        "several tunes.",
    ),
    "pitch-out-of-range": QT_TRANSLATE_NOOP(
        "messages",
        "The note {pitch} lies outside the range of any instrument. Correct its octave or "
        "accidental.",
    ),
    "too-many-notes": QT_TRANSLATE_NOOP(
        "messages",
        "The music has more than {limit} notes, counting repeats, which is the most that Doinu "
        "reads. Export only the part that you need.",
    ),
    "music-too-long": QT_TRANSLATE_NOOP(
        "messages",
        "The music is longer than {bars} bars or {quarters} quarter notes, counting repeats, "
        "which is the most that Doinu reads. Export only the part that you need.",
    ),
    "too-many-passes": QT_TRANSLATE_NOOP(
        "messages",
        "A passage is to be played {passes} times, and Doinu unfolds at most {limit}. Lower the"
        " number of repeats.",
    ),
    "no-notes": QT_TRANSLATE_NOOP("messages", "There are no notes in it. Choose another tune."),
    "only-drums": QT_TRANSLATE_NOOP(
        "messages", "The file has only drums, which give no melody. Choose another."
    ),
    "no-such-tune": QT_TRANSLATE_NOOP(
        "messages", "There is no tune {tune}: the file has {count}, counted from 1."
    ),
    "no-such-part": QT_TRANSLATE_NOOP(
        "messages", "There is no part {part}: the piece has {count}, counted from 1."
    ),
    "part-without-notes": QT_TRANSLATE_NOOP(
        "messages", "Part {part} has no pitched notes. Choose another part."
    ),
    "corpus-missing": QT_TRANSLATE_NOOP(
        "messages",
        "The tune collections come with music21, which is not installed. Install it and try again.",
    ),
    "key-guessed": QT_TRANSLATE_NOOP(
        "messages", "The file names no key that fits its notes. Doinu guessed {key}."
    ),
    "mode-guessed": QT_TRANSLATE_NOOP(
        "messages", "The file gives only part of the key. Doinu guessed {key}."
    ),
    "meter-guessed": QT_TRANSLATE_NOOP(
        "messages", "The file gives no metre. Doinu guessed {meter}, and where the barlines fall."
    ),
    "meter-free": QT_TRANSLATE_NOOP(
        "messages",
        "The file gives no metre and has no regular bars, so Doinu took the metre as free.",
    ),
    "upbeat-guessed": QT_TRANSLATE_NOOP(
        "messages",
        "The file's barlines cut through many notes, so Doinu guessed that it starts with an "
        "upbeat.",
    ),
    "uneven-bars": QT_TRANSLATE_NOOP(
        "messages",
        "Bars that are shorter or longer than their metre were kept as written ({count} in all).",
    ),
    "part-guessed": QT_TRANSLATE_NOOP(
        "messages", "The piece has {count} parts. Doinu took part {part}, the likeliest melody."
    ),
    "top-notes-taken": QT_TRANSLATE_NOOP(
        "messages", "Where notes sound together, Doinu took the highest."
    ),
    "left-out": QT_TRANSLATE_NOOP("messages", "Left out of the melody: {things}."),
    "one-and-another": QT_TRANSLATE_NOOP("messages", "{first}; {then}"),
    "unreached-bars": QT_TRANSLATE_NOOP("messages", "bars that the repeats and jumps never reach"),
    "lower-staves": QT_TRANSLATE_NOOP("messages", "the lower staff"),
    "unpitched-notes": QT_TRANSLATE_NOOP("messages", "notes without a pitch"),
    "cue-notes": QT_TRANSLATE_NOOP("messages", "cue notes"),
    "stray-grace-notes": QT_TRANSLATE_NOOP(
        "messages", "grace notes in chords or with no note after them"
    ),
    "unknown-chord-symbols": QT_TRANSLATE_NOOP(
        "messages", "figured bass, or chord symbols that Doinu cannot read"
    ),
    "tremolos": QT_TRANSLATE_NOOP("messages", "tremolos"),
    "dynamics": QT_TRANSLATE_NOOP("messages", "dynamics"),
    "playing-marks": QT_TRANSLATE_NOOP("messages", "some marks on how to play"),
    "loose-words": QT_TRANSLATE_NOOP("messages", "words that are not set under notes"),
    "other-text": QT_TRANSLATE_NOOP("messages", "text that is not sung"),
    "other-readings": QT_TRANSLATE_NOOP("messages", "the editor's other readings"),
    "microtones-rounded": QT_TRANSLATE_NOOP(
        "messages", "Pitches between semitones were rounded to the nearest one."
    ),
    "rhythm-rounded": QT_TRANSLATE_NOOP(
        "messages", "The notes were not played in strict time, so Doinu rounded their rhythm."
    ),
    "short-notes-dropped": QT_TRANSLATE_NOOP("messages", "Notes too short to write were left out."),
    "abc-skipped": QT_TRANSLATE_NOOP(
        "messages",
        "These symbols mean nothing where they stand in the ABC, and were skipped: {symbols}",
    ),
}
