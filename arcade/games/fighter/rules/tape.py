"""Records a match's intents, so that any stretch of it can be played again."""

from collections import deque
from collections.abc import Iterator, Sequence

from arcade.games.fighter.rules.state import Intent, Match
from arcade.games.fighter.rules.tick import step

REEL_TICKS = 20
REELS = 30


class Tape:
    """Steps a match and keeps its last ten seconds, as reels: a snapshot and the intents that followed it."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self._reels: deque[tuple[Match, list[Sequence[Intent]]]] = deque(maxlen=REELS)

    def step(self, intents: Sequence[Intent]) -> None:
        if not self._reels or len(self._reels[-1][1]) == REEL_TICKS:
            self._reels.append((self.match.snapshot(), []))
        self._reels[-1][1].append(intents)
        step(self.match, intents)

    def replay(self, first_tick: int, last_tick: int) -> Iterator[Match]:
        """The match as it was at each of these ticks, as far as the tape holds them, worked out again."""
        reels = [reel for reel in self._reels if reel[0].tick + REEL_TICKS >= first_tick]
        match = reels[0][0].snapshot()
        for intents in [intents for _, recorded in reels for intents in recorded]:
            step(match, intents)
            if match.tick > last_tick:
                return
            if match.tick >= first_tick:
                yield match.snapshot()
