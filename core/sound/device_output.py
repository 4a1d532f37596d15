"""The built-in synthesiser, played on the system's default sound device."""

import time
from collections.abc import Generator

import miniaudio

from ..messages import DoinuError
from .sequencer import Sequencer
from .synthesiser import SAMPLE_RATE, Synthesiser

PERIOD_MILLISECONDS = 20
PERIODS = 4
# miniaudio cannot tell its latency. A block is asked for while the others are still queued.
LATENCY_SECONDS = (PERIODS - 1) * PERIOD_MILLISECONDS / 1000
FADE_SECONDS = 0.3
# A device that asks for nothing for this long is gone. Bluetooth takes seconds to wake.
PATIENCE_SECONDS = 3.0


def _open_device() -> miniaudio.PlaybackDevice:
    # Left to itself, miniaudio falls back on a null backend that swallows the sound.
    backends = miniaudio.get_enabled_backends() - {miniaudio.Backend.NULL}
    return miniaudio.PlaybackDevice(
        miniaudio.SampleFormat.FLOAT32,
        nchannels=1,
        sample_rate=SAMPLE_RATE,
        buffersize_msec=PERIOD_MILLISECONDS,
        callback_periods=PERIODS,
        backends=sorted(backends, key=lambda backend: backend.value),  # miniaudio's own order
        app_name="Doinu",
    )


def has_device() -> bool:
    try:
        _open_device().close()
    except miniaudio.MiniaudioError:
        return False
    return True


class DeviceOutput:
    def __init__(self, sequencer: Sequencer) -> None:
        self._sequencer = sequencer
        self._synthesiser = Synthesiser(sequencer.time)
        self._last_asked = time.monotonic()
        self._closing = False
        blocks = self._blocks()
        next(blocks)
        try:
            self._device = _open_device()
            self._device.start(blocks)
        except miniaudio.MiniaudioError as error:
            raise DoinuError("no-sound-device") from error

    def heard(self) -> float:
        since_asked = time.monotonic() - self._last_asked
        return self._synthesiser.time - max(0.0, LATENCY_SECONDS - since_asked)

    def check(self) -> None:
        if not self._device.running or time.monotonic() - self._last_asked > PATIENCE_SECONDS:
            raise DoinuError("sound-device-lost")

    def close(self) -> None:
        self._closing = True
        if not self._synthesiser.is_silent:
            # Cutting a note off would click.
            deadline = time.monotonic() + FADE_SECONDS
            while not self._synthesiser.is_silent and time.monotonic() < deadline:
                time.sleep(PERIOD_MILLISECONDS / 1000)
            time.sleep(LATENCY_SECONDS)
        self._device.close()

    def _blocks(self) -> Generator[bytes, int, None]:
        frames = yield b""
        while True:
            self._last_asked = time.monotonic()
            if self._closing:
                self._synthesiser.release()
            events = [] if self._closing else self._sequencer.advance(frames / SAMPLE_RATE)
            frames = yield self._synthesiser.render(events, frames).tobytes()
