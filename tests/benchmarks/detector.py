"""How many of our boats a detector finds that has seen only photographs.

    python -m tests.benchmarks.detector FOLDER

It needs `ocean` on the path, and torch, timm and transformers. It writes `missed.png` there.
"""

import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

import numpy as np
from PIL import Image
from transformers import pipeline

from tests.benchmarks.varied_set import write_varied_set

RANGES_M = {"rib": 25, "motorboat": 28, "yacht": 70, "tug": 100, "fishing_boat": 90}
RANGES_M |= {"ferry": 220, "ship": 600, "tanker": 600}
LEAST_PIXELS, LEAST_OVERLAP, LEAST_SCORE = 32, 0.5, 0.5
TILE = (320, 200)


def overlap(first, second):
    shared = np.prod(
        (np.minimum(first[2:], second[2:]) - np.maximum(first[:2], second[:2])).clip(0)
    )
    return shared / (np.prod(first[2:] - first[:2]) + np.prod(second[2:] - second[:2]) - shared)


def outcomes(folder):
    """For each boat that is over 32 px either way: its class, its crop, and whether it is found."""
    detect = pipeline("object-detection", "facebook/detr-resnet-50")
    coco = json.loads((folder / "annotations.json").read_text())
    classes = {each["id"]: each["name"] for each in coco["categories"]}
    for image in coco["images"]:
        picture = Image.open(folder / image["file_name"])
        found = [each for each in detect(picture, threshold=LEAST_SCORE) if each["label"] == "boat"]
        boxes = [np.array(list(each["box"].values())) for each in found]
        for each in coco["annotations"]:
            corner, size = np.reshape(each["bbox"], (2, 2))
            if each["image_id"] == image["id"] and size.max() > LEAST_PIXELS:
                is_found = any(
                    overlap(np.r_[corner, corner + size], b) >= LEAST_OVERLAP for b in boxes
                )
                first = corner + (size - TILE) / 2
                yield classes[each["category_id"]], picture.crop((*first, *first + TILE)), is_found


if __name__ == "__main__":
    (folder := Path(sys.argv[1])).mkdir(exist_ok=True)
    write_varied_set(folder / "set.csv", 32, RANGES_M, has_variants=True)
    options = ["-o", folder, "--labels", "coco,yolo", "--size", "960x540"]
    subprocess.run(["ocean", "batch", folder / "set.csv", *options], check=True)
    results = list(outcomes(folder))
    missed = [(label, crop) for label, crop, is_found in results if not is_found]
    for label, count in sorted(Counter(label for label, *_ in results).items()):
        print(f"{label:14} {count - sum(label == other for other, _ in missed)} of {count}")
    print(f"{'all':14} {len(results) - len(missed)} of {len(results)}")
    sheet = Image.new("RGB", (4 * TILE[0], (len(missed) // 4 + 1) * TILE[1]))
    for index, (_, crop) in enumerate(missed):
        sheet.paste(crop, (index % 4 * TILE[0], index // 4 * TILE[1]))
    sheet.save(folder / "missed.png")
