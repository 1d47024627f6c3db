"""Runs three.js Water in headless Chromium, a batch of frames at a time."""

import contextlib
import functools
import http.server
import json
import os
import queue
import signal
import subprocess
import tempfile
import threading
from pathlib import Path

import numpy as np

PAGE = Path(__file__).with_suffix(".html")
TIMEOUT_S = 120
CHROMIUM = [
    "chromium",
    "--headless",
    "--no-first-run",
    "--no-proxy-server",
    "--disable-quic",
    "--disable-sync",
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    # These make it draw with the system's OpenGL, as Ocean does.
    "--use-gl=angle",
    "--use-angle=gl",
    "--ignore-gpu-blocklist",
    "--enable-gpu",
]


def normal_map(side=512):
    """RGBA bytes of tileable ripples, in place of the image that three.js's demo downloads."""
    kx, ky = np.meshgrid(np.fft.rfftfreq(side, 1 / side), np.fft.fftfreq(side, 1 / side))
    k = np.maximum(np.hypot(kx, ky), 1e-3)
    shape = k**-1.8 * np.exp(-((7 / k) ** 2) - (k / 170) ** 2)
    height = np.fft.rfft2(np.random.default_rng(1).standard_normal((side, side))) * shape
    slopes = np.stack([np.fft.irfft2(1j * along * height) for along in (kx, ky)], axis=-1)
    normals = np.dstack([-0.2 * slopes / slopes.std(), np.ones((side, side))])
    normals /= np.linalg.norm(normals, axis=-1, keepdims=True)
    rgba = np.dstack([normals, np.ones((side, side))])
    return np.round(rgba * 127.5 + 127.5).astype(np.uint8).tobytes()


class ThreeWater:
    """The page posts a report, and the reply says how many frames to draw next."""

    def __init__(self):
        self.reports, self.orders = queue.Queue(), queue.Queue()
        self.driver = None

    def next_report(self):
        report = self.reports.get(timeout=TIMEOUT_S)
        if "error" in report:
            raise RuntimeError(f"three.js: {report['error']}")
        return report

    def time_frames(self, count):
        """Milliseconds for each frame, with its readback."""
        self.orders.put(count)
        return self.next_report()["ms"]


class Handler(http.server.SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.path == "/":
            self.reply(PAGE.read_bytes(), "text/html")
        elif self.path == "/normals":
            self.reply(normal_map(), "application/octet-stream")
        else:
            super().do_GET()

    def do_POST(self):
        peer = self.server.peer
        peer.reports.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.reply(str(peer.orders.get()).encode(), "application/json")

    def reply(self, body, kind):
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def three_water(package_folder):
    handler = functools.partial(Handler, directory=package_folder)
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
    peer = server.peer = ThreeWater()
    threading.Thread(target=server.serve_forever, daemon=True).start()
    as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        address = f"http://127.0.0.1:{server.server_port}/"
        browser = subprocess.Popen(
            [*CHROMIUM, *as_root, f"--user-data-dir={profile}", address],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        try:
            peer.driver = peer.next_report()["driver"]
            yield peer
        finally:
            os.killpg(browser.pid, signal.SIGKILL)
            browser.wait()
            server.shutdown()
