import numpy as np
import pytest

from doinu.core.sound.instruments import Instrument
from doinu.core.sound.schedule import PlaybackSettings, schedule_of
from doinu.core.sound.synthesiser import SAMPLE_RATE, render
from tests.listeners import pitches_in
from tests.tunes import tune

each_instrument = pytest.mark.parametrize("instrument", Instrument)


def sound_of(text, instrument, **options):
    settings = PlaybackSettings(instrument=instrument)
    return np.concatenate([*render(schedule_of(tune(text)), settings, **options)])


@each_instrument
def test_an_instrument_plays_the_written_pitches(instrument):
    assert pitches_in(sound_of("G3:1/2 C4 F#4 A5 C6", instrument)) == [55, 60, 66, 81, 84]


@each_instrument
def test_notes_begin_and_end_without_a_click(instrument):
    """A click is a burst of sound above the highest partial, even on notes cut short."""
    samples = sound_of("C3:1/2 C3:1/64 G3 r:1/2 E3:1", instrument)
    spectrum = np.fft.rfft(samples)
    spectrum[np.fft.rfftfreq(len(samples), 1 / SAMPLE_RATE) < 6000] = 0
    assert np.abs(np.fft.irfft(spectrum)).max() < 1e-4
    assert np.abs(samples).max() > 0.1
    assert samples[0] == samples[-1] == 0


@each_instrument
def test_the_sound_does_not_depend_on_the_size_of_the_blocks(instrument):
    small, large = (sound_of("C4:1/3 E4 r G4", instrument, block=block) for block in (331, 4096))
    np.testing.assert_allclose(small[: len(large)], large[: len(small)], atol=1e-5)


def test_a_fast_run_of_ringing_notes_does_not_clip():
    assert np.abs(sound_of("C4:1/32 " * 64, Instrument.MARIMBA)).max() < 1


def test_a_high_note_has_no_partials_that_fold_back_below_it():
    samples = sound_of("C8", Instrument.ACCORDION)
    spectrum = np.abs(np.fft.rfft(samples))
    below = spectrum[np.fft.rfftfreq(len(samples), 1 / SAMPLE_RATE) < 3800]
    assert below.max() < spectrum.max() / 100


def test_rendering_a_loop_gives_one_pass():
    settings = PlaybackSettings(loop=True, tempo=120)
    samples = np.concatenate([*render(schedule_of(tune("C4 D4")), settings)])
    assert len(samples) / SAMPLE_RATE == pytest.approx(1.1, abs=0.1)
