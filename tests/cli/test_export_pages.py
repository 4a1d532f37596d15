import os
import subprocess
import sys

from doinu.core.formats.writing import write_melody
from tests.tunes import tune

SONG = tune("C4 D4 E4 F4 G4 E4 A4 F4 D4:2 G4 " * 2, title="Song")


def test_pages_need_no_display(tmp_path):
    write_melody(SONG, tmp_path / "song.mid")
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {name: value for name, value in os.environ.items() if name not in screens}
    program = "from doinu.cli.main import main; raise SystemExit(main())"
    command = [sys.executable, "-c", program, "export", "song.mid", "--out", "song.PDF"]
    subprocess.run([*command, "--paper", "letter"], cwd=tmp_path, env=environment, check=True)
    assert b"/MediaBox [0 0 612" in (tmp_path / "song.PDF").read_bytes()


def test_the_overlay_is_a_projects_own_and_only_pages_take_it(doinu, qapp, tmp_path):
    song, project, out = tmp_path / "song.musicxml", tmp_path / "song.doinu", tmp_path / "out.svg"
    write_melody(SONG, song)
    assert doinu("export", song, "--out", project, "--threshold", 1000)[0] == 0
    for source, has_patterns in ((song, True), (project, False)):
        assert doinu("export", source, "--out", out, "--overlay")[0] == 0
        assert ("same pitches" in out.read_text()) == has_patterns
    status, _, error = doinu("export", song, "--out", tmp_path / "out.mid", "--overlay")
    assert (status, "--overlay" in error, (tmp_path / "out.mid").exists()) == (1, True, False)


def test_variations_can_be_written_as_pages(doinu, qapp, tmp_path):
    write_melody(SONG, tmp_path / "song.musicxml")
    options = ("--out", tmp_path, "--count", 1, "--seed", 1, "--format", "svg")
    assert doinu("generate", tmp_path / "song.musicxml", *options)[0] == 0
    assert "Song (1)" in (tmp_path / "song-1.svg").read_text()
