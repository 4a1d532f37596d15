"""A small stand-in for music21's corpus, and folders of the user's own tunes."""

from doinu.core.library import sources
from tests.folders import save

ESSEN = """X:1
T: DAS MAEDCHEN AM BRUNNEN
N: K0001
O: Europa, Mitteleuropa, Deutschland, Hessen
R: Wiegen - Lied]
M: 2/4
L: 1/8
K: F
A2GG | F2z
C | AAGG | F4
"""
BOOK = """X:1
T:Paddy O’Brien's Jig
R:Jig
M:6/8
L:1/8
K:Edor
EFG ABc|BAG E3|

X:2
T:Sídhe Beag
M:3/4
L:1/4
K:D
DEF|A3|

X:3
T:No notes
K:C
"""
KERN = "!!!OTL: Añorga\n!!!ARE: Gipuzkoa\n!!!AGN: Zortziko\n**kern\n*M5/8\n*a:\n8a\n4b\n4cc\n*-\n"


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def use_small_corpus(folder, monkeypatch):
    write(folder / "essenFolksong" / "kinder0.abc", ESSEN)
    write(folder / "essenFolksong" / "test0.abc", ESSEN)
    write(folder / "essenFolksong" / "license.txt", "Terms")
    write(folder / "oneills1850" / "book.abc", BOOK)
    write(folder / "demos" / "demo.abc", BOOK)
    monkeypatch.setattr(sources, "corpus_folder", lambda: folder)


def own_tunes(folder):
    write(folder / "deep" / "er" / "anorga.krn", KERN)
    write(folder / "scan.pdf", "%PDF-1.4")
    save(folder / "ilun.musicxml", "C4 D4 E4 F4 G4 A4:3", title="<b>Ilun</b> & argi")
    return folder


def numbered_book(count):
    return "\n".join(f"X:{n}\nT:Tune {n:02}\nM:2/4\nL:1/4\nK:G\nGA|B2|\n" for n in range(count))
