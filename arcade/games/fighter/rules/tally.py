"""What each side achieved in a match, and the score that it earns."""

from dataclasses import dataclass

from arcade.games.fighter.rules.attacks import HEALTH
from arcade.games.fighter.rules.state import ROUND_TICKS, TICK_HZ, Happening, Match

HIT_POINTS, BLOCK_POINTS, COUNTER_POINTS = 50, 30, 100
ROUND_POINTS, PERFECT_POINTS, SECOND_POINTS = 1000, 2000, 20


@dataclass
class Tally:
    side: int
    hits: int = 0
    blocks: int = 0
    best_combo: int = 0
    fastest_knockout_ticks: int | None = None
    score: int = 0

    def count(self, match: Match) -> None:
        """Call it after each tick."""
        me, foe = match.fighters[self.side], match.fighters[1 - self.side]
        for event in match.events:
            mine = event.side == self.side
            if mine and event.what in (Happening.HIT, Happening.COUNTER):
                countered = event.what is Happening.COUNTER
                self.hits += 1
                self.best_combo = max(self.best_combo, foe.combo_taken)
                self.score += HIT_POINTS * foe.combo_taken + COUNTER_POINTS * countered
            elif not mine and event.what in (Happening.BLOCKED, Happening.READ):
                self.blocks += 1
                self.score += BLOCK_POINTS
            elif event.what in (Happening.KNOCKOUT, Happening.TIME_UP) and match.round_winner == self.side:
                self.score += ROUND_POINTS + me.health + PERFECT_POINTS * (me.health == HEALTH)
                self.score += SECOND_POINTS * (match.clock_ticks // TICK_HZ)
                if event.what is Happening.KNOCKOUT:
                    took = ROUND_TICKS - match.clock_ticks
                    self.fastest_knockout_ticks = min(took, self.fastest_knockout_ticks or took)
