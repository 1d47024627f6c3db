"""A varied set with COCO and YOLO labels, and a contact sheet that draws its boxes."""

import csv
import json
import subprocess
import sys
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

COUNT, WIDTH, HEIGHT, ACROSS = 12, 480, 270, 4
RANGES_M = {"swimmer": 14, "liferaft": 30, "rib": 35, "motorboat": 40, "yacht": 80, "tug": 130}
RANGES_M |= {"fishing_boat": 110, "pier": 200, "ferry": 300, "ship": 800, "tanker": 800}
RANGES_M |= {"turbine": 900}

chance = np.random.default_rng(1)
models, rows = iter(chance.permutation(3 * list(RANGES_M))), []
for index in range(COUNT):
    row = {"name": f"sea_{index:04d}", "seed": index, "time": 0}
    row["waves.0.speed"] = chance.uniform(2, 10)
    row["sky.sun_elevation"], row["sky.sun_azimuth"] = chance.uniform((4, 0), (60, 360))
    row["sky.cloud_cover"] = chance.uniform(0, 1) ** 2
    row["sky.visibility"] = 10 ** chance.uniform(3.5, 5)
    row["camera.position.1"], row["camera.roll"] = chance.uniform(3, 7), chance.normal(0, 2)
    row["sensor.noise"] = chance.uniform(0, 0.015)
    if index % 3 == 0:  # A shore behind them all.
        row["islands.0.position"], row["islands.0.radius"] = f"{index * 100 - 500} -3200", 1200
    for slot, model in zip(range(3), models, strict=False):
        away = RANGES_M[model] * chance.uniform(1, 2)
        aside = away * (0.35 * (slot - 1) + chance.uniform(-0.1, 0.1))
        row[f"objects.{slot}.model"], row[f"objects.{slot}.variant"] = model, 3 * index + slot
        row[f"objects.{slot}.position"] = f"{aside:.1f} {-away:.1f}"
        row[f"objects.{slot}.heading"] = chance.uniform(0, 360)
        row[f"objects.{slot}.speed"] = 0 if away < 60 or model in ("pier", "turbine") else 3
    rows.append(row)

with Path("set.csv").open("w", newline="") as file:
    table = csv.DictWriter(file, rows[0])
    table.writeheader()
    table.writerows(rows)
batch = f"-m ocean batch set.csv -o set --labels coco,yolo --size {WIDTH}x{HEIGHT}"
subprocess.run([sys.executable, *batch.split()], check=True)

coco = json.loads(Path("set/annotations.json").read_text())
classes = {each["id"]: each["name"] for each in coco["categories"]}
pictures = {each["id"]: Image.open(f"set/{each['file_name']}") for each in coco["images"]}
for each in coco["annotations"]:
    left, top, width, height = each["bbox"]
    pen = ImageDraw.Draw(pictures[each["image_id"]])
    pen.rectangle((left - 1, top - 1, left + width, top + height), outline="yellow")
    pen.text((left, top - 13), f"{classes[each['category_id']]} {each['visible_share']:.0%}")

sheet = Image.new("RGB", (ACROSS * WIDTH, -(-COUNT // ACROSS) * HEIGHT))
for index, picture in enumerate(pictures.values()):
    sheet.paste(picture, (index % ACROSS * WIDTH, index // ACROSS * HEIGHT))
sheet.save("contact_sheet.png")
