"""From a profile's pictures to its classifier, reading each picture with no more senses than it needs."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from arcade.errors import ArcadeError
from arcade.perception.teach.choice import choose_senses, clarity, look_alikes
from arcade.perception.teach.classifier import Classifier, Examples, spread
from arcade.perception.teach.profile import Profile
from arcade.perception.teach.senses import Look, Reading
from arcade.perception.teach.types import Sense

Reader = Callable[[Sequence[Look]], Iterable[Reading]]
"""Reads still pictures: a `SensePool` in a command, and a job on the scheduler in a game."""

Progress = Callable[[int, int], None]
"""Is told how many pictures have been read, of how many."""

_PROBES_A_CLASS = 2  # A sense that finds nothing in these is not tried on more.
_SAMPLES = (32, 8), (120, 24)  # What cross-validation sees, in all and of a class. The second only if in doubt.
_FEWEST_A_CLASS = 4
_CLEAR = 0.35
_CHUNK = 32


@dataclass(frozen=True)
class Lesson:
    classifier: Classifier
    alike: list[tuple[str, str]]

    @property
    def warnings(self) -> list[str]:
        senses = " or ".join(self.classifier.senses)
        unseen = self.classifier.blind_spots
        return [
            *(
                f'No {senses} is seen in most examples of "{name}". Teach it again, or change the sense.'
                for name in unseen
            ),
            *(f'"{a}" and "{b}" look alike. Make them more different, or add examples.' for a, b in self.alike),
        ]


def learn(profile: Profile, read: Reader, progress: Progress | None = None) -> Lesson:
    """Read what has not been read yet, keep the vectors in the profile, and fit."""
    ids, known = profile.example_ids(), profile.vectors()

    def complete(groups: dict[str, list[int]], senses: Iterable[Sense]) -> Examples:
        wanted = frozenset(senses)
        lacking = {id: rest for group in groups.values() for id in group if (rest := wanted - known.get(id, {}).keys())}
        for done, chunk in _chunks(list(lacking)):
            pictures = zip(chunk, profile.pictures(chunk), strict=True)
            readings = read([Look(picture, frozenset(lacking[id])) for id, picture in pictures])
            fresh = {id: reading.vectors for id, reading in zip(chunk, readings, strict=True)}
            with suppress(ArcadeError):  # They only save time, so a profile on a full or read-only disk still works.
                profile.store_vectors(fresh)
            known.update({id: known.get(id, {}) | vectors for id, vectors in fresh.items()})
            if progress:
                progress(done, len(lacking))
        return {name: [known[id] for id in group] for name, group in groups.items()}

    senses: tuple[Sense, ...] = (profile.settings.sense or Sense.head,)
    if not ids:
        return Lesson(Classifier(senses, {}), [])
    among = list(senses)
    if not profile.settings.sense:
        probes = complete({name: spread(group, _PROBES_A_CLASS) for name, group in ids.items()}, Sense)
        seen = {sense for group in probes.values() for each in group for sense in each if each[sense] is not None}
        among = [sense for sense in Sense if sense in seen]
    for size, most in _SAMPLES:
        share = min(max(size // len(ids), _FEWEST_A_CLASS), most)
        sample = complete({name: spread(group, share) for name, group in ids.items()}, among)
        senses = choose_senses(sample, among)
        if clarity(senses, sample) > _CLEAR:
            break
    return Lesson(Classifier(senses, complete(ids, senses)), look_alikes(senses, sample))


def _chunks(ids: list[int]) -> Iterator[tuple[int, list[int]]]:
    for start in range(0, len(ids), _CHUNK):
        yield min(start + _CHUNK, len(ids)), ids[start : start + _CHUNK]
