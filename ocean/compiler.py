"""A helper process that fills Mesa's shader cache: `python compiler.py FOLDER RENDERER`.

It takes jobs from the folder, oldest first, and draws one pixel for each, since llvmpipe compiles a
shader only when it is drawn with. It imports no more than
moderngl, so that it starts at once. `ocean/gpu/software/compilers.py` writes the jobs.
"""

import contextlib
import ctypes
import json
import os
import select
import shutil
import sys
import time
from pathlib import Path
from typing import Any

import moderngl

WAITING, TAKEN = ".waiting", ".taken"

_POLL_S, _IDLE_S = 0.01, 5.0
_WRITE_BACK_S = 0.015  # Mesa writes to its cache on another thread, of the lowest priority.
_NICENESS = 19
_MOST_DEVICES = 64
_ROW_BYTES = 1024  # More than one vertex, or one instance, has.
_BLOCK_BYTES = 16_384
_INTERNAL_FORMAT = 0x1003


def serve(folder: Path, renderer: str) -> None:
    """Work until no job has come for a while, or the process that started this one has gone."""
    os.nice(_NICENESS)
    ctx = _context_of(renderer)
    last_busy = time.monotonic()
    while not select.select([sys.stdin], [], [], 0)[0] and time.monotonic() < last_busy + _IDLE_S:
        if taken := _take(folder):
            _compile(ctx, json.loads(taken.read_bytes()))
            time.sleep(_WRITE_BACK_S)
            taken.unlink(missing_ok=True)
        else:
            time.sleep(_POLL_S)
        if taken or any(folder.glob("*")):
            last_busy = time.monotonic()
    shutil.rmtree(folder, ignore_errors=True)  # The other process may have been killed.


def _context_of(renderer: str) -> moderngl.Context:
    for index in range(_MOST_DEVICES):
        settings: dict[str, Any] = {"backend": "egl", "device_index": index}
        with contextlib.suppress(Exception):  # Every failure to make a context is a bare one.
            ctx = moderngl.create_context(410, standalone=True, **settings)
            if ctx.info["GL_RENDERER"] == renderer:
                return ctx
            ctx.release()
    raise SystemExit(f"no EGL device is {renderer}")


def _take(folder: Path) -> Path | None:
    for path in sorted(folder.glob(f"*{WAITING}")):
        with contextlib.suppress(FileNotFoundError):  # Another helper was quicker.
            return path.rename(path.with_suffix(TAKEN))
    return None


def _compile(ctx: moderngl.Context, job: dict[str, Any]) -> None:
    is_compute = len(job["sources"]) == 1
    program: Any = (ctx.compute_shader if is_compute else ctx.program)(*job["sources"])
    for unit, name in enumerate(name for name in program if name in job["textures"]):
        texture = _texture(ctx, job["textures"][name])
        if name in job["images"]:
            texture.bind_to_image(0, read=True, write=True)
        else:
            program[name].value = unit
            texture.use(unit)
    ctx.buffer(bytes(_BLOCK_BYTES)).bind_to_uniform_block(0)
    if is_compute:
        program.run()
    else:
        _draw(ctx, program, job)
    ctx.finish()


def _draw(ctx: moderngl.Context, program: moderngl.Program, job: dict[str, Any]) -> None:
    colours = [ctx.texture((1, 1), 4, dtype=dtype) for dtype in job["colours"]]
    target = ctx.framebuffer(colours, ctx.depth_renderbuffer((1, 1)) if job["has_depths"] else None)
    blend, depth_test, target.depth_mask, flags = job["state"]
    if blend:
        ctx.blend_func = tuple(blend)
    if depth_test:
        ctx.depth_func = depth_test
    ctx.enable_only(flags)
    target.use()
    buffer = ctx.buffer(bytes(3 * _ROW_BYTES))
    content = [(buffer, *each) for each in vertex_formats(job["streams"], set(program))]
    ctx.vertex_array(program, content).render(vertices=3, instances=1)


def vertex_formats(streams: Any, active: set[str]) -> list[tuple[str, ...]]:
    """Return moderngl's format and the attributes' names, for each stream that a program uses."""
    formats = []
    for layout, rate in streams:
        # The floats of an attribute that this variant has no use for are stepped over.
        parts = [f"{count}{'f' if name in active else 'x4'}" for name, count in layout.items()]
        if used := [name for name in layout if name in active]:
            formats.append((f"{' '.join(parts)}/{rate}", *used))
    return formats


def _texture(ctx: moderngl.Context, description: dict[str, Any]) -> Any:
    make = getattr(ctx, description["maker"])
    texture = make(tuple(description["size"]), **description["format"])
    if description["has_mipmaps"]:
        _add_level(texture)
    for name, value in description["sampling"].items():
        setattr(texture, name, tuple(value) if isinstance(value, list) else value)
    return texture


def _add_level(texture: Any) -> None:
    """moderngl could only have the driver draw the level, for which it would compile a shader."""
    gl, internal_format = ctypes.CDLL("libGL.so.1"), ctypes.c_int()
    gl.glGetTextureLevelParameteriv(texture.glo, 0, _INTERNAL_FORMAT, ctypes.byref(internal_format))
    allocate = getattr(gl, f"glTextureStorage{len(texture.size)}D")
    allocate(texture.glo, 2, internal_format, *texture.size)


if __name__ == "__main__":
    serve(Path(sys.argv[1]), sys.argv[2])
