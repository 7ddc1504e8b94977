"""Sorts the photos into coats, aligns each coat's faces in the atlas, and averages them."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from arcade.perception.cats.layout import Floats, disc
from arcade.perception.cats.warp import cell_centres, sample, thin_plate
from arcade.train.cats.landmarks import IN_ATLAS, Survey
from arcade.train.cats.photos import Cutout, Photos

# Each shipped coat gathers round one Oxford-IIIT photo. Other sets of photos are sorted by k-means.
OXFORD_COATS = {
    "Ginger": "Maine_Coon_162",
    "Tabby": "Maine_Coon_263",
    "Silver": "Egyptian_Mau_97",
    "Bengal": "Bengal_91",
    "Siamese": "Siamese_46",
    "Blue": "Russian_Blue_137",
    "Ragdoll": "Ragdoll_114",
    "Cream": "Maine_Coon_78",
    "Black": "Bombay_71",
    "Cinnamon": "Abyssinian_44",
}
MAX_COATS = 10
FACES_PER_COAT = 12
BODIES_PER_COAT = 12
LARGEST_HEAD = 0.62  # In a body photo, as a share of the face crop's size.
FACE = np.s_[100:210, 72:184]


@dataclass(frozen=True)
class Body:
    cutout: Cutout
    marks: Floats  # (10, 2) in the order of `IN_ATLAS`.


@dataclass(frozen=True)
class CoatPhotos:
    name: str
    average: Floats  # (256, 256, 3) RGB in 0..1.
    faces: list[Floats]  # Each (256, 256, 4) RGB and mask in the atlas, in 0..1.
    bodies: list[Body]


def spread_colour(picture: Floats, mask: Floats, sigma_px: float) -> Floats:
    """The picture blurred within the mask, with its colours carried on outside."""
    weighted = cv2.resize(
        np.dstack([picture * mask[..., None], mask]), None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA
    )
    blurred = cv2.GaussianBlur(weighted, (0, 0), sigma_px / 4) + 1e-3 * cv2.GaussianBlur(weighted, (0, 0), 5)
    blurred += 1e-6 * (weighted.mean((0, 1)) + 1e-6)
    return cv2.resize(blurred[..., :3] / blurred[..., 3:], None, fx=4, fy=4)


def lifted(cutout: Cutout) -> Floats:
    """(256, 256, 4) RGB and mask in 0..1, with no trace of the background."""
    picture = cutout.picture.astype(np.float32) / 255
    mask = cv2.GaussianBlur(cutout.mask.astype(np.float32) / 255, (0, 0), 1.5)
    core = cv2.erode(mask, disc(5))
    return np.dstack([picture + (spread_colour(picture, core, 4) - picture) * (1 - core[..., None]), mask])


def relief(face: Floats) -> Floats:
    """What optical flow follows: local contrast, and the outline of the ears."""
    grey = cv2.GaussianBlur(face[..., :3].mean(2), (0, 0), 1)
    detail = grey - cv2.GaussianBlur(grey, (0, 0), 8)
    detail /= np.sqrt(cv2.GaussianBlur(detail**2, (0, 0), 16)) + 0.01
    return detail * face[..., 3] + 3 * (face[..., 3] - 1) * (cell_centres()[..., 1] < 110)


def congeal(cutouts: Sequence[Cutout], marks: Floats) -> list[Floats]:
    """The most typical faces in the atlas: placed by landmarks, then drawn to their mean by smooth optical flow."""
    sources = [lifted(cutout) for cutout in cutouts]
    maps = [thin_plate(IN_ATLAS, found) for found in marks]
    flow = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_MEDIUM)
    flow.setPatchSize(12)
    for sigma_px in (10, 7, 5, 4):
        reliefs = np.array([relief(sample(source, places)) for source, places in zip(sources, maps, strict=True)])
        goal = (reliefs + reliefs[:, :, ::-1]).mean(0) * 0.7
        goal, *pictures = (np.array([goal, *reliefs]) * 30 + 150).clip(0, 255).astype(np.uint8)
        moves = np.array(
            [cv2.GaussianBlur(flow.calc(goal, one, None).clip(-6, 6), (0, 0), sigma_px) for one in pictures]
        )
        moves -= moves.mean(0)
        maps = [sample(places, cell_centres() + move) for places, move in zip(maps, moves, strict=True)]
    typical = np.argsort([-np.corrcoef(goal.ravel(), one.ravel())[0, 1] for one in pictures])[:FACES_PER_COAT]
    return [sample(sources[index], maps[index], cv2.INTER_CUBIC).clip(0, 1) for index in typical]


def average_face(faces: list[Floats]) -> Floats:
    """The mean of the faces and their mirror images, with the contrast and colour that averaging takes away."""
    both = np.concatenate([faces, np.array(faces)[:, :, ::-1]])
    weights = both[..., 3:] + 0.02
    mean = (both[..., :3] * weights).sum(0) / weights.sum(0)
    agreed = cv2.GaussianBlur(((both[..., 3].mean(0) - 0.55) * 4).clip(0, 1), (0, 0), 1.5)
    mean += (spread_colour(mean, agreed, 6) - mean) * (1 - agreed[..., None])
    grey = mean.mean(2, keepdims=True)
    gain = np.clip(0.88 / np.percentile(mean[FACE].max(2), 99), 1, 1.25)
    return ((grey + (mean - grey) * 1.15) * gain).clip(0, 1).astype(np.float32)


def stripiness(average: Floats) -> float:
    """In 0..1: a coat with a tabby's marks on its brow and cheeks is banded all over."""
    grey = average.mean(2)
    marks = (cv2.GaussianBlur(grey, (0, 0), 1) - cv2.GaussianBlur(grey, (0, 0), 4)) / (cv2.blur(grey, (25, 25)) + 0.2)
    contrast = np.sqrt(marks[80:115, 105:150].std() * marks[140:180, 52:74].std())
    return round(float(np.interp(contrast, [0.029, 0.06], [0, 1])), 2)


