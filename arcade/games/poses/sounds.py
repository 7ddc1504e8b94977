"""The game's music and noises."""

from arcade.devices import synth

_BEAT_S = 0.5
_CHORDS = (45, 48, 52), (41, 45, 48), (48, 52, 55), (43, 47, 50)


def music() -> synth.Wave:
    """Four bars of disco."""
    drum, hat = synth.tone(130, 0.16, to_hz=42, gain=0.55), synth.noise(0.05, gain=0.07)
    parts = []
    for beat in range(4 * len(_CHORDS)):
        chord, start_s = _CHORDS[beat // 4], beat * _BEAT_S
        parts += [(start_s, drum), (start_s + _BEAT_S / 2, hat)]
        for half in (0, 1):
            bass = synth.tone(synth.pitch(chord[0] + 12 * half), 0.22, "square", gain=0.1)
            bell = synth.tone(synth.pitch(chord[(2 * beat + half) % 3] + 24), 0.3, "triangle", gain=0.08)
            parts += [(start_s + half * _BEAT_S / 2, bass), (start_s + (half + 0.5) * _BEAT_S / 2, bell)]
    return synth.arrange(parts, loop_s=4 * len(_CHORDS) * _BEAT_S)


def through() -> synth.Wave:
    return synth.together(synth.jingle((76, 81, 88), 0.06), synth.noise(0.3, below_hz=2500, gain=0.12))


def crash() -> synth.Wave:
    return synth.together(synth.noise(0.6, below_hz=1400, gain=0.6), synth.tone(150, 0.4, "square", to_hz=40, gain=0.3))
