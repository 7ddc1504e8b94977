import re
from pathlib import Path


def test_no_smoothstep_has_its_edges_swapped():
    """Mesa mirrors the ramp, but other drivers need not."""
    sources = "".join(path.read_text() for path in (Path(__file__).parents[2] / "shaders").glob("*.frag"))
    edges = [
        tuple(map(float, pair)) for pair in re.findall(r"(?:smoothstep|ramp_down)\((-?[\d.]+), (-?[\d.]+),", sources)
    ]
    assert edges and all(low < high for low, high in edges)
