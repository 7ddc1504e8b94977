"""A game's best scores, kept in scores/GAME.json."""

from typing import Any

from arcade import storage
from arcade.errors import ArcadeError
from arcade.game import Host

VERSION = 1


class BestScores:
    """The highest score for each name, such as a difficulty. A demo stores nothing, and faults become messages."""

    def __init__(self, host: Host, game: str) -> None:
        self._host, self._path = host, storage.home() / "scores" / f"{game}.json"
        self.best: dict[str, float] = {}
        with host.reporting("The best scores were not read"):
            self.best = self._checked(storage.load_json(self._path, VERSION))

    def submit(self, name: str, score: float) -> bool:
        """Keep the score if it beats the best, and say whether it did."""
        if score <= self.best.get(name, 0):
            return False
        self.best[name] = score
        if not self._host.options.demo:
            with self._host.reporting("The score was not saved"), storage.editing(self._path, VERSION) as stored:
                best = self._checked(stored)
                stored["best"] = best | {key: max(value, best.get(key, 0)) for key, value in self.best.items()}
        return True

    def _checked(self, stored: dict[str, Any]) -> dict[str, float]:
        best = stored.get("best", {})
        if not isinstance(best, dict) or not all(isinstance(score, int | float) for score in best.values()):
            raise ArcadeError(f"{self._path} is damaged. Mend it, or move it away to start afresh.")
        return best
