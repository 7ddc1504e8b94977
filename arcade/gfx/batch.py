"""Collects primitives, and sends each run of like ones to OpenGL as one draw call."""

import math
from array import array
from collections.abc import Mapping
from dataclasses import dataclass
from importlib import resources
from pathlib import Path
from typing import Any, NamedTuple

import moderngl

QUAD_FLOATS = 16  # The inputs of quad.vert.
VERTEX_FLOATS = 6  # The inputs of mesh.vert.
_QUAD_INPUTS = ("in_box", "in_style", "in_extra", "in_colour")
_OWN_STAGES: dict[str | Path, tuple[str, str | Path]] = {
    "mesh": ("mesh.vert", "mesh.frag"),
    "rim": ("rim.vert", "shape.frag"),
}


class View(NamedTuple):
    """From canvas units to the target: x' = ax + cy + e and y' = bx + dy + f, in clip space."""

    a: float
    b: float
    c: float
    d: float
    e: float
    f: float
    density: float  # Pixels to a canvas unit.
    opacity: float = 1.0

    def moved(self, x: float, y: float, scale: float, angle: float, mirror: bool) -> "View":
        cos, sin, side = math.cos(angle) * scale, math.sin(angle) * scale, -1 if mirror else 1
        a, b, c, d, e, f, density, opacity = self
        across = (a * cos + c * sin) * side, (b * cos + d * sin) * side
        down = c * cos - a * sin, d * cos - b * sin
        return View(*across, *down, a * x + c * y + e, b * x + d * y + f, density * max(scale, 1e-6), opacity)


@dataclass
class _Program:
    program: moderngl.Program
    vertices: moderngl.VertexArray
    uniforms: dict[str, Any]
    view: View | None = None

    def set(self, values: Mapping[str, Any]) -> None:
        for name, value in values.items():
            if name in self.uniforms:  # The compiler drops the ones that a shader does not use.
                self.uniforms[name].value = value


def _source(file: str | Path) -> str:
    return (file if isinstance(file, Path) else resources.files("arcade.shaders") / file).read_text("utf-8")


def bind(texture: moderngl.Texture, unit: int, smooth: bool = True) -> None:
    mode = moderngl.LINEAR if smooth else moderngl.NEAREST
    if texture.filter[0] != mode:
        texture.filter = mode, mode
    texture.use(unit)


class Batch:
    def __init__(self, gl: moderngl.Context) -> None:
        self.gl = gl
        self.view = View(1, 0, 0, 1, 0, 0, 1)
        self._floats = array("f")
        self._buffer = gl.buffer(reserve=1 << 16, dynamic=True)
        self._programs: dict[str | Path, _Program] = {}
        self._state: tuple[str | Path, moderngl.Texture | None, bool, bool] = ("shape", None, False, True)
        gl.includes["common"] = _source("common.glsl")
        gl.blend_func = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA

    def open(
        self, shader: str | Path, texture: moderngl.Texture | None = None, opaque: bool = False, smooth: bool = True
    ) -> "array[float]":
        """The floats to extend with quads for this fragment shader, or with vertices for "mesh"."""
        state = shader, texture, opaque, smooth
        if state != self._state:
            self.flush()
            self._state = state
        return self._floats

    def flush(self, uniforms: Mapping[str, Any] | None = None) -> None:
        if not self._floats:
            return
        floats, self._floats = self._floats, array("f")
        shader, texture, opaque, smooth = self._state
        program = self._programs.get(shader) or self._compile(shader)
        if program.view != self.view:
            a, b, c, d, e, f, density, opacity = program.view = self.view
            program.set({"to_clip": (a, b, 0, c, d, 0, e, f, 1), "pixel": 1 / density, "opacity": opacity})
        if uniforms:
            program.set(uniforms)
        if texture is not None:
            bind(texture, 0, smooth)
        self.gl.enable_only(moderngl.NOTHING if opaque and self.view.opacity == 1 else moderngl.BLEND)
        self._buffer.orphan(len(floats) * floats.itemsize)
        self._buffer.write(floats)
        if shader == "mesh":
            program.vertices.render(moderngl.TRIANGLES, len(floats) // VERTEX_FLOATS)
        else:
            corners = 10 if shader == "rim" else 4
            program.vertices.render(moderngl.TRIANGLE_STRIP, corners, instances=len(floats) // QUAD_FLOATS)

    def discard(self) -> None:
        del self._floats[:]

    def _compile(self, shader: str | Path) -> _Program:
        vertex, fragment = _OWN_STAGES.get(
            shader, ("quad.vert", shader if isinstance(shader, Path) else f"{shader}.frag")
        )
        program = self.gl.program(_source(vertex), _source(fragment))
        if shader == "mesh":
            layout: tuple[str, ...] = ("2f 4f", "in_position", "in_colour")
        else:
            used = [name for name in _QUAD_INPUTS if program.get(name, None)]
            layout = (" ".join("4f" if name in used else "4x4" for name in _QUAD_INPUTS) + " /i", *used)
        uniforms = {name: program[name] for name in program if isinstance(program[name], moderngl.Uniform)}
        self._programs[shader] = _Program(program, self.gl.vertex_array(program, [(self._buffer, *layout)]), uniforms)
        return self._programs[shader]