def standard(values: Floats) -> Floats:
    return (values - values.mean()) / (values.std() + 1e-6)


def describe(faces: Sequence[Cutout], found: Survey) -> tuple[Floats, Floats]:
    """For each face, a vector that is close for similar coats, and a score for being sharp, frontal and whole."""
    colours, sharpness, strain, cover = [], [], [], []
    for face, marks in zip(faces, found.marks, strict=True):
        places = thin_plate(IN_ATLAS, marks, 64)
        lab = cv2.cvtColor(sample(cv2.blur(face.picture, (4, 4)), places), cv2.COLOR_RGB2LAB)[22:58, 16:48]
        lab = cv2.resize(lab, (8, 9), interpolation=cv2.INTER_AREA).astype(np.float32) * [1, 2.5, 2.5]
        colours.append((lab + lab[:, ::-1]).ravel())
        grey = face.picture[FACE].mean(2)
        sharpness.append(np.log((cv2.Laplacian(grey, -1, ksize=3).std() + 1) / (grey.std() + 15)))
        similar = cv2.estimateAffinePartial2D(marks, IN_ATLAS, ransacReprojThreshold=1e3)[0]
        strain.append(np.linalg.norm(cv2.transform(marks[None], similar)[0] - IN_ATLAS, axis=1).mean())
        cover.append(sample(face.mask, places)[18:54, 18:46].mean() / 255)
    colour = np.array(colours) - np.mean(colours, axis=0)
    vectors = np.hstack([colour / (np.linalg.norm(colour, axis=1).mean() + 1e-6), 0.7 * found.looks])
    quality = (
        standard(found.confidence) * 0.6
        + standard(np.array(sharpness)).clip(max=1.5)
        - standard(np.array(strain)) * 0.7
    )
    return vectors.astype(np.float32), quality - 30 * (1 - np.array(cover))


def find_body(face: Cutout, marks: Floats, body: Cutout) -> Body | None:
    """The body with the face's landmarks carried over, unless the face is not found in it or fills it."""
    sift = cv2.SIFT.create(contrastThreshold=0.01)
    (ours, our_codes), (theirs, their_codes) = (sift.detectAndCompute(one.picture, one.mask) for one in (face, body))
    if min(len(ours), len(theirs)) < 8:
        return None
    pairs = [a for a, b in cv2.BFMatcher().knnMatch(our_codes, their_codes, 2) if a.distance < 0.75 * b.distance]
    if len(pairs) < 8:
        return None
    points = np.array([(ours[pair.queryIdx].pt, theirs[pair.trainIdx].pt) for pair in pairs], np.float32)
    similar, inliers = cv2.estimateAffinePartial2D(points[:, 0].copy(), points[:, 1].copy())
    if inliers.sum() < 8 or not 0.15 < np.hypot(*similar[0, :2]) < LARGEST_HEAD:
        return None
    return Body(body, cv2.transform(marks[None], similar)[0])


def gather_coats(photos: Photos, found: Survey) -> list[CoatPhotos]:
    names, faces = list(photos.faces), list(photos.faces.values())
    vectors, quality = describe(faces, found)
    if set(OXFORD_COATS.values()) <= set(names):
        breeds = np.array([name.rpartition("_")[0] for name in names])
        vectors = np.hstack([vectors, 0.7 * (breeds[:, None] == np.unique(breeds))])
        centres = {coat: vectors[names.index(name)] for coat, name in OXFORD_COATS.items()}
    else:
        cv2.setRNGSeed(0)
        count = int(np.clip(len(faces) // FACES_PER_COAT, 1, MAX_COATS))
        means = cv2.kmeans(vectors, count, None, (cv2.TERM_CRITERIA_MAX_ITER, 30, 0), 3, cv2.KMEANS_PP_CENTERS)[2]
        centres = {f"Coat {number}": mean for number, mean in enumerate(means, 1)}
    coats = []
    for coat, seed in centres.items():
        nearest = np.argsort(np.linalg.norm(vectors - seed, axis=1))[:8]
        distances = np.linalg.norm(vectors - (seed + 2 * vectors[nearest].mean(0)) / 3, axis=1)
        chosen = np.argsort(distances - 0.09 * quality)[: FACES_PER_COAT + 5]
        aligned = congeal([faces[index] for index in chosen], found.marks[chosen])
        bodies: list[Body] = []
        for index in np.argsort(distances)[: BODIES_PER_COAT * 4]:
            whole = photos.bodies.get(names[index])
            if whole and len(bodies) < BODIES_PER_COAT and (body := find_body(faces[index], found.marks[index], whole)):
                bodies.append(body)
        coats.append(CoatPhotos(coat, average_face(aligned), aligned, bodies))
    return coats
