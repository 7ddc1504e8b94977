"""The six characters, in the order of the ladder."""

from dataclasses import dataclass

from arcade.games.fighter.art import costumes, stages
from arcade.games.fighter.art.anatomy import Costume
from arcade.games.fighter.art.stages import Stage
from arcade.games.fighter.rules import bots
from arcade.games.fighter.rules.bots import Style
from arcade.games.fighter.rules.state import Build


@dataclass(frozen=True, eq=False)
class Character:
    name: str
    title: str
    costume: Costume
    stage: Stage
    style: Style  # As a bot.
    build: Build  # In a player's hands.
    tip: str  # How to beat the bot.
    boast: str


# fmt: off
BRICK = Character("Brick", "The rooftop boxer", costumes.BRICK, stages.ROOFTOP, bots.BOXER, Build(1.05, 0.9),
                  "Brick leads with his fists. Duck, and punch from there for an uppercut.",
                  "Gym's open all night. Come back any time.")
KIRI = Character("Kiri", "The shrine fox", costumes.KIRI, stages.SHRINE, bots.KICKER, Build(0.9, 1.3),
                 "Kiri kicks from afar. Jump the low ones and block the rest.", "You blinked.")
OX = Character("Ox", "The arena's champion", costumes.OX, stages.ARENA, bots.BRUISER, Build(1.12, 0.72),
               "Ox shrugs off punches as he winds up. Block first, then hit back.",
               "Hear that crowd? That's for both of us!")
VESPER = Character("Vesper", "The summit's keeper", costumes.VESPER, stages.SUMMIT, bots.CASTER, Build(0.97, 1.1),
                   "Vesper throws sparks. Block them, and stay close.", "The stars did mention this.")
JUNO = Character("Juno", "The dojo's spark", costumes.JUNO, stages.DOJO, bots.SCRAPPER, Build(),
                 "Juno turns one hit into three. Do not give her the first.", "Good one! Again?")
EPOCH = Character("Epoch", "Trained on every fight", costumes.EPOCH, stages.CORE, bots.ALL_ROUNDER, Build(1.02, 0.95),
                  "Epoch knows every move, and punishes habits. Keep changing.", "Loss minimised. Yours was not.")
# fmt: on

CAST = (BRICK, KIRI, OX, VESPER, JUNO, EPOCH)
RUNGS = len(CAST) - 1


def ladder(hero: Character) -> list[Character]:
    return [rival for rival in CAST if rival is not hero]
