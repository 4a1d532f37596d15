"""Says which files of the user's collection were left out, and why."""

from collections.abc import Sequence

from ...core.formats.folders import Skipped
from ..sentences import say
from ..widgets.notice import Notice

_MOST_LISTED = 30


class SkippedNotice(Notice):
    def __init__(self) -> None:
        super().__init__("caution")

    def show_skipped(self, skipped: Sequence[Skipped]) -> None:
        count = self.tr("Left out: {count}.").format(count=len(skipped))
        reasons = [say(each.notice) for each in skipped[:_MOST_LISTED]]
        self.tell(*([count, *reasons] if len(skipped) > 1 else reasons))
