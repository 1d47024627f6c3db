"""What trainers and trackers read: `data.yaml` and its lists, polygons, and MOT's `gt.txt`."""

import json
from pathlib import Path

import cv2
import numpy as np
import pytest
import yaml
from matplotlib.path import Path as Outline

from ocean.batch.columns import cell_value, key_kind
from ocean.batch.job import render_job
from ocean.labels.polygons import polygon_of
from ocean.labels.records import decode_mask, encode_mask

pytestmark = pytest.mark.usefixtures("inline_workers")

SMALL = ("--size", "96x54", "--quality", "low")
BOAT = ("--set", 'objects=[{model="rib",position=[0,-20],heading=70,label="no: #1"}]')
CLIP = ("render", "open_sea", "-o", "clip/%02d.png", "--duration", 3, "--fps", 1, *SMALL)
CLIP += (
    "--set",
    'objects=[{model="rib",position=[9,-30]},{model="tug",position=[-30,-90],speed=2}]',
)


@pytest.fixture
def batch(ocean_command):
    def run(rows, *options, folder="out", header="name"):
        Path("t.csv").write_text("\n".join([header, *rows]))
        result = ocean_command("batch", "t.csv", "-o", folder, *SMALL, *BOAT, *options)
        assert result.status == 0, result.err
        return result

    return run


def splits(folder="out"):
    described = yaml.safe_load(Path(folder, "data.yaml").read_text())
    lists = {key: Path(folder, name) for key, name in described.items() if key != "names"}
    return {k: [line[2:-4] for line in path.read_text().splitlines()] for k, path in lists.items()}


def test_the_split_column_fills_the_lists(batch):
    rows = ["a,Train", "b,validation", "c,test", "d,", "e,spare"]
    result = batch(rows, "--labels", "yolo", header="name,Split")
    assert splits() == {"train": ["a", "d"], "val": ["b"], "test": ["c"]}
    assert "'spare' is not train, val or test" in result.err
    assert yaml.safe_load(Path("out/data.yaml").read_text())["names"] == {0: "no: #1"}


def test_a_set_with_only_validation_rows_trains_on_them(batch):
    batch(["a,val"], "--labels", "yolo", header="name,split")
    assert splits() == {"train": ["a"], "val": ["a"]}


def test_every_tenth_row_validates_and_no_picture_changes_its_split(batch):
    batch(names := list("abcdefghijk"), "--labels", "yolo")
    assert splits()["val"] == ["j"]
    batch(["new", *names], "--labels", "yolo")
    assert splits() == {"train": [*"abcdefghik", "new"], "val": ["j"]}


def test_a_picture_may_have_the_name_of_a_split(batch):
    batch(["a", "b"], "--labels", "yolo")
    batch(["val", "train"], "--labels", "yolo")
    assert splits() == {"train": ["a", "val", "train"], "val": ["b"]}
    assert Path("out/val.txt").read_text() == Path("out/a.txt").read_text() != ""


def test_files_of_ones_own_are_kept(batch):
    Path("out").mkdir()
    Path("out/train.txt").write_text("my notes")
    batch(["a", "b"], "--labels", "yolo")
    assert (splits()["train"], Path("out/train.txt").read_text()) == (["a"], "my notes")
    edited = Path("out/data.yaml").read_text() + "path: /elsewhere\n"
    Path("out/data.yaml").write_text(edited)
    batch(["c"], "--labels", "yolo")
    assert Path("out/data.yaml").read_text() == edited


def test_labels_go_where_ultralytics_looks_and_take_their_edits_along(batch):
    batch(["a", "b"], "--labels", "yolo")
    Path("out/a.txt").write_text("0 0.5 0.5 0.1 0.1\n")
    Path("images/set/images").mkdir(parents=True)
    Path("out").rename(folder := "images/set/images/sea")
    batch(["a", "b", "c"], "--labels", "yolo", folder=folder)
    labels = {each.name: each.read_text() for each in Path("images/set/labels/sea").iterdir()}
    assert labels["a.txt"] == "0 0.5 0.5 0.1 0.1\n" != labels["b.txt"] == labels["c.txt"]
    assert not list(Path(folder).glob("?.txt"))


