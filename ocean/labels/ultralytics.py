"""What Ultralytics needs besides labels: a `data.yaml`, and a list of pictures for each split."""

import hashlib
import itertools
import json
import logging
import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from ocean.export.atomic import write_whole
from ocean.export.images import read_record
from ocean.export.inputs import Inputs

SPLITS = ("train", "val", "test")

_SPELLINGS = {"training": "train", "valid": "val", "validation": "val", "testing": "test"}
_SPELLINGS["dev"] = "val"
_VALIDATING_EVERY = 10
_OWN_LINE = re.compile(r"\./[^/]+\.png")
_HEADER = "# Ocean keeps this up to date, unless it is edited. "

_log = logging.getLogger("ocean")


def labels_folder(pictures: Path) -> Path:
    """Return where Ultralytics looks: the last `images` in the whole path becomes `labels`."""
    parts = pictures.resolve().parts
    if "images" not in parts:
        return pictures
    last = len(parts) - 1 - parts[::-1].index("images")
    return Path(*parts[:last], "labels", *parts[last + 1 :])


class DataSet:
    """A picture stays in its split, so that none which was trained on is later used to validate."""

    def __init__(self, folder: Path, inputs: Inputs, overwrites: bool) -> None:
        self._folder, self._inputs, self._overwrites = folder, inputs, overwrites
        self._path, self._labels = folder / "data.yaml", labels_folder(folder)

    @property
    def exists(self) -> bool:
        """Whether Ocean has described this folder."""
        return self._path.is_file() and self._path.read_bytes().startswith(_HEADER.encode())

    def make_room_for(self, name: str) -> None:
        """Move a list aside, if a new picture's labels will need its name."""
        if self.exists and (split := name.casefold()) in SPLITS:
            paths = self._list_path(split), self._list_path(split, taken=split)
            if paths[0].exists():
                paths[0].rename(paths[1])

    def write(self, splits: Mapping[str, str], classes: Sequence[str]) -> None:
        """`splits` has each labelled picture's name in order, with what its row asks for, or ""."""
        is_foreign = os.path.lexists(self._path) and not self.exists and not self._overwrites
        if is_foreign or self._path in self._inputs:
            _log.warning(f"{self._path}: is not Ocean's, so it and its lists are left as they are")
            return
        paths = {split: self._list_path(split) for split in SPLITS}
        listed = {line: split for split, path in paths.items() for line in _lines_of(path)}
        listed = {line: split for line, split in listed.items() if self._stays_listed(line)}
        for place, (name, asked) in enumerate(splits.items(), start=1):
            line, is_tenth = f"./{name}.png", place % _VALIDATING_EVERY == 0
            is_last_chance = 1 < place == len(splits) and not {"val", "test"} & {*listed.values()}
            usual = "val" if (is_tenth or is_last_chance) and not any(splits.values()) else "train"
            listed[line] = _SPELLINGS.get(asked.lower(), asked.lower()) or listed.get(line, usual)
        if unknown := sorted({*listed.values()} - {*SPLITS}):
            _log.warning(
                f"the split '{unknown[0]}' is not train, val or test, so no list has its rows"
            )
        for split, path in paths.items():
            text = "".join(f"{line}\n" for line, its in listed.items() if its == split)
            write_whole(path, text.encode(), follow_links=False)
        self._describe({k: path for k, path in paths.items() if k in listed.values()}, classes)

    def _describe(self, lists: dict[str, Path], classes: Sequence[str]) -> None:
        """Ultralytics refuses a set that has nothing to train or to validate on."""
        if lists and "train" not in lists:
            _log.warning(
                f"{self._path}: no row is for training, so it trains on those of another split"
            )
        if lists:
            lists["val"] = lists.get("val") or lists.get("test") or lists["train"]
            lists.setdefault("train", lists["val"])
        lines = [f"{split}: {lists[split].name}" for split in SPLITS if split in lists]
        names = [json.dumps(each, ensure_ascii=False) for each in classes or ["object"]]
        lines += ["names:", *(f"  {number}: {name}" for number, name in enumerate(names))]
        text = _signed(lines)
        if self.exists and not self._overwrites:
            present = self._path.read_text("utf-8", "replace")
            if present != _signed(present.splitlines()[1:]):
                if not present.startswith(text.splitlines()[0]):
                    _log.warning(f"{self._path}: is kept, since it was edited; check its names")
                return
        write_whole(self._path, text.encode(), follow_links=False)

    def _list_path(self, split: str, taken: str = "") -> Path:
        """The first name that neither a picture's labels nor a user's own file has."""
        for name in (split + "_list" * count for count in itertools.count()):
            path = self._folder / f"{name}.txt"
            is_free = name != taken and not (self._folder / f"{name}.png").exists()
            is_free &= not (path in self._inputs or path.is_symlink() or path.is_dir())
            if is_free and self._is_own_list(_lines_of(path)):
                return path
        raise AssertionError

    def _is_own_list(self, lines: Sequence[str]) -> bool:
        """Return whether a list names any of Ocean's pictures, or only ones here that are gone."""
        if not all(line.startswith("./") for line in lines):
            return False
        here = [self._folder / line for line in lines if _OWN_LINE.fullmatch(line)]
        are_gone = len(here) == len(lines) and not any(map(Path.exists, here))
        return are_gone or any(map(read_record, here))

    def _stays_listed(self, line: str) -> bool:
        """Without its labels, one of Ocean's pictures would teach that its boats are background."""
        picture = self._folder / line
        if not _OWN_LINE.fullmatch(line) or (self._labels / f"{picture.stem}.txt").exists():
            return picture.exists()
        return picture.exists() and not read_record(picture)


def _signed(lines: Sequence[str]) -> str:
    body = "".join(f"{line}\n" for line in lines)
    return f"{_HEADER}{hashlib.sha256(body.encode()).hexdigest()[:12]}\n{body}"


def _lines_of(path: Path) -> list[str]:
    text = path.read_text("utf-8-sig", "replace") if path.is_file() else ""
    return [line for line in text.split("\n") if line.strip()]
