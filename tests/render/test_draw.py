"""`Renderer.draw`, in a context that the test owns as a user's program would."""

import ctypes
import gc
from concurrent.futures import ThreadPoolExecutor

import moderngl
import numpy as np
import pytest

import ocean
from ocean.gpu.native import current_context, restoring_context
from tests.helpers import GL_4_1, GPU_PATH, ROOT, THREE_METRE_SEA, render, run_python

SIZE = (161, 90)
GL = ctypes.CDLL("libGL.so.1")
VERTEX = """#version 410
uniform mat4 mvp; in vec3 place; void main() { gl_Position = mvp * vec4(place, 1.0); }"""
FRAGMENT = """#version 410
out vec4 colour; void main() { colour = vec4(1.0, 0.0, 1.0, 1.0); }"""


def new_context():
    return moderngl.create_context(standalone=True, backend="egl", require=410)


@pytest.fixture(scope="module")
def shared_context():
    with restoring_context():
        ctx = new_context()
    yield ctx
    ctx.release()


@pytest.fixture
def ctx(shared_context):
    with restoring_context(), shared_context:
        yield shared_context
        assert shared_context.error == "GL_NO_ERROR"


@pytest.fixture
def own_ctx():
    with restoring_context():
        ctx = new_context()
        yield ctx
        ctx.release()


def target_in(ctx, size=SIZE):
    return ctx.framebuffer([ctx.texture(size, 4)], ctx.depth_texture(size))


def pixels_of(target):
    return np.frombuffer(target.read(), np.uint8).reshape(*target.size[::-1], 3)[::-1].astype(int)


def depths_of(target):
    return np.frombuffer(target.depth_attachment.read(), "f4").reshape(target.size[::-1])[::-1]


@pytest.mark.parametrize(
    ("scene", "size", "quality"),
    [
        ("sunset", SIZE, "medium"),
        pytest.param("sunset", (960, 100), "low", marks=pytest.mark.slow),
        pytest.param("playground", (960, 100), "medium", marks=pytest.mark.slow),
        pytest.param("regatta", SIZE, "high", marks=pytest.mark.slow),
    ],
)
def test_it_gives_the_picture_that_render_gives(scene, size, quality, ctx):
    target, expected = target_in(ctx, size), render(scene, None, size, quality).color
    with ocean.Renderer(scene, (8, 8), quality, context=ctx) as renderer:
        renderer.draw(target)
        assert renderer.render().color.shape == (8, 8, 3)
    assert np.abs(pixels_of(target) - expected).max() <= 1  # Stretching rounds differently.


def test_matrices_and_depths_agree_with_the_frame(ctx):
    camera = ocean.Camera((40, 9, -7), 70, -8, 12, principal_point=(0.4, 0.7), pixel_aspect=1.2)
    target = target_in(ctx)
    with ocean.Renderer("sunset", SIZE, "medium", context=ctx) as renderer:
        view, projection = renderer.draw(target, 2, camera, near=1, far=300)
        frame = renderer.render(2, camera, ("position", "depth"))
    assert (view.dtype, projection.dtype, view.shape) == (np.float32, np.float32, (4, 4))
    is_within = frame.depth < 300
    clip = np.insert(frame.position[is_within], 3, 1, axis=1) @ view @ projection
    x, y, z = (clip[:, :3] / clip[:, 3:]).T / 2 + 0.5
    rows, columns = np.nonzero(is_within)
    assert x * SIZE[0] - 0.5 == pytest.approx(columns, abs=0.01)
    assert (1 - y) * SIZE[1] - 0.5 == pytest.approx(rows, abs=0.01)
    assert depths_of(target)[is_within] == pytest.approx(z, abs=1e-5)
    assert (frame.depth[~is_within] < np.inf).any()
    assert (depths_of(target)[~is_within] == 1).all()


