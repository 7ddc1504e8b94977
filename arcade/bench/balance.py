"""The fighter's balance: how often scripted players beat the normal bots."""

from collections.abc import Iterator

from arcade.bench.measure import Options, Row
from arcade.games.fighter.cast import CAST
from arcade.games.fighter.rules.attacks import ATTACKS
from arcade.games.fighter.rules.bots import NORMAL
from arcade.games.fighter.rules.sparring import Player, Punisher, repeater, win_rate

MATCHES = 200


def run(options: Options) -> Iterator[Row]:
    styles = [who.style for who in CAST]
    free_attacks = [attack for attack in ATTACKS if not attack.meter_cost]

    def one_trick(seed: int) -> Player:
        return repeater(free_attacks[seed // len(styles) % len(free_attacks)])

    punisher = win_rate(lambda _: Punisher(reaction_ms=300), styles, NORMAL, MATCHES)
    yield Row("blocks and punishes, 300 ms late", f"% of {MATCHES} won", 100 * punisher, higher_is_better=True)
    yield Row("repeats one attack", f"% of {MATCHES} won", 100 * win_rate(one_trick, styles, NORMAL, MATCHES))
