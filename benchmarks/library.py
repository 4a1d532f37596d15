"""The library in the real window: indexing music21's tunes from nothing, reopening, and searching.

It takes minutes. The index is made in a scratch folder.
"""

import os
import time
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from statistics import median, quantiles

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QLineEdit

from benchmarks.staging import staged_window
from doinu.core.library.database import index_path
from doinu.gui.library.browser import LibraryBrowser
from doinu.gui.library.indexer import users_library

BEAT = 10  # ms between looks at the window
TYPED = ("the rakes", "mädchen", "hornpipe", "e a")


def beats_until(condition: Callable[[], object]) -> list[float]:
    """The moments at which the window could have answered the user."""
    beats = [time.perf_counter()]
    loop, timer = QEventLoop(), QTimer(interval=BEAT)

    def beat() -> None:
        beats.append(time.perf_counter())
        if condition():
            loop.quit()

    timer.timeout.connect(beat)
    timer.start()
    loop.exec()
    return beats


def index(browser: LibraryBrowser, start: float) -> None:
    indexer = browser.indexer
    beats = beats_until(lambda: browser.table.tunes)
    print(f"first tunes listed    {beats[-1] - start:7.2f} s")
    beats += beats_until(lambda: not indexer.job or indexer.job.total)
    print(f"every title listed    {beats[-1] - start:7.2f} s")
    beats += beats_until(lambda: not indexer.job)
    used, catalogue = os.times(), indexer.catalogue.value
    print(f"every tune read       {beats[-1] - start:7.2f} s")
    print(f"  CPU in workers      {used.children_user + used.children_system:7.2f} s")
    print(f"  CPU in the window   {used.user + used.system:7.2f} s")
    gaps = [1000 * (later - earlier) for earlier, later in pairwise(beats)]
    usual = quantiles(gaps, n=100)[-1]
    print(f"  gaps between beats  {usual:7.0f} ms at the 99th percentile, {max(gaps):.0f} at most")
    print(f"  {len(catalogue.tunes)} tunes, {len(catalogue.skipped)} skipped")


def search(browser: LibraryBrowser) -> None:
    (field,) = (
        each for each in browser.findChildren(QLineEdit) if each.accessibleName() == "Search"
    )
    typing = [text[:length] for text in TYPED for length in range(len(text) + 1)]
    steps: dict[str, list[Callable[[], object]]] = {
        "a key typed, to repaint": [partial(field.setText, text) for text in typing],
        "a sort, to repaint": [action.trigger for action in browser.table.actions()[1:]],
    }
    for name, acts in steps.items():
        times = []
        for act in acts:
            start = time.perf_counter()
            act()
            browser.repaint()
            times.append(1000 * (time.perf_counter() - start))
        field.clear()
        print(f"{name:24}{median(times):5.0f} ms at the median, {max(times):.0f} at most")


def main() -> None:
    with staged_window() as (window, folder):
        os.environ.update(XDG_CACHE_HOME=str(folder), XDG_DATA_HOME=str(folder))
        start = time.perf_counter()
        window.work.library.browse()
        index(window.work.library, start)
        window.work.library.shut_down()

        start = time.perf_counter()
        browser = LibraryBrowser(window.work, window)
        browser.browse()
        listed = beats_until(lambda: browser.table.tunes)[-1]
        print(f"reopened, all listed  {listed - start:7.2f} s")
        checked = beats_until(lambda: not browser.indexer.job)[-1]
        print(f"  changes looked for  {checked - start:7.2f} s")
        search(browser)
        browser.shut_down()
        start = time.perf_counter()
        users_library().lines()
        print(f"every tune's notes loaded in {time.perf_counter() - start:.2f} s")
        print(f"index: {index_path(folder / 'Doinu' / 'library').stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
