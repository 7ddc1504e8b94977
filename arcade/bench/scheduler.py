"""What the scheduler and the recorder cost by themselves."""

import tempfile
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from queue import SimpleQueue
from statistics import median

from arcade.bench.measure import Options, Row
from arcade.inference.requests import Model, Priority
from arcade.inference.scheduler import Scheduler
from arcade.stats.recorder import Recorder
from arcade.stats.records import Ended, Frame, Shown

STREAMS = 4
FRAME_MS = 1000 / 60


def run(options: Options) -> Iterator[Row]:
    cpu_ms, wake_ms = _round_trips(options.seconds / 2)
    yield Row("Processor time a request, submit to take, with four streams open", "ms", cpu_ms)
    yield Row(
        "Submit to start, on an idle lane", "ms", wake_ms, _pool_wake_ms(options.seconds / 4), "ThreadPoolExecutor"
    )
    recording_ms, live_ms = _recording_ms(frames=round(options.seconds * 4000) + 200)
    yield Row("Recording a frame and four requests to disk, at 60 fps", "% of a frame", 100 * recording_ms / FRAME_MS)
    yield Row("The live summary behind F3", "ms", live_ms)


def _round_trips(seconds: float) -> tuple[float, float]:
    """A model that does nothing, so all the processor time on every thread is overhead."""
    ran: SimpleQueue[None] = SimpleQueue()  # A Semaphore is written in Python, and would be counted too.

    def note_start(batch: Sequence[float]) -> list[float]:
        started = time.perf_counter()
        ran.put(None)
        return [started] * len(batch)

    scheduler = Scheduler(Recorder(None, "bench", 60), "cpu")
    priorities = Priority.URGENT, *[Priority.NORMAL] * (STREAMS - 1)
    models = [Model(f"model {number}", lambda _: note_start) for number in range(STREAMS)]
    streams = [scheduler.stream(model, 1e9, priority) for model, priority in zip(models, priorities, strict=True)]
    while not scheduler.ready:
        time.sleep(0.001)
    wakes_ms: list[float] = []
    count, end, cpu_start = 0, time.perf_counter() + seconds, time.process_time()
    while not wakes_ms or time.perf_counter() < end:
        for stream in streams:
            stream.submit(time.perf_counter())
            ran.get()
            if result := stream.take():
                wakes_ms.append((result.value - result.input) * 1000)
        count += STREAMS
    cpu_ms = (time.process_time() - cpu_start) * 1000 / count
    scheduler.close()
    return cpu_ms, median(wakes_ms)


def _pool_wake_ms(seconds: float) -> float:
    wakes_ms: list[float] = []
    end = time.perf_counter() + seconds
    with ThreadPoolExecutor(1) as pool:
        while (start := time.perf_counter()) < end or not wakes_ms:
            wakes_ms.append((pool.submit(time.perf_counter).result() - start) * 1000)
    return median(wakes_ms)


def _recording_ms(frames: int) -> tuple[float, float]:
    """The processor time a frame, the writer's thread included; and that of one live summary."""
    now = 0.0
    with tempfile.TemporaryDirectory() as folder:
        recorder = Recorder(Path(folder, "run.jsonl"), "bench", 60, lambda: now)
        start = time.process_time()
        for number in range(frames):
            now += FRAME_MS / 1000
            recorder.frame(Frame(now, 16.667, 7.25, 60))
            for stream in ("pose", "cat", "doodle", "features"):
                times = now - 0.02, now - 0.015, now - 0.01
                recorder.request(Ended(now, number, stream, "done", *times, False, stream, "cpu", 1))
                recorder.shown(Shown(now, number, stream, 20.125))
            if number % 1000 == 999:
                time.sleep(0.05)  # The writer must keep up, or it would skip records.
        recorder.close()
        recorded = time.process_time()
    for _ in range(20):
        recorder.live()
    return (recorded - start) * 1000 / frames, (time.process_time() - recorded) * 1000 / 20
