"""Draws the two pictures that open the README. Run it from the checkout's root."""

from PIL import Image

import ocean

STILL = {"time": 14, "camera.fov": 30, "camera.pitch": -3}
CLIP = {"camera.fov": 27, "camera.pitch": 4, "camera.position.1": 3.5}
CLIP_START_S, CLIP_FRAMES, CLIP_FPS = -3.2, 60, 20


def main() -> None:
    with ocean.Renderer(ocean.load_scene("sunset", STILL), (1600, 640), "ultra") as renderer:
        Image.fromarray(renderer.render().color).save("docs/sunset.jpg", quality=88)
    with ocean.Renderer(ocean.load_scene("regatta", CLIP), (800, 320), "high") as renderer:
        times = (CLIP_START_S + index / CLIP_FPS for index in range(CLIP_FRAMES))
        first, *rest = (Image.fromarray(renderer.render(time).color) for time in times)
    first.save(
        "docs/regatta.webp",
        save_all=True,
        append_images=rest,
        duration=1000 // CLIP_FPS,
        quality=55,
    )


if __name__ == "__main__":
    main()
