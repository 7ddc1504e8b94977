"""Reading moves and naming poses, from poses that are tracked already."""

from collections.abc import Iterator
from itertools import count, cycle, islice

from arcade.bench import scene
from arcade.bench.measure import Options, Row, race
from arcade.devices.clips import Clip
from arcade.errors import ArcadeError
from arcade.games.poses.library import BUILT_IN
from arcade.games.poses.own import MAX_POSES
from arcade.inference.runtime import Runtime
from arcade.perception.moves.reader import MoveReader
from arcade.perception.pose.tracker import make_tracker, track_frames
from arcade.perception.posture import Namer, Posture

FRAMES = 60


def run(options: Options) -> Iterator[Row]:
    with Clip(scene.clip(options)) as clip:
        tracked = list(track_frames(make_tracker(Runtime("cpu")), islice(clip, FRAMES)))
    people, size = [person for poses in tracked for person in poses.people], tracked[0].size
    if not people:
        raise ArcadeError("No one is seen at the start of the clip.")
    reader, frames = MoveReader(), zip(count(0, 1 / 30), cycle(people))
    few, many = Namer(BUILT_IN), Namer(list(islice(cycle(BUILT_IN), MAX_POSES)))

    def read() -> None:
        t, person = next(frames)
        reader.read(t, size, person)

    cases = {
        "One player's moves, a frame": read,
        f"Naming a pose among {len(BUILT_IN)}": lambda: few(Posture.of(people[0], size)),
        f"Naming a pose among {MAX_POSES}": lambda: many(Posture.of(people[0], size)),
    }
    for case, ms in race(cases, options.seconds).items():
        yield Row(case, "ms", ms)
