"""Gives each key a short run of gestures: a Huffman code, so that the likeliest keys take the fewest."""

import heapq
from collections.abc import Hashable, Mapping
from typing import TypeVar

Key = TypeVar("Key", bound=Hashable)
Code = tuple[int, ...]


def huffman(odds: Mapping[Key, float], branches: int, likeliest_first: bool = False) -> dict[Key, Code]:
    """No code starts another. Branches follow the keys' own order, or for scanning run from the likeliest."""
    nodes: list[tuple[float, int, dict[Key, Code]]] = [(p, n, {key: ()}) for n, (key, p) in enumerate(odds.items())]
    heapq.heapify(nodes)
    take = 2 + (len(nodes) - 2) % (branches - 1)  # Only the rarest fork may have branches to spare.
    while len(nodes) > 1:
        group = [heapq.heappop(nodes) for _ in range(take)]
        group.sort(key=lambda node: -node[0] if likeliest_first else node[1])
        codes = {key: (branch, *code) for branch, node in enumerate(group) for key, code in node[2].items()}
        heapq.heappush(nodes, (sum(node[0] for node in group), min(node[1] for node in group), codes))
        take = branches
    return nodes[0][2]
