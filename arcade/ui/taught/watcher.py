"""Watches the camera for a profile's classes, and keeps up with the profile as it is taught."""

import logging
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError
from functools import partial

from arcade.devices.camera import Frame
from arcade.errors import ArcadeError
from arcade.game import Host
from arcade.inference.requests import Model, Priority
from arcade.inference.runtime import Runtime
from arcade.perception.teach.classifier import Classifier, Verdict
from arcade.perception.teach.gate import Gate
from arcade.perception.teach.learner import Lesson, learn
from arcade.perception.teach.profile import Profile
from arcade.perception.teach.roles import Roles, assign_roles
from arcade.perception.teach.senses import Look, Reading, Senses
from arcade.perception.teach.types import Gesture, Method, Sense, Settings

_STILLS = Model[Look, Reading]("examples", partial(Senses, stills=True, preload=frozenset(Sense)))
_UNTAUGHT = Lesson(Classifier([Sense.head], {}), [])
_POLL_S = 0.02
_RATE_HZ = 30
_STUDYING_HZ = 5  # No gesture counts then, and the examples need the core.

log = logging.getLogger(__name__)

_Question = tuple[Look, Classifier]
_Answer = tuple[Reading, Verdict]


class Watcher:
    """With no profile it only follows the head. Learning runs on a thread, and the networks on the scheduler."""

    def __init__(self, host: Host, profile: Profile | None) -> None:
        self.profile = profile
        self.lesson = _UNTAUGHT
        self.gestures: list[Gesture] = []
        self.roles = Roles()
        self.reading = Reading({})
        self.verdict = Verdict()
        self.held: str | None = None
        self.progress: float | None = None  # Of reading the examples, while that goes on.
        self.fault = ""  # Why the last change could not be learned.
        self._host = host
        self._studying = False  # Examples are going through the networks.
        self._learned: tuple[Profile | None, Lesson] = None, _UNTAUGHT
        self._asked = self._answered = object()  # The same object once the newest change has been learned.
        self.learning = True  # No gesture counts meanwhile: a class that is not known yet would pass for another.
        self._outdated, self._begun, self._closed = threading.Event(), threading.Event(), threading.Event()
        self.use(profile)
        self.stream = host.stream(Model[_Question, _Answer]("features", self._load), _RATE_HZ, Priority.URGENT, 100)
        host.camera.feed(self._submit)
        threading.Thread(target=self._keep_learning, name="teach", daemon=True).start()

    @property
    def settings(self) -> Settings:
        return self.profile.settings if self.profile else Settings()

    def use(self, profile: Profile | None) -> None:
        self._know(profile.gestures() if profile else [])
        self.profile, self.lesson, self.verdict = profile, _UNTAUGHT, Verdict()
        self.relearn()

    def reload(self) -> None:
        """The profile's classes, or their options, have changed."""
        self._know(self.profile.gestures() if self.profile else [])

    def relearn(self) -> None:
        """The profile's examples, names or sense have changed. Any thread may say so."""
        self._asked = object()
        self._outdated.set()

    def update(self, t: float) -> None:
        self.learning = self._asked is not self._answered
        rate_hz = _STUDYING_HZ if self._studying and self.settings.method is not Method.pointer else _RATE_HZ
        if rate_hz != self.stream.rate_hz:
            self.stream.rate_hz = rate_hz
        profile, lesson = self._learned
        if profile is self.profile and lesson is not self.lesson:
            self.lesson = lesson
            with self._host.reporting("The profile was not read"):
                self.reload()
        result, classifier = self.stream.take(), self.lesson.classifier
        if result and result.input[1] is classifier:
            self.reading, self.verdict = result.value
            if classifier.names and not self.learning:
                self._gate.hear(t, self.verdict.scores)
        elif self._host.camera.problem or self.stream.error:
            self.reading, self.verdict = Reading({}), Verdict()
        self.held = self._gate.held(t)

    def close(self) -> None:
        self._closed.set()
        self._outdated.set()
        self._begun.set()

    def _know(self, gestures: list[Gesture]) -> None:
        self.gestures, self.roles, self._gate = gestures, assign_roles(gestures), Gate(gestures)

    def _load(self, runtime: Runtime) -> Callable[[Sequence[_Question]], list[_Answer]]:
        self._begun.wait()  # The lesson says which networks are needed.
        senses = Senses(runtime, preload=frozenset(() if self._closed.is_set() else self._learned[1].classifier.senses))

        def decide(batch: Sequence[_Question]) -> list[_Answer]:
            readings = zip(senses([look for look, _ in batch]), batch, strict=True)
            return [(reading, classifier(reading.vectors)) for reading, (_, classifier) in readings]

        return decide

    def _submit(self, frame: Frame, stamp: float) -> None:
        if self._begun.is_set():
            profile, lesson = self._learned
            classifier = (lesson if profile is self.profile else _UNTAUGHT).classifier
            aim = self.settings.method is Method.pointer
            look = Look(frame.pixels, frozenset(classifier.senses), frame.t, self.settings.mirrored, aim)
            self.stream.submit((look, classifier), stamp)

    def _keep_learning(self) -> None:
        while self._outdated.wait() and not self._closed.is_set():
            self._outdated.clear()
            asked, profile = self._asked, self.profile
            try:
                lesson = learn(profile, partial(self._read, profile), self._report) if profile else _UNTAUGHT
                self._learned, self.fault = (profile, lesson), ""
            except CancelledError:
                pass
            except Exception as error:  # The thread must live, or no gesture would count again.
                if not isinstance(error, ArcadeError):
                    log.exception("Learning failed")
                if not self._outdated.is_set():  # Else an example was deleted meanwhile, and the next turn will do.
                    self.fault = f"Not learned: {error}"
                    self._host.toast(self.fault)
            finally:
                self.progress, self._studying, self._answered = None, False, asked
                self._begun.set()

    def _report(self, done: int, total: int) -> None:
        self.progress = done / total

    def _read(self, profile: Profile, looks: Sequence[Look]) -> list[Reading]:
        try:
            job = self._host.job(_STILLS, looks)
        except RuntimeError as error:  # The visit has ended.
            raise CancelledError from error
        self._studying = True
        try:
            while not job.finished:
                if self._closed.wait(_POLL_S) or profile is not self.profile:
                    raise CancelledError
            if job.failed:
                raise ArcadeError(f"The examples could not be read: {job.error}")
            return [result.value for result in job.take()]
        finally:
            job.close()
