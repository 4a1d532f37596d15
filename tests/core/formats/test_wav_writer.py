import wave
from io import BytesIO

import numpy as np
import pytest

from doinu.core.formats.writing import as_bytes, write_melody
from doinu.core.messages import DoinuError
from doinu.core.progress import Cancelled
from doinu.core.sound.instruments import Instrument
from doinu.core.sound.schedule import PlaybackSettings
from doinu.gui.wording import word
from tests.tunes import tune


def heard(melody, **settings):
    with wave.open(BytesIO(as_bytes(melody, ".wav", PlaybackSettings(**settings)))) as file:
        assert (file.getnchannels(), file.getsampwidth(), file.getframerate()) == (1, 2, 44_100)
        samples = np.frombuffer(file.readframes(-1), "<i2") / 2**15
        assert len(samples) == file.getnframes()
    return samples


def loudest_hz(samples):
    return np.abs(np.fft.rfft(samples, 44_100)).argmax()


def test_the_sound_has_the_listeners_tempo_and_transposition_but_no_loop_or_count_in():
    samples = heard(tune("A4 A3 r"), tempo=120, transposition=12, loop=True, count_in=True)
    assert len(samples) / 44_100 == pytest.approx(1.65, abs=0.1)
    assert (loudest_hz(samples[:20_000]), loudest_hz(samples[28_000:44_000])) == (880, 440)
    assert not samples[55_000:].any()


def test_each_instrument_sounds_its_own_way_without_clipping_or_a_last_click():
    run = tune("C4:1/16 " * 16)
    sounds = [heard(run, instrument=instrument, tempo=240) for instrument in Instrument]
    assert len({samples.tobytes() for samples in sounds}) == len(Instrument)
    assert all(0.1 < np.abs(samples).max() < 0.99 and samples[-1] == 0 for samples in sounds)


@pytest.mark.parametrize(("music", "said"), [("r:4", "only rests"), ("C4:6100", "61 minutes")])
def test_silence_and_hours_of_sound_are_refused(tmp_path, music, said):
    with pytest.raises(DoinuError) as raised:
        write_melody(tune(music), tmp_path / "a.wav")
    assert said in word(raised.value.message)
    assert not list(tmp_path.iterdir())


def test_cancelling_leaves_the_old_file_whole(tmp_path):
    def cancel(done, total):
        if done == 2:
            raise Cancelled

    path = tmp_path / "a.wav"
    path.write_bytes(b"old")
    with pytest.raises(Cancelled):
        write_melody(tune("C4:4"), path, progress=cancel)
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], b"old")
