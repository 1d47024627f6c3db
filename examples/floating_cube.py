"""A moderngl-window program with a cube of its own, which floats in Ocean's sea."""

import moderngl
import moderngl_window
import numpy as np
from moderngl_window import geometry
from pyrr import matrix44

import ocean

VERTEX = """#version 410
uniform mat4 model, view_projection;
in vec3 in_position, in_normal;
out vec3 normal;
void main() {
    normal = mat3(model) * in_normal;
    gl_Position = view_projection * model * vec4(in_position, 1.0);
}"""
FRAGMENT = """#version 410
in vec3 normal;
out vec4 colour;
void main() {
    float light = 0.7 + 0.3 * dot(normalize(normal), vec3(-0.48, 0.8, 0.36));
    colour = vec4(light * vec3(1.0, 0.45, 0.1), 1.0);
}"""
X, Z = 0.0, -14.0


class FloatingCube(moderngl_window.WindowConfig):
    gl_version, title, aspect_ratio = (4, 1), "A floating cube", None

    def __init__(self, **options):
        super().__init__(**options)
        self.renderer = ocean.Renderer("open_sea", quality="medium", context=self.ctx)
        self.sea = ocean.Sea(self.renderer.scene)
        self.program = self.ctx.program(VERTEX, FRAGMENT)
        self.cube = geometry.cube(size=(3, 3, 3))

    def on_render(self, time, frame_time):
        camera = ocean.Camera(position=(0, 5, 0), pitch=-14)
        matrices = self.renderer.draw(self.wnd.fbo, time, camera)
        up = self.sea.normal(X, Z, time)
        turn = matrix44.create_look_at((0, 0, 0), np.cross(up, (0.8, 0, 0.6)), up).T
        place = matrix44.create_from_translation((X, self.sea.height(X, Z, time), Z))
        self.program["model"].write((turn @ place).astype("f4").tobytes())
        self.program["view_projection"].write((matrices.view @ matrices.projection).tobytes())
        self.ctx.enable(moderngl.DEPTH_TEST)
        self.cube.render(self.program)

    def on_close(self):
        self.renderer.close()


if __name__ == "__main__":
    FloatingCube.run()
