"""The arrays that are kept on the disk."""

import numpy as np
import pytest

from ocean import cache
from tests.helpers import render


@pytest.fixture
def ones(tmp_path, monkeypatch):
    monkeypatch.setenv("OCEAN_CACHE", str(tmp_path))

    @cache.stored
    def ones(count):
        ones.made += 1
        return np.ones(count)

    ones.made = 0
    return ones


def test_an_array_is_made_once_and_again_if_its_file_is_damaged(ones, tmp_path):
    assert [ones(900).sum(), ones(900).sum(), ones.made] == [900, 900, 1]
    (path,) = tmp_path.iterdir()
    good = path.read_bytes()
    for made, bad in enumerate((b"", good[:500], good[:999] + b"x" + good[1000:]), start=2):
        path.write_bytes(bad)
        assert [ones(900).sum(), ones.made] == [900, made]


@pytest.mark.slow
def test_no_flipped_bit_in_a_header_gives_an_error_or_another_array(ones, tmp_path):
    ones(900)
    (path,) = tmp_path.iterdir()
    good = path.read_bytes()
    for place in (*range(200), *range(len(good) - 100, len(good))):
        path.write_bytes(good[:place] + bytes([good[place] ^ 1]) + good[place + 1 :])
        assert np.array_equal(ones(900), np.ones(900))


def test_nothing_is_kept_once_the_source_has_changed(ones, tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "_source_digest", lambda: b"upgraded")
    assert ones(3).sum() == 3
    assert not list(tmp_path.iterdir())


def test_it_keeps_to_its_size_and_to_its_own_files(ones, tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 30_000)
    (tmp_path / "mine.npz").write_bytes(bytes(50_000))
    for count in range(1000, 1010):
        ones(count)
    assert len(list(tmp_path.glob("ocean-*"))) == 3
    assert (tmp_path / "mine.npz").exists()


@pytest.mark.parametrize("place", ["off", "/dev/null/cache"])
def test_it_does_without_a_folder(ones, monkeypatch, place):
    monkeypatch.setenv("OCEAN_CACHE", place)
    assert [ones(3).sum(), ones(3).sum(), ones.made] == [3, 3, 2]


@pytest.mark.slow
def test_land_is_the_same_from_the_disk(tmp_path, monkeypatch):
    monkeypatch.setenv("OCEAN_CACHE", str(tmp_path))
    first = render("islands", None, (64, 36), "low").color
    monkeypatch.setattr("ocean.render.terrain.island_generator.IslandGenerator", None)
    assert np.array_equal(render("islands", None, (64, 36), "low").color, first)


def test_a_first_time_comes_once_and_never_where_nothing_can_be_kept(tmp_path, monkeypatch):
    monkeypatch.setenv("OCEAN_CACHE", str(tmp_path))
    assert [cache.is_first_time(key) for key in ("a", "b", "a")] == [True, True, False]
    for unusable in ("off", str(tmp_path / ("x" * 300))):
        monkeypatch.setenv("OCEAN_CACHE", unusable)
        assert not cache.is_first_time("c")
