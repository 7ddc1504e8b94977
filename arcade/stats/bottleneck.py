"""One plain sentence on what held a run back."""

from typing import Any

ENOUGH = 0.93  # Of a target rate.
FEW_LATE = 0.02  # Of the frames.


def name_bottleneck(frames: dict[str, Any], streams: dict[str, dict[str, Any]]) -> str:
    """The worst of: a failing model, late frames, a stream below its rate, a lowered render scale."""
    for name, stream in streams.items():
        if stream["error"] and stream["failed"] >= stream["done"]:
            return f"The {name} stream is failing. {stream['error']}"
    if not frames["count"]:
        return "No frames were recorded."
    return _slow_frames(frames, streams) or _slow_stream(frames, streams) or _keeping_up(frames, streams)


def _slow_frames(frames: dict[str, Any], streams: dict[str, dict[str, Any]]) -> str | None:
    target_fps, work_ms = frames["target_fps"], frames["work_ms"]
    if frames["fps"] >= ENOUGH * target_fps and frames["late"] <= FEW_LATE * frames["count"]:
        return None
    budget_ms = 1000 / target_fps
    if (in_loop := sum(stream["in_loop"] for stream in streams.values())) > 0.1:
        return (
            "The game loop is the bottleneck: with the scheduler off it runs the models itself, "
            f"and spends {in_loop:.0%} of its time waiting for them."
        )
    if work_ms["p50"] > ENOUGH * budget_ms:
        return (
            f"The game loop is the bottleneck: a frame takes {work_ms['p50']:.1f} ms to update and draw, "
            f"and {target_fps:g} fps allows {budget_ms:.1f}. Try a smaller window or a lower --fps."
        )
    late = f"{frames['late'] / frames['count']:.0%} of frames are late, though most need only {work_ms['p50']:.1f} ms"
    busiest = max(streams, key=lambda name: streams[name]["busy"], default=None)
    if busiest and sum(stream["busy"] for stream in streams.values()) > 0.5:
        return (
            f"The processor is the bottleneck: {late}. They share it with the models, "
            f"above all {busiest}, which runs {streams[busiest]['busy']:.0%} of the time."
        )
    return f"Stalls are the bottleneck: {late}. The models are mostly idle, so look for another busy program."


def _slow_stream(frames: dict[str, Any], streams: dict[str, dict[str, Any]]) -> str | None:
    """Of the streams that drop inputs which their rate allows, the one furthest behind."""
    wanted_hz = {name: min(stream["target_hz"], stream["submitted_hz"]) for name, stream in streams.items()}
    behind = {
        name: stream["hz"] / wanted_hz[name]
        for name, stream in streams.items()
        if stream["submitted_hz"] >= stream["target_hz"] / 2 and stream["hz"] < ENOUGH * wanted_hz[name]
        if stream["busy"] > 0.8 or stream["submitted_hz"] >= ENOUGH * stream["target_hz"]
    }
    if not behind:
        return None
    name = min(behind, key=lambda name: behind[name])
    stream = streams[name]
    rate = f"{stream['hz']:.1f} Hz of the {wanted_hz[name]:.0f} asked"
    if stream["busy"] > 0.8:
        return (
            f"The {name} model is the bottleneck: a run takes {stream['compute_ms']['p50']:.1f} ms "
            f"on the {stream['device'].upper()}, so it reaches {rate}."
        )
    if frames["share"] < 1:
        return f"The processor is the bottleneck: to hold the frame rate, {name} is slowed to {rate}."
    others = [other for other in streams if other != name and streams[other]["busy"] > 0.1]
    if others:
        return f"The lanes are the bottleneck: {name} takes turns with {' and '.join(others)}, and reaches {rate}."
    return f"Nothing is overloaded, but the inputs of {name} come in bursts, so it runs at {rate}."


def _keeping_up(frames: dict[str, Any], streams: dict[str, dict[str, Any]]) -> str:
    if frames["render_scale"] < 1:
        return f"Drawing is the bottleneck: the frame rate holds at {frames['render_scale']:.0%} of full resolution."
    used = frames["work_ms"]["p50"] * frames["target_fps"] / 1000
    models = ", and every model keeps up with its input" if streams else ""
    return f"No bottleneck: a frame uses {used:.0%} of its time{models}."
