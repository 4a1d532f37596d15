"""Messages about composers, and the evidence for one."""

from .noop import QT_TRANSLATE_NOOP

TEXTS: dict[str, str] = {
    "composers-too-few": QT_TRANSLATE_NOOP(
        "messages",
        "{name} needs pieces that can be read in at least two classes. Files that could not be "
        "read: {unreadable}. Check the labels and the files' names.",
    ),
    "composers-same-work": QT_TRANSLATE_NOOP(
        "messages",
        "All the pieces of {name} belong to one work, or are copies, so none can be held out for "
        "testing. Add other works, or correct the work column.",
    ),
    "composers-own-classifier": QT_TRANSLATE_NOOP(
        "messages",
        "The traits have a classifier of their own. To choose another, give --features matrix or "
        "--features global.",
    ),
    "composers-chooses-classifier": QT_TRANSLATE_NOOP(
        "messages", "{method} chooses its own classifiers. Leave out --classifier."
    ),
    "composers-too-many": QT_TRANSLATE_NOOP(
        "messages",
        "The collection has {count} pieces, and Doinu learns composers from at most {limit}. List"
        " fewer of them.",
    ),
    "composers-model-damaged": QT_TRANSLATE_NOOP(
        "messages", "Doinu's model of the composers is missing or damaged. Install Doinu again."
    ),
    "composers-one-work": QT_TRANSLATE_NOOP(
        "messages",
        "One work is too little to learn from and to test on, so these count as misses: {names}. "
        "Add other works.",
    ),
    "composers-unknown": QT_TRANSLATE_NOOP("messages", "Unlike anything I know"),
    "doubt-one-line": QT_TRANSLATE_NOOP(
        "messages",
        "This is one line, or nearly so, and the pieces that I learned from have several voices. "
        "Open a full score, or compare with melodies of your own.",
    ),
    "doubt-short": QT_TRANSLATE_NOOP(
        "messages",
        "There is too little music: less than in almost any piece that I learned from, not "
        "counting repeats. Open a whole piece or movement.",
    ),
    "doubt-plain": QT_TRANSLATE_NOOP(
        "messages",
        "It keeps to one scale, as folk tunes do, more than almost any piece that I learned from.",
    ),
    "doubt-strange": QT_TRANSLATE_NOOP(
        "messages", "Its figures, rhythms and chords are rare in the pieces that I learned from."
    ),
    "judged-piece": QT_TRANSLATE_NOOP(
        "messages", "Judged from the whole piece, in all its voices."
    ),
    "judged-again": QT_TRANSLATE_NOOP(
        "messages", "{judged} It is among the pieces that I learned from, so this is no test."
    ),
    "judged-melody": QT_TRANSLATE_NOOP("messages", "Judged from the melody alone."),
    "composers-measured": QT_TRANSLATE_NOOP(
        "messages",
        "Right for {accuracy:.0%} of {pieces} pieces from works that it had not heard, and for "
        "{balanced:.0%} averaged over the {classes} composers. Its probabilities were off by "
        "{error:.1%} on average.",
    ),
    "trait-counted": QT_TRANSLATE_NOOP("messages", "{trait} ({count} times)"),
    "trait-again": QT_TRANSLATE_NOOP("messages", "{part}, {count} in a row"),
    "trait-then": QT_TRANSLATE_NOOP("messages", "{first}, then {then}"),
    "trait-and": QT_TRANSLATE_NOOP("messages", "{first} and {then}"),
    "trait-step": QT_TRANSLATE_NOOP("messages", "In a voice: {run}"),
    "trait-top": QT_TRANSLATE_NOOP("messages", "At the top: {run}"),
    "trait-bass": QT_TRANSLATE_NOOP("messages", "In the bass: {run}"),
    "trait-time": QT_TRANSLATE_NOOP("messages", "A voice's rhythm: {run}"),
    "trait-gap": QT_TRANSLATE_NOOP("messages", "The rhythm of all voices together: {run}"),
    "trait-degree": QT_TRANSLATE_NOOP("messages", "Scale degrees {run}"),
    "trait-function": QT_TRANSLATE_NOOP("messages", "Harmony on degrees {run}"),
    "trait-chord": QT_TRANSLATE_NOOP("messages", "Harmony: {run}"),
    "trait-struck": QT_TRANSLATE_NOOP("messages", "Texture: {run}"),
    "struck-one": QT_TRANSLATE_NOOP("messages", "a single note"),
    "struck-many": QT_TRANSLATE_NOOP("messages", "{count} notes at once"),
    "trait-span": QT_TRANSLATE_NOOP("messages", "Chords struck across about {octaves} octaves"),
    "trait-span-held": QT_TRANSLATE_NOOP(
        "messages", "Texture: about {octaves} octaves wide, with {held} of the notes held over"
    ),
    "degrees-major": QT_TRANSLATE_NOOP("messages", "{degrees} in major"),
    "degrees-minor": QT_TRANSLATE_NOOP("messages", "{degrees} in minor"),
    "motion-none": QT_TRANSLATE_NOOP("messages", "the same note"),
    "motion-up": QT_TRANSLATE_NOOP("messages", "up {interval}"),
    "motion-down": QT_TRANSLATE_NOOP("messages", "down {interval}"),
    "interval-1": QT_TRANSLATE_NOOP("messages", "a semitone"),
    "interval-2": QT_TRANSLATE_NOOP("messages", "a tone"),
    "interval-3": QT_TRANSLATE_NOOP("messages", "a minor third"),
    "interval-4": QT_TRANSLATE_NOOP("messages", "a major third"),
    "interval-5": QT_TRANSLATE_NOOP("messages", "a fourth"),
    "interval-6": QT_TRANSLATE_NOOP("messages", "a tritone"),
    "interval-7": QT_TRANSLATE_NOOP("messages", "a fifth"),
    "interval-8": QT_TRANSLATE_NOOP("messages", "a minor sixth"),
    "interval-9": QT_TRANSLATE_NOOP("messages", "a major sixth"),
    "interval-10": QT_TRANSLATE_NOOP("messages", "a minor seventh"),
    "interval-11": QT_TRANSLATE_NOOP("messages", "a major seventh"),
    "interval-12": QT_TRANSLATE_NOOP("messages", "an octave"),
    "interval-13": QT_TRANSLATE_NOOP("messages", "more than an octave"),
    "length-32nd": QT_TRANSLATE_NOOP("messages", "thirty-second"),
    "length-triplet-16th": QT_TRANSLATE_NOOP("messages", "triplet sixteenth"),
    "length-16th": QT_TRANSLATE_NOOP("messages", "sixteenth"),
    "length-triplet-8th": QT_TRANSLATE_NOOP("messages", "triplet eighth"),
    "length-dotted-16th": QT_TRANSLATE_NOOP("messages", "dotted sixteenth"),
    "length-8th": QT_TRANSLATE_NOOP("messages", "eighth"),
    "length-dotted-8th": QT_TRANSLATE_NOOP("messages", "dotted eighth"),
    "length-quarter": QT_TRANSLATE_NOOP("messages", "quarter"),
    "length-dotted-quarter": QT_TRANSLATE_NOOP("messages", "dotted quarter"),
    "length-half": QT_TRANSLATE_NOOP("messages", "half"),
    "length-dotted-half": QT_TRANSLATE_NOOP("messages", "dotted half"),
    "chord-bare": QT_TRANSLATE_NOOP("messages", "a lone note or bare octaves"),
    "chord-intervals": QT_TRANSLATE_NOOP("messages", "{intervals} over the bass"),
    "chord-inversion-0": QT_TRANSLATE_NOOP("messages", "{chord} in root position"),
    "chord-inversion-1": QT_TRANSLATE_NOOP("messages", "{chord} in first inversion"),
    "chord-inversion-2": QT_TRANSLATE_NOOP("messages", "{chord} in second inversion"),
    "chord-inversion-3": QT_TRANSLATE_NOOP("messages", "{chord} in third inversion"),
    "chord-major": QT_TRANSLATE_NOOP("messages", "a major chord"),
    "chord-minor": QT_TRANSLATE_NOOP("messages", "a minor chord"),
    "chord-diminished": QT_TRANSLATE_NOOP("messages", "a diminished chord"),
    "chord-augmented": QT_TRANSLATE_NOOP("messages", "an augmented chord"),
    "chord-dominant-seventh": QT_TRANSLATE_NOOP("messages", "a dominant seventh"),
    "chord-minor-seventh": QT_TRANSLATE_NOOP("messages", "a minor seventh chord"),
    "chord-half-diminished": QT_TRANSLATE_NOOP("messages", "a half-diminished seventh"),
    "chord-diminished-seventh": QT_TRANSLATE_NOOP("messages", "a diminished seventh"),
    "feature-compared": QT_TRANSLATE_NOOP(
        "messages",
        "{feature}: {here:.1%} here, {own:.1%} in this composer, {others:.1%} in the others",
    ),
    "feature-intervals": QT_TRANSLATE_NOOP("messages", "In any octave, {run}"),
    "feature-commonest-pitch": QT_TRANSLATE_NOOP("messages", "The commonest pitch"),
    "feature-commonest-class": QT_TRANSLATE_NOOP("messages", "The commonest pitch in any octave"),
    "feature-second-pitch": QT_TRANSLATE_NOOP("messages", "The second pitch, beside the commonest"),
    "feature-second-class": QT_TRANSLATE_NOOP(
        "messages", "The second pitch in any octave, beside the commonest"
    ),
    "feature-commonest-interval": QT_TRANSLATE_NOOP("messages", "The commonest interval"),
    "feature-second-interval": QT_TRANSLATE_NOOP(
        "messages", "The second interval, beside the commonest"
    ),
    "feature-repeated-notes": QT_TRANSLATE_NOOP("messages", "Repeated notes"),
    "feature-semitones": QT_TRANSLATE_NOOP("messages", "Semitones"),
    "feature-steps": QT_TRANSLATE_NOOP("messages", "Steps"),
    "feature-thirds": QT_TRANSLATE_NOOP("messages", "Thirds"),
    "feature-fifths": QT_TRANSLATE_NOOP("messages", "Fifths"),
    "feature-octaves": QT_TRANSLATE_NOOP("messages", "Octave leaps"),
    "suggests-melody": QT_TRANSLATE_NOOP("messages", "The melody suggests {name}."),
    "suggests-rhythm": QT_TRANSLATE_NOOP("messages", "The rhythm suggests {name}."),
    "suggests-outer-voices": QT_TRANSLATE_NOOP("messages", "The outer voices suggest {name}."),
    "suggests-harmony": QT_TRANSLATE_NOOP("messages", "The harmony suggests {name}."),
    "suggests-texture": QT_TRANSLATE_NOOP("messages", "The texture suggests {name}."),
}