def waterline_errors(ctx, size, quality):
    """For each column of a wall 25 m ahead: the rows between its cut and the water's height."""
    target, program = target_in(ctx, size), ctx.program(VERTEX, FRAGMENT)
    corners = np.array([(-5, -9, -25), (5, -9, -25), (-5, 5, -25), (5, 5, -25)], "f4")
    wall = ctx.vertex_array(program, [(ctx.buffer(corners), "3f", "place")])
    errors, camera = [], ocean.Camera((0, 14, 0), pitch=-27)
    with ocean.Renderer(THREE_METRE_SEA, quality=quality, context=ctx) as renderer:
        for time in (0, 3, 7):
            view, projection = renderer.draw(target, time, camera)
            program["mvp"].write((view @ projection).tobytes())
            target.use()
            ctx.enable_only(moderngl.DEPTH_TEST)
            wall.render(moderngl.TRIANGLE_STRIP)
            x = np.linspace(-4.9, 4.9, 400)
            line = np.column_stack([x, renderer.height(x, -25, time), 0 * x - 25, 0 * x + 1])
            clip = line @ view @ projection
            across, down = ((clip[:, :2] / clip[:, 3:] * (1, -1) + 1) / 2 * size).T
            columns = np.arange(int(across[0]) + 1, int(across[-1]))
            is_wall = (pixels_of(target) == (255, 0, 255)).all(axis=-1)[:, columns]
            cuts = size[1] - is_wall[::-1].argmax(axis=0)
            errors.append(cuts - np.rint(np.interp(columns + 0.5, across, down)))
    return np.abs(np.concatenate(errors))


@pytest.mark.slow
@pytest.mark.parametrize("quality", ["medium", "high"])
def test_the_waves_cut_a_caller_s_wall_at_their_height(quality, ctx):
    assert waterline_errors(ctx, (1280, 720), quality).max() <= 1


def whole_state():
    """Every value that the driver gives for any name up to 0x9400: a list independent of ours."""
    found, numbers = {}, (ctypes.c_double * 64)()
    changing = {0x8E28}  # GL_TIMESTAMP
    for name in {*range(0x0B00, 0x0E00), *range(0x2A00, 0x3010), *range(0x8000, 0x9400)} - changing:
        if name in (0x86A3, 0x8DF8, 0x87FF):  # Lists of formats, which are longer.
            continue
        ctypes.memset(numbers, 0, ctypes.sizeof(numbers))
        GL.glGetDoublev(name, numbers)
        if not GL.glGetError():
            found[hex(name)] = numbers[:4]
        for index in range(4):
            GL.glGetDoublei_v(name, index, numbers)
            if not GL.glGetError():
                found[hex(name), index] = numbers[:4]
    for unit in range(32):
        GL.glActiveTexture(0x84C0 + unit)
        for name in (0x8069, 0x806A, 0x8C1D, 0x8919):
            GL.glGetDoublev(name, numbers)
            found["unit", unit, name] = numbers[0]
    GL.glActiveTexture(int(found["0x84e0"][0]))
    return found


def make_a_mess(ctx, target):
    other, texture, block = target_in(ctx, (9, 9)), ctx.texture((2, 2), 4), ctx.buffer(reserve=4096)
    target.scissor, target.color_mask, target.depth_mask = (1, 2, 3, 4), (False,) * 4, False
    other.viewport, other.scissor = (1, 1, 5, 5), (2, 2, 3, 3)
    other.use()
    ctx.vertex_array(ctx.program(VERTEX, FRAGMENT), []).render(vertices=3)
    ctx.enable(
        moderngl.BLEND | moderngl.CULL_FACE | moderngl.DEPTH_TEST | moderngl.RASTERIZER_DISCARD
    )
    ctx.blend_func, ctx.blend_equation = (moderngl.DST_COLOR, moderngl.ZERO), moderngl.MIN
    ctx.depth_func, ctx.front_face, ctx.cull_face, ctx.wireframe = ">", "cw", "front", True
    ctx.provoking_vertex, ctx.polygon_offset = moderngl.FIRST_VERTEX_CONVENTION, (9, 9)
    ctx.depth_clamp_range, ctx.gc_mode = (0.3, 0.6), "context_gc"
    for switch in (0x8DB9, 0x0BF2, 0x3001):  # sRGB, the logic operation, a clip plane.
        ctx.enable_direct(switch)
    GL.glLogicOp(0x150A)  # Invert.
    GL.glDisablei(0x0BE2, 2)
    for unit in range(20):
        ctx.sampler(texture=texture, filter=(moderngl.NEAREST,) * 2).use(unit)
    block.bind_to_uniform_block(0, offset=256, size=256)
    block.bind_to_uniform_block(1)
    for name, value in [
        (0x0CF5, 8),
        (0x0D05, 8),
        (0x0CF2, 77),
        (0x0D02, 99),
        (0x0CF3, 1),
        (0x0D04, 2),
    ]:
        GL.glPixelStorei(name, value)
    GL.glBindBuffer(0x88EB, block.glo)
    GL.glBindBuffer(0x88EC, block.glo)
    return other


