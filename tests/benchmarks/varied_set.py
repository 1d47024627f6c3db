"""A table for `ocean batch`, whose rows vary as those of examples/training_set.py do."""

import csv

import numpy as np

RANGES_M = {"swimmer": 14, "liferaft": 30, "motorboat": 45, "yacht": 90, "ship": 900}


def varied_row(index, chance, ranges):
    row = {"name": f"sea_{index:04d}", "seed": index, "time": 0}
    row["waves.0.speed"] = chance.uniform(2, 10)
    row["sky.sun_elevation"], row["sky.sun_azimuth"] = chance.uniform((4, 0), (60, 360))
    row["sky.cloud_cover"] = chance.uniform(0, 1) ** 2
    row["sky.visibility"] = 10 ** chance.uniform(3.5, 5)
    row["camera.position.1"], row["camera.roll"] = chance.uniform(3, 7), chance.normal(0, 2)
    row["sensor.noise"] = chance.uniform(0, 0.015)
    for slot, model in enumerate(chance.choice(list(ranges), 3)):
        away = ranges[model] * chance.uniform(1, 2.5)
        aside = away * (0.35 * (slot - 1) + chance.uniform(-0.1, 0.1))
        row[f"objects.{slot}.model"] = model
        row[f"objects.{slot}.position"] = f"{aside:.1f} {-away:.1f}"
        row[f"objects.{slot}.heading"] = chance.uniform(0, 360)
        row[f"objects.{slot}.speed"] = 0 if away < 80 else chance.uniform(2, 5)
    return row


def write_varied_set(path, count=40, ranges=RANGES_M, has_variants=False):
    chance = np.random.default_rng(1)
    rows = [varied_row(index, chance, ranges) for index in range(count)]
    for index, row in enumerate(rows if has_variants else ()):
        row |= {f"objects.{slot}.variant": 3 * index + slot for slot in range(3)}
    with path.open("w", newline="") as file:
        table = csv.DictWriter(file, rows[0])
        table.writeheader()
        table.writerows(rows)
