"""The wall's figures, as text. Each is renewed twice a second, in turns, so that no one frame pays for all."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from arcade.game import Host
from arcade.games.wall.feeds import Feed
from arcade.inference import system
from arcade.stats.summary import Summary

TURN_S = 0.07
SCORES = ("Frame rate", "Late frames", "Slowest frame", "Pose to screen")


class Readouts:
    def __init__(self, host: Host, feeds: Sequence[Feed[Any, Any]]) -> None:
        self.rates = [""] * len(feeds)
        self.costs = [""] * len(feeds)
        self.scores: dict[bool, tuple[str, ...]] = {}  # By whether the scheduler was on.
        self.note = ""
        self._host = host
        self._live = host.recorder.live()
        self._since = 0.0
        self._turn = 0
        tiles = [partial(self._read_feed, number, feed) for number, feed in enumerate(feeds)]
        self._turns: list[Callable[[], None]] = [self._summarise, self._score, self._explain, *tiles]

    def restart(self, now: float, comparable: bool) -> None:
        """Count from now. Unless the change leaves them `comparable`, the scores so far are forgotten."""
        self._since = now
        self._live = self._host.recorder.live(now)
        if not comparable:
            self.scores.clear()

    def update(self, now: float) -> None:
        turn = int(now / TURN_S)
        for due in range(max(self._turn, turn - len(self._turns)), turn):
            self._turns[due % len(self._turns)]()
        self._turn = turn

    def _summarise(self) -> None:
        self._live = self._host.recorder.live(self._since)

    def _score(self) -> None:
        frames, pose = self._live["frames"], self._live["streams"]["pose"]
        if frames["count"]:
            times = _duration(frames["frame_ms"]["max"]), _duration(pose["age_ms"]["p95"])
            late = f"{frames['late'] / frames['count']:.0%}"
            self.scores[self._host.scheduler.enabled] = f"{frames['fps']:.0f}", late, *times

    def _explain(self) -> None:
        if self._live["frames"]["count"]:
            asked = demand(self._live)
            amount = f"{asked:.0%} of" if asked < 1 else f"{asked:.2g} times" if asked < 10 else f"{asked:.0f} times"
            self.note = f"The models ask for {amount} what the processor can do. {self._live['bottleneck']}"

    def _read_feed(self, number: int, feed: Feed[Any, Any]) -> None:
        stream, figures = feed.stream, self._live["streams"][feed.stream.name]
        self.rates[number] = f"{feed.hz:.0f} Hz" if stream.rate_hz else "Paused"
        if figures["done"]:
            batch = f"for {figures['batch_mean']:.1f} inputs" if figures["batch_mean"] > 1.05 else "a run"
            self.costs[number] = f"{figures['compute_ms']['p50']:.1f} ms {batch}, on the {figures['device'].upper()}"
        elif stream.error or not stream.ready:
            self.costs[number] = "Failed" if stream.error else "Loading"


def demand(summary: Summary) -> float:
    """The time that every stream would take at the rate asked of it, over the time that the cores have."""
    each_ms = (
        it["target_hz"] * it["compute_ms"]["p50"] / max(it["batch_mean"], 1) for it in summary["streams"].values()
    )
    return float(sum(each_ms)) / 1000 / system.cores()


def _duration(ms: float) -> str:
    return "-" if not ms else f"{ms:.0f} ms" if ms < 999.5 else f"{ms / 1000:.1f} s"
