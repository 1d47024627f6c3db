"""How time and memory grow with a job of ten times the usual size. Name any to run only those."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import trimesh

from tests.formats.ais_files import write_crowd

OPTIONS = ("--size", "320x180", "--quality", "low")


def render(text):
    Path("scene.toml").write_text(f'base = "open_sea"\n{text}')
    return "render", "scene.toml", "-o", "clip/%d.png", "--duration", "0.3", *OPTIONS


def objects(count):
    places = np.random.default_rng(0).uniform((-200, -500), (200, -40), (count, 2)).tolist()
    return render(
        "".join(f'[[objects]]\nmodel="motorboat"\nspeed=4\nposition={at}\n' for at in places)
    )


def track_points(count):
    rows = (f"{t},{30 * np.sin(t / 9):.3f},{-60 + 30 * np.cos(t / 9):.3f}\n" for t in range(count))
    Path("track.csv").write_text("time,x,z\n" + "".join(rows))
    return render('[[objects]]\nmodel="motorboat"\ntrack="track.csv"')


def triangles(count):
    side = round((count / 4) ** 0.5)
    trimesh.creation.uv_sphere(count=(side, side)).apply_scale((2, 1.5, 8)).export("hull.glb")
    return render('[[objects]]\nmodel="hull.glb"\nposition=[0, -30]\ndraft=0.8')


def batch_rows(count):
    Path("table.csv").write_text(
        "name,scene,time\n" + "".join(f"r{i},sincos,{i}\n" for i in range(count))
    )
    return "batch", "table.csv", "-o", tempfile.mkdtemp(dir="."), "--size", "64x36", *OPTIONS[2:]


def vessels(count, fixes=60):
    write_crowd(Path("ais.csv"), count, fixes)
    return render('time=300\n[[traffic]]\nfile="ais.csv"')


def ais_reports(count):
    return vessels(200, count // 200)


def keyframes(count):
    keys = '[[keyframes]]\ntime={}\nset={{"waves.0.speed"={:.2f},"sky.cloud_cover"={:.2f}}}\n'
    return render("".join(keys.format(20 * t, 9 + 3 * np.sin(t), t % 7 / 7) for t in range(count)))


def cost(arguments):
    """Seconds, and the peak megabytes of its largest process."""
    start, quiet = time.perf_counter(), subprocess.DEVNULL
    process = subprocess.Popen(
        [sys.executable, "-m", "ocean", *arguments], stdout=quiet, stderr=quiet
    )
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, arguments
    return time.perf_counter() - start, usage.ru_maxrss / 1000


def main():
    usual = {objects: 25, track_points: 10_000, triangles: 100_000, batch_rows: 100}
    usual |= {vessels: 300, ais_reports: 100_000, keyframes: 50}
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for job, count in usual.items():
            if job.__name__ not in (sys.argv[1:] or [job.__name__]):
                continue
            cost(job(count))  # It compiles the shaders.
            (seconds, peak), (more_seconds, higher_peak) = (cost(job(n * count)) for n in (1, 10))
            print(
                f"{job.__name__}, {count:,} and {10 * count:,}: {seconds:.1f} and "
                f"{more_seconds:.1f} s, {peak:.0f} and {higher_peak:.0f} MB",
                flush=True,
            )


if __name__ == "__main__":
    main()
