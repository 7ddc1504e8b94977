"""A small synthesiser. A wave is mono float32 in -1..1 at `RATE_HZ`."""

from collections.abc import Iterable
from typing import Literal

import numpy as np
import numpy.typing as npt

Wave = npt.NDArray[np.float32]
Shape = Literal["sine", "triangle", "square", "saw"]

RATE_HZ = 22_050
_EDGE_S = 0.004  # Fades this short remove the click at each end.


def pitch(note: float) -> float:
    """The hertz of a MIDI note: 60 is middle C."""
    return 440 * 2 ** ((note - 69) / 12)


def _envelope(samples: int, decay: float) -> Wave:
    t = np.arange(samples, dtype=np.float32) / RATE_HZ
    return np.exp(-decay * t / t[-1]) * np.minimum(1, np.minimum(t, t[::-1]) / _EDGE_S)


def tone(
    hz: float, seconds: float, shape: Shape = "sine", *, to_hz: float | None = None, decay: float = 4, gain: float = 0.5
) -> Wave:
    """A note that may glide `to_hz`, and fades by e to the `decay` over its length."""
    samples = round(seconds * RATE_HZ)
    phase = (np.cumsum(np.geomspace(hz, to_hz or hz, samples)) / RATE_HZ % 1).astype(np.float32)
    match shape:
        case "sine":
            wave = np.sin(2 * np.pi * phase)
        case "triangle":
            wave = 4 * np.abs(phase - 0.5) - 1
        case "square":
            wave = np.tanh(4 * np.sin(2 * np.pi * phase))
        case "saw":
            wave = 2 * phase - 1
    return wave * _envelope(samples, decay) * gain


def noise(seconds: float, *, below_hz: float = RATE_HZ, decay: float = 6, gain: float = 0.5) -> Wave:
    """A hiss, or a thud if it is kept `below_hz`."""
    samples, span = round(seconds * RATE_HZ), max(1, round(RATE_HZ / 2 / below_hz))
    wave = np.convolve(np.random.default_rng(0).uniform(-1, 1, samples + span - 1), np.ones(span), "valid")
    return (wave / np.abs(wave).max()).astype(np.float32) * _envelope(samples, decay) * gain


def arrange(parts: Iterable[tuple[float, Wave]], loop_s: float | None = None) -> Wave:
    """Waves, each at its start time in seconds. With `loop_s`, what rings past the end wraps to the start."""
    placed = [(round(start_s * RATE_HZ), wave) for start_s, wave in parts]
    end = max(start + len(wave) for start, wave in placed)
    length = round(loop_s * RATE_HZ) if loop_s else end
    track = np.zeros(-(-end // length) * length, np.float32)
    for start, wave in placed:
        track[start : start + len(wave)] += wave
    return np.tanh(track.reshape(-1, length).sum(axis=0))


def together(*waves: Wave) -> Wave:
    return arrange((0, wave) for wave in waves)


def jingle(notes: Iterable[float], step_s: float = 0.08, shape: Shape = "triangle", ring_s: float = 0.25) -> Wave:
    """MIDI notes one after another."""
    return arrange((i * step_s, tone(pitch(note), ring_s, shape, gain=0.3)) for i, note in enumerate(notes))