@pytest.mark.slow
def test_the_caller_s_state_neither_changes_nor_matters(own_ctx):
    expected, target = render("buoy", size=SIZE).color, target_in(own_ctx)
    clean_up = own_ctx.fbo = make_a_mess(own_ctx, target)
    assert own_ctx.error == "GL_NO_ERROR"
    before = whole_state()
    with ocean.Renderer("buoy", SIZE, "medium", context=own_ctx) as renderer:
        assert whole_state() == before
        renderer.draw(target)
        assert whole_state() == before
        assert np.array_equal(renderer.render().color, expected)
        renderer.update({"islands": [{"position": [0, 400], "radius": 50, "erosion": 0}]})
        renderer.height(0, 0, 0)
        with pytest.raises(ocean.SceneError):
            renderer.draw(target, time="soon")
    assert own_ctx.error == "GL_NO_ERROR"
    assert whole_state() == before
    assert (own_ctx.fbo, own_ctx.viewport, target.scissor) == (clean_up, (1, 1, 5, 5), (1, 2, 3, 4))
    GL.glBindBuffer(0x88EB, 0)
    for name in (0x0D02, 0x0D04):
        GL.glPixelStorei(name, 0)
    assert np.array_equal(pixels_of(target), expected)


def test_only_the_viewport_and_the_first_colour_are_drawn_on(ctx):
    target = ctx.framebuffer([ctx.texture((200, 120), 4) for _ in range(2)])
    target.clear(1, 0, 1)
    target.viewport = (20, 10, *SIZE)
    with ocean.Renderer("sunset", quality="medium", context=ctx) as renderer:
        renderer.draw(target)
    expected = np.full((120, 200, 3), (255, 0, 255))
    assert target.read(attachment=1) == expected.astype("u1").tobytes()
    expected[20:110, 20:181] = render("sunset", size=SIZE).color
    assert np.array_equal(pixels_of(target), expected)


def test_a_multisampled_target_is_served(ctx):
    attachments = ctx.renderbuffer(SIZE, samples=4), ctx.depth_renderbuffer(SIZE, samples=4)
    target, resolved, plain = ctx.framebuffer(*attachments), target_in(ctx), target_in(ctx)
    with ocean.Renderer("sunset", quality="medium", context=ctx) as renderer:
        renderer.draw(target)
        renderer.draw(plain)
    ctx.copy_framebuffer(resolved, target)
    assert np.array_equal(pixels_of(resolved), pixels_of(plain))
    assert depths_of(resolved) == pytest.approx(depths_of(plain), abs=1e-6)


def is_living_program(name):
    """Mesa keeps the last programs that ran, until others have, though they are deleted."""
    is_deleted = ctypes.c_int(1)
    if GL.glIsProgram(name) & 1:
        GL.glGetProgramiv(name, 0x8B80, ctypes.byref(is_deleted))
    return not is_deleted.value


def living_objects():
    kinds = GL.glIsTexture, GL.glIsBuffer, GL.glIsFramebuffer, GL.glIsRenderbuffer
    kinds += is_living_program, GL.glIsVertexArray
    return [sum(exists(name) & 1 for name in range(1, 2000)) for exists in kinds]


