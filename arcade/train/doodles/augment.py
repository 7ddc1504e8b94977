"""Changes to strokes that leave a doodle what it is, made on a whole batch at once."""

import numpy as np

from arcade.perception.doodles.raster import Floats, Ink, rasterise

UNFINISHED_SHARE = 0.38
TRACED_SHARE = 0.12  # Shown without the pen channels, as a picture of a sketch is.
MIRRORED_SHARE = 0.15  # Less than half: which way people face things and move the pen is a clue.


def augmented(ink: Ink, rng: np.random.Generator) -> Floats:
    """The network's inputs for a batch of drawings, each changed at random."""
    fractions = np.where(rng.random(ink.count) < UNFINISHED_SHARE, rng.uniform(0.4, 0.85, ink.count), 2.0)
    return rasterise(warped(unfinished(ink, fractions.astype(np.float32)), rng), rng.random(ink.count) < TRACED_SHARE)


def unfinished(ink: Ink, fractions: Floats) -> Ink:
    """Each drawing as it stood when its fraction of the ink was down."""
    step, _, time = ink.steps(ink.points)
    before = np.where(ink.lifted, time, np.roll(time, 1))
    limit = fractions[ink.owner]
    beyond = ((time - limit) / np.maximum(time - before, 1e-9)).clip(0, 1)
    kept = before < limit
    return Ink((ink.points - step * beyond[:, None])[kept], ink.lifted[kept], ink.owner[kept])


def warped(ink: Ink, rng: np.random.Generator) -> Ink:
    """Move and resize each stroke a little, then bend, stretch, shear, turn and sometimes mirror each drawing."""
    points = ink.fitted()
    starts = np.flatnonzero(ink.lifted)
    stroke = ink.lifted.cumsum() - 1
    centres = (np.minimum.reduceat(points, starts) + np.maximum.reduceat(points, starts)) / 2
    points = (
        points
        + (points - centres[stroke]) * rng.normal(0, 0.04, centres.shape)[stroke]
        + rng.normal(0, 0.006, centres.shape)[stroke]
    )
    x, y = points.T
    terms = np.stack([x, y, x * x, y * y, x * y], axis=1)
    mix = rng.normal(0, 1, (ink.count, 5, 2)) * [[0.09, 0.04], [0.04, 0.09], [0.14, 0.06], [0.06, 0.14], [0.12, 0.12]]
    turn = rng.normal(0, 0.07, ink.count)
    mix[:, 0, 1] += turn
    mix[:, 1, 0] -= turn
    points += np.einsum("nt,ntc->nc", terms, mix[ink.owner])
    points[(rng.random(ink.count) < MIRRORED_SHARE)[ink.owner], 0] *= -1
    return Ink(points.astype(np.float32), ink.lifted, ink.owner)
