"""MediaPipe's own PoseLandmarker behind our interface: the reference that we match, and the peer that we race."""

import io
import math
import weakref
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from itertools import permutations
from pathlib import Path
from typing import Any

import cv2
import flatbuffers
import numpy as np

from arcade.devices.pixels import Pixels
from arcade.errors import ArcadeError
from arcade.inference import store
from arcade.perception.pose.types import Floats, Person, Poses

_METADATA_NAME = b"TFLITE_METADATA"
_MASK_ALIGNMENT = 4  # The library aborts the process when it hands over a mask whose width is no multiple of this.


class MediaPipeTracker:
    """The library has no ids, so each person takes the id that was last seen nearest to them."""

    def __init__(
        self, players: int = 1, mask: bool = False, stills: bool = False, progress: store.Progress | None = None
    ) -> None:
        try:
            import mediapipe

            vision = mediapipe.tasks.vision
            options = vision.PoseLandmarkerOptions(
                mediapipe.tasks.BaseOptions(model_asset_buffer=_bundle(progress)),
                running_mode=vision.RunningMode.IMAGE if stills else vision.RunningMode.VIDEO,
                num_poses=players,
                output_segmentation_masks=mask,
            )
            self._landmarker = vision.PoseLandmarker.create_from_options(options)
        except (ImportError, OSError) as error:
            raise ArcadeError(f"MediaPipe does not load on this machine ({error}). Use --tracker arcade.") from error
        weakref.finalize(self, _close, self._landmarker)
        self._mediapipe = mediapipe
        self._mask = mask
        self._stills = stills
        self._places = [(id + 0.5) / players for id in range(players)]  # Each id's last x.
        self._t = math.inf
        self._clock_ms = 0.0

    def __call__(self, batch: Sequence[tuple[float, Pixels]]) -> list[Poses]:
        return [self._poses(t, picture) for t, picture in batch]

    def _poses(self, t: float, picture: Pixels) -> Poses:
        height, width = picture.shape[:2]
        if self._mask and width % _MASK_ALIGNMENT:
            picture = cv2.copyMakeBorder(picture, 0, 0, 0, -width % _MASK_ALIGNMENT, cv2.BORDER_REPLICATE)
        result = self._detect(t, picture)
        images = [np.array([(p.x, p.y, p.visibility) for p in pose], np.float32) for pose in result.pose_landmarks]
        people = []
        for n, id in enumerate(self._ids(images)):
            images[n][:, 0] *= picture.shape[1] / width
            world = np.array([(p.x, p.y, p.z) for p in result.pose_world_landmarks[n]], np.float32)
            soft = result.segmentation_masks[n].numpy_view()[:, :width] if self._mask else None
            people.append(Person(id, images[n], world, None if soft is None else cv2.convertScaleAbs(soft, alpha=255)))
        return Poses(t, (width, height), tuple(sorted(people, key=lambda person: person.id)))

    def _detect(self, t: float, picture: Pixels) -> Any:
        image = self._mediapipe.Image(self._mediapipe.ImageFormat.SRGB, np.ascontiguousarray(picture))
        if self._stills:
            return self._landmarker.detect(image)
        self._clock_ms += max(1.0, (t - self._t) * 1000)  # The library refuses a time that does not advance.
        self._t = t
        return self._landmarker.detect_for_video(image, math.floor(self._clock_ms))

    def _ids(self, images: list[Floats]) -> tuple[int, ...]:
        xs = [float(image[:, 0].mean()) for image in images[: len(self._places)]]
        ids = min(
            permutations(range(len(self._places)), len(xs)),
            key=lambda ids: sum((self._places[id] - x) ** 2 for id, x in zip(ids, xs, strict=True)),
        )
        for id, x in zip(ids, xs, strict=True):
            self._places[id] = x
        return ids


def _close(landmarker: Any) -> None:
    """At exit the library's worker is gone, and its own destructor would print a traceback."""
    with suppress(RuntimeError):
        landmarker.close()
    landmarker.close = lambda: None


def _bundle(progress: store.Progress | None) -> bytes:
    """A .task file, made from the same two networks that we convert."""
    parts = {
        "pose_detector.tflite": with_normalisation(store.original("pose_detector", progress), mean=127.5, std=127.5),
        "pose_landmarks_detector.tflite": with_normalisation(
            store.original("pose_landmarks", progress), mean=0, std=255
        ),
    }
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def with_normalisation(network: Path, mean: float, std: float) -> bytes:
    """A network's TensorFlow Lite file, with the metadata that MediaPipe's tasks insist on."""
    from mediapipe.tasks.metadata import metadata_schema_py_generated as meta
    from mediapipe.tasks.metadata import schema_py_generated as schema

    model = schema.ModelT.InitFromObj(schema.Model.GetRootAs(network.read_bytes()))
    unit = _table(
        meta.ProcessUnitT,
        optionsType=meta.ProcessUnitOptions.NormalizationOptions,
        options=_table(meta.NormalizationOptionsT, mean=[mean], std=[std]),
    )
    subgraph = _table(
        meta.SubGraphMetadataT,
        inputTensorMetadata=[_table(meta.TensorMetadataT, processUnits=[unit])],
        outputTensorMetadata=[meta.TensorMetadataT() for _ in model.subgraphs[0].outputs],
    )
    metadata = _pack(_table(meta.ModelMetadataT, subgraphMetadata=[subgraph]), b"M001")
    model.buffers.append(_table(schema.BufferT, data=np.frombuffer(metadata, np.uint8)))
    model.metadata = [entry for entry in model.metadata if entry.name != _METADATA_NAME]
    model.metadata.append(_table(schema.MetadataT, name=_METADATA_NAME, buffer=len(model.buffers) - 1))
    return _pack(model, b"TFL3")


def _table(kind: Any, **fields: Any) -> Any:
    table = kind()
    vars(table).update(fields)
    return table


def _pack(table: Any, identifier: bytes) -> bytes:
    builder = flatbuffers.Builder()
    builder.Finish(table.Pack(builder), identifier)
    return bytes(builder.Output())