def test_closing_or_forgetting_a_renderer_leaves_nothing_in_the_context(own_ctx):
    target = target_in(own_ctx)
    before = living_objects()
    ocean.Renderer("sunset", quality="medium", context=own_ctx).draw(target)
    assert living_objects() != before
    gc.collect()
    with ocean.Renderer("sunset", quality="medium", context=own_ctx) as renderer:
        renderer.draw(target)
    assert (living_objects(), own_ctx.error) == (before, "GL_NO_ERROR")


def test_a_headless_renderer_leaves_the_caller_s_context_current(own_ctx):
    target, handle = target_in(own_ctx), current_context().handle
    target.clear(1, 0, 1)
    with ocean.Renderer("sunset", SIZE, "medium") as renderer:
        renderer.render()
        assert (current_context().handle, moderngl.get_context()) == (handle, own_ctx)
        with pytest.raises(ocean.SceneError, match="needs your context"):
            renderer.draw(target)
    assert (pixels_of(target) == (255, 0, 255)).all()


def test_a_closed_or_foreign_context_is_refused(own_ctx):
    target, renderer = target_in(own_ctx), ocean.Renderer("sunset", context=own_ctx)
    with restoring_context():
        other = new_context()
        foreign = target_in(other)
        for use in (lambda: renderer.draw(target), lambda: ocean.Renderer({}, context=own_ctx)):
            with pytest.raises(ocean.GraphicsError, match="not the current one"):
                use()
        assert living_objects() == [2, 0, 1, 0, 0, 0]
    with pytest.raises(ocean.GraphicsError, match="another context"):
        renderer.draw(foreign)
    other.release()

    with ThreadPoolExecutor(1) as thread, pytest.raises(ocean.GraphicsError, match="thread"):
        thread.submit(renderer.render).result()

    own_ctx.release()
    for use in (lambda: renderer.draw(target), lambda: ocean.Renderer({}, context=own_ctx)):
        with pytest.raises(ocean.GraphicsError, match="has been released"):
            use()
    renderer.close()


def test_bad_arguments_are_named(ctx):
    target, released = target_in(ctx), target_in(ctx)
    released.release()
    cases = {
        "has no screen": {"target": ctx.screen},
        "has been released": {"target": released},
        "holds integers": {"target": ctx.framebuffer(ctx.texture(SIZE, 4, dtype="u1"))},
        "near must be above 0": {"target": target, "near": 5, "far": 5},
        "plain pinhole": {"target": target, "camera": ocean.Camera(distortion=(0.1, 0, 0, 0))},
    }
    with ocean.Renderer("sunset", context=ctx) as renderer:
        for message, arguments in cases.items():
            with pytest.raises(ocean.OceanError, match=message):
                renderer.draw(**arguments)
    with pytest.raises(ocean.SceneError, match="context must be a moderngl"):
        ocean.Renderer({}, context="egl")
    with pytest.raises(ocean.SceneError, match="not both"):
        ocean.Renderer({}, context=ctx, device=0)


ON_A_GPU = """import moderngl, numpy, ocean
from tests.render.test_draw import *
from tests.render.test_waits import WAITS
ctx, waits = new_context(), []
target, expected = target_in(ctx), render("buoy", size=SIZE).color
renderer = ocean.Renderer("buoy", quality="medium", context=ctx)
renderer.draw(target)
print(ctx.version_code, numpy.abs(pixels_of(target) - expected).max(), ctx.error)
for kind, method in WAITS.items():
    setattr(kind, method, lambda *_, name=method: waits.append(name))
def read_into(_, destination, *__, **___):
    waits.extend({type(destination)} - {moderngl.Buffer})
moderngl.Framebuffer.read_into = read_into
for index in range(1, 5):
    renderer.draw(target, renderer.scene.time + index / 30)
print(waits)"""


@pytest.mark.slow
def test_on_a_gpu_with_4_1_the_picture_is_the_same_and_nothing_is_read_back():
    result = run_python("-c", ON_A_GPU, cwd=ROOT, **GPU_PATH, **GL_4_1)
    assert result.stdout == "410 0 GL_NO_ERROR\n[]\n", result.stderr
