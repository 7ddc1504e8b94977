"""A model's measured run times, and the batch size that they justify."""

from collections import defaultdict, deque
from statistics import median

MAX_BATCH = 32
GAIN = 0.9  # Twice the batch must bring the time an input down to this.
_SAMPLES = 7
_ENOUGH_SAMPLES = 3


class Costs:
    """Seconds an input, by device and by batch size rounded up to a power of two."""

    def __init__(self) -> None:
        self._device = "cpu"
        self._samples: dict[tuple[str, int], deque[float]] = defaultdict(lambda: deque(maxlen=_SAMPLES))
        self._each_s: dict[tuple[str, int], float] = {}

    def record(self, device: str, inputs: int, seconds: float) -> None:
        self._device = device
        key = (device, 1 << (inputs - 1).bit_length())
        self._samples[key].append(seconds / inputs)
        if len(self._samples[key]) >= _ENOUGH_SAMPLES:
            self._each_s[key] = median(self._samples[key])

    @property
    def single_s(self) -> float:
        """How long one input takes alone; 0 until that is known."""
        return self._each_s.get((self._device, 1), 0.0)

    def batch_limit(self, budget_s: float) -> int:
        """The largest batch that pays and fits the budget, or the next size up if that is yet to be tried."""
        size = 1
        while size < MAX_BATCH and (each_s := self._each_s.get((self._device, size))) is not None:
            doubled_s = self._each_s.get((self._device, 2 * size))
            if doubled_s is None:
                return 2 * size if size * each_s <= budget_s / 2 else size
            if doubled_s > GAIN * each_s or 2 * size * doubled_s > budget_s:
                break
            size *= 2
        return size