def test_polygons_cover_the_instance_and_stay_polygons(batch):
    batch(["a"], "--labels", "yolo-seg", "--passes", "instance", "--size", "320x180")
    batch(["b"], "--labels", "coco")
    number, *shares = Path("out/a.txt").read_text().split()
    corners = np.array(shares, float).reshape(-1, 2) * (320, 180)
    centres = np.argwhere(np.ones((180, 320)))[:, ::-1] + 0.5
    is_inside = Outline(corners).contains_points(centres).reshape(180, 320)
    assert (number, is_inside.sum() > 100) == ("0", True)
    assert np.array_equal(is_inside, np.load("out/a.npz")["instance"] == 1)


def test_one_polygon_holds_pieces_and_holes():
    mask = cv2.blur(np.random.default_rng(0).random((40, 60)), (3, 3)) > 0.5
    assert np.array_equal(decode_mask(encode_mask(mask)), mask)
    outline = polygon_of(mask).astype("f4")
    centres = np.argwhere(np.ones(mask.shape))[:, ::-1] + (0.51, 0.52)
    is_inside = [cv2.pointPolygonTest(outline, centre, False) > 0 for centre in centres.tolist()]
    assert np.array_equal(is_inside, mask.ravel())


def test_a_clip_gets_tracks_with_steady_ids(ocean_command):
    assert ocean_command(*CLIP, "--labels", "coco,yolo,mot").status == 0
    rows = np.loadtxt("clip/gt.txt", delimiter=",")
    assert rows[:, :2].tolist() == [[frame, each] for frame in (1, 2, 3) for each in (1, 2)]
    coco = json.loads(Path("clip/annotations.json").read_text())["annotations"]
    wanted = [[*np.add(each["bbox"], (1, 1, 0, 0)), 1, each["category_id"]] for each in coco]
    assert rows[:, 2:8] == pytest.approx(np.array(wanted), abs=0.006)
    assert splits("clip") == {"train": ["00", "01"], "val": ["02"]}


def test_tracks_are_replaced_or_removed_only_while_they_are_oceans(ocean_command):
    ocean_command(*CLIP, "--labels", "mot")
    assert ocean_command(*CLIP, "--labels", "mot", "--time", 50).status == 0
    tracks = Path("clip/gt.txt").read_text()
    Path("clip/gt.txt").write_text(tracks + "3,9,1,1,5,5,1,1,1\n")
    assert "gt.txt" in ocean_command(*CLIP, "--labels", "mot").err
    Path("clip/gt.txt").write_text(tracks)
    assert "gt.txt: is removed" in ocean_command(*CLIP).err


@pytest.mark.parametrize(
    ("labels", "complaint"), [("yolo,yolo-seg", "choose one"), ("mot", "clip")]
)
def test_formats_that_cannot_be_served_are_refused(ocean_command, labels, complaint):
    Path("t.csv").write_text("name\na")
    assert complaint in ocean_command("batch", "t.csv", "-o", "out", "--labels", labels).err


def test_a_list_of_ones_own_pictures_is_kept_in_every_run(batch):
    Path("out").mkdir()
    Path("out/train.txt").write_text(own := "./images/real.jpg\n")
    for names in ("ab", "c"):
        batch(names, "--labels", "yolo")
    assert (splits()["train"], Path("out/train.txt").read_text()) == (["a", "c"], own)


def test_a_picture_that_is_drawn_again_with_no_labels_leaves_its_list(batch):
    batch("abc", "--labels", "yolo")
    batch("a", "--set", "seed=9")
    assert splits()["train"] == ["b"]


def test_after_ctrl_c_the_pictures_that_were_drawn_have_their_labels(batch, monkeypatch):
    def interrupted(_, jobs):
        ticket, job = next(jobs)
        yield ticket, render_job(job)
        raise KeyboardInterrupt

    monkeypatch.setattr("ocean.batch.workers.LocalWorkers.run", interrupted)
    with pytest.raises(AssertionError):  # Its status is not 0.
        batch("ab", "--labels", "yolo")
    assert Path("out/a.txt").read_text()
    assert splits()["train"] == ["a"]


@pytest.mark.parametrize(
    ("key", "cell", "value"),
    [
        ("camera.look_at", "[0, 0, -50.5]", [0, 0, -50.5]),
        ("camera.look_at", "0 0 -50", [0, 0, -50]),
        ("camera.look_at", "366000001", "366000001"),
        ("coasts.0.position", "earth", "earth"),
    ],
)
def test_a_cell_may_have_either_form_of_a_key(key, cell, value):
    assert cell_value(cell, key_kind(key), frozenset()) == value
