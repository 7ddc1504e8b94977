import time


def until(condition):
    """What the condition gives, once that is true. The limit is generous, so that no machine is too slow."""
    end = time.monotonic() + 60
    while not (value := condition()):
        assert time.monotonic() < end
        time.sleep(0.005)
    return value
