"""Runs a simulation of one boat, and keeps its poses as arrays."""

from types import SimpleNamespace

import numpy as np

import ocean


def launch(boat, *others, **keys):
    return ocean.Simulation({"objects": [{"name": "own"} | boat, *others]} | keys, ["own"])


def sail(simulation, seconds, controls=None, step=0.1):
    poses, contacts, times = [], [], []
    for _ in range(round(seconds / step)):
        simulation.step(step, controls and {"own": controls})
        poses.append(simulation.poses["own"])
        times.append(simulation.time)
        contacts += simulation.contacts
    names = ("position", "heading", "pitch", "roll", "velocity", "acceleration")
    arrays = {name: np.array([getattr(pose, name) for pose in poses]) for name in names}
    arrays["heading"] = np.unwrap(arrays["heading"], period=360)
    speed = np.hypot(*arrays["velocity"].T[::2])
    return SimpleNamespace(**arrays, speed=speed, contacts=contacts, time=np.array(times))


def wind_sea(speed, **keys):
    return {"waves": [{"model": "wind", "speed": speed} | keys]}
