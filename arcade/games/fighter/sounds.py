"""The fight's sounds and music, all synthesised."""

from functools import cache, partial
from random import Random

from arcade.devices.audio import Audio, Recipe
from arcade.devices.synth import Wave, arrange, jingle, noise, pitch, together, tone
from arcade.games.fighter.rules.state import Event, Happening

HEAVY_DAMAGE = 60
_SCALE = (0, 3, 5, 7, 10, 12, 15)  # Minor pentatonic, which sits on every chord below.
_PROGRESSIONS = ((0, 0, -4, -2), (0, -2, -4, -5), (0, 3, -2, -4), (0, -4, 3, -2))
_RHYTHMS = ((0, 3, 6, 8, 10, 12), (0, 2, 4, 7, 10, 14), (0, 3, 6, 10, 12, 14), (2, 4, 6, 8, 11, 14))


def _thump(hz: float, seconds: float) -> Wave:
    body = tone(hz, seconds, to_hz=hz / 4, decay=5, gain=1.1)
    return together(body, noise(seconds * 0.7, below_hz=hz * 9, gain=0.8), noise(0.03, gain=0.5))


def _bell(*starts_s: float) -> Wave:
    return arrange(
        (at, tone(hz, 0.9, gain=gain, decay=6))
        for at in starts_s
        for hz, gain in ((880, 0.3), (2090, 0.14), (3170, 0.07))
    )


def _swish() -> Wave:
    return noise(0.11, below_hz=2600, decay=3, gain=0.16)[::-1]


def _fireball() -> Wave:
    return together(tone(620, 0.45, "saw", to_hz=110, gain=0.25), noise(0.5, below_hz=1200, decay=3, gain=0.45))


_HEAVY_HIT = partial(_thump, 150, 0.3)
_SOUNDS: dict[Happening, Recipe] = {
    Happening.WIND_UP: lambda: tone(300, 0.28, "triangle", to_hz=760, decay=1, gain=0.18),
    Happening.SWING: _swish,
    Happening.HIT: partial(_thump, 230, 0.15),
    Happening.COUNTER: lambda: together(_thump(170, 0.28), tone(1500, 0.25, "square", to_hz=2200, gain=0.14)),
    Happening.ABSORBED: lambda: tone(110, 0.14, "square", to_hz=70, gain=0.35),
    Happening.BLOCKED: lambda: together(tone(520, 0.07, "square", gain=0.22), noise(0.05, below_hz=4000, gain=0.4)),
    Happening.READ: lambda: jingle((88, 83, 95), 0.04, "square", 0.16),
    Happening.CLASH: lambda: together(_thump(300, 0.2), tone(1900, 0.3, to_hz=700, gain=0.2)),
    Happening.NO_METER: lambda: tone(190, 0.14, "square", to_hz=130, gain=0.14),
    Happening.JUMP: lambda: tone(210, 0.13, "triangle", to_hz=430, gain=0.18),
    Happening.LAND: lambda: noise(0.08, below_hz=420, gain=0.35),
    Happening.FALL: partial(_thump, 90, 0.32),
    Happening.FIGHT: partial(_bell, 0, 0.16),
    Happening.KNOCKOUT: lambda: together(_thump(110, 1.1), _bell(0.35, 0.55, 0.75)),
    Happening.TIME_UP: partial(_bell, 0, 0.2, 0.4),
}


def play(audio: Audio, event: Event) -> None:
    if event.what is Happening.SWING and event.attack and event.attack.shot_speed:
        audio.play(_fireball)
    elif event.what is Happening.HIT and event.attack and event.attack.damage >= HEAVY_DAMAGE:
        audio.play(_HEAVY_HIT)
    else:
        audio.play(_SOUNDS[event.what])


@cache
def tune(name: str, beats_per_minute: int = 138) -> Recipe:
    """Eight bars of drums, bass and lead. The name picks the key, the chords and the melody."""
    return partial(_compose, name, 15 / beats_per_minute)


def _compose(name: str, step_s: float) -> Wave:
    dice = Random(name)
    key, chords = dice.randint(38, 45), dice.choice(_PROGRESSIONS)
    kick, hat = tone(140, 0.14, to_hz=42, gain=0.55), noise(0.03, gain=0.06)
    snare = together(noise(0.12, below_hz=6000, gain=0.24), tone(200, 0.08, gain=0.15))
    bass = cache(lambda note: tone(pitch(note), step_s * 1.8, "saw", decay=2.5, gain=0.15))
    lead = cache(lambda note: tone(pitch(note), step_s * 2.8, "square", decay=3, gain=0.075))
    call, answer, close = (_phrase(dice) for _ in range(3))
    parts: list[tuple[int, Wave]] = []
    for bar, phrase in enumerate((call, answer, call, close) * 2):
        start, root = bar * 16, key + chords[bar % 4]
        parts += [(start + step, kick) for step in (0, 6, 8)]
        parts += [(start + step, snare) for step in ((4, 12, 14, 15) if bar % 4 == 3 else (4, 12))]
        parts += [(start + step, hat) for step in range(0, 16, 2 - bar // 4)]
        parts += [(start + step, bass(root + 12 * (step % 8 == 6))) for step in range(0, 16, 2)]
        for step, note in phrase:
            wave = lead(key + 24 + 12 * (bar > 3) + note)
            parts += (start + step, wave), (start + step + 3, wave * 0.3)
    return arrange(((step * step_s, wave) for step, wave in parts), 128 * step_s)


def _phrase(dice: Random) -> list[tuple[int, int]]:
    """One bar of (sixteenth, semitones above the key) that moves by small steps."""
    degree, notes = dice.choice((0, 3, 5)), []
    for step in dice.choice(_RHYTHMS):
        notes.append((step, _SCALE[degree]))
        degree = min(abs(degree + dice.choice((-2, -1, -1, 1, 1))), len(_SCALE) - 1)
    return notes
