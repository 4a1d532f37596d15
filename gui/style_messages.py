"""What the window and the shell say of styles. Loads no Qt."""

from pathlib import Path
from typing import TYPE_CHECKING

from ..core.messages import Message, message
from ..core.styles.library import SHIPPED_STYLES, STYLE_SUFFIX

if TYPE_CHECKING:
    from ..core.learning.adapt import Adapted

USABLE_FROM = 20  # tunes


def style_name(style: str) -> Message:
    """Of a shipped style or a file."""
    if style in SHIPPED_STYLES:
        return message(f"style-name-{style}")
    return message("as-it-is", text=Path(style).name.removesuffix(STYLE_SUFFIX))


def style_source(style: str) -> Message:
    if style in SHIPPED_STYLES:
        return message(f"style-source-{style}")
    return message("as-it-is", text=style)


def learning_report(adapted: "Adapted") -> list[Message]:
    start, tunes = style_name(adapted.start), adapted.style.tunes
    bits = {"bits": f"{adapted.bits:.2f}", "start_bits": f"{adapted.start_bits:.2f}"}
    report = [
        message("style-learned", tunes=tunes, start=start),
        message("style-measured", count=adapted.held_out, start=start, **bits),
    ]
    if tunes < USABLE_FROM:
        report.append(message("style-from-few", enough=USABLE_FROM))
    if adapted.start == "european-song":
        report.append(message("style-inherits-terms", start=start))
    return report
