"""Holds examples out of training, as many of each class as of any other."""

import numpy as np
import numpy.typing as npt

Indices = npt.NDArray[np.intp]


def split(labels: Indices, share: float, seed: int) -> tuple[Indices, Indices]:
    """(kept, held out). Each class gives `share` of the median class's size: at least 1, at most a third of its own."""
    rng = np.random.default_rng(seed)
    members = [np.flatnonzero(labels == label) for label in np.unique(labels)]
    each = round(share * float(np.median([len(group) for group in members])))
    held = np.sort(np.concatenate([rng.permutation(group)[: max(1, min(each, len(group) // 3))] for group in members]))
    return np.setdiff1d(np.arange(len(labels)), held), held
