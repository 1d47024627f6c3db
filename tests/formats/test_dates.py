"""Dates in tables, against the standard library's reading of them."""

import datetime

import numpy as np
import pytest

from ocean.formats.ais.reading import read_reports
from ocean.formats.tables.dates import DateReader


def read(text):
    return (reader := DateReader()).settled(reader.read([text]))[0]


@pytest.mark.parametrize(
    ("text", "form"),
    [("06/30/98", "%m/%d/%y"), ("30.06.68 23:59", "%d.%m.%y %H:%M"), ("30-Jun-69", "%d-%b-%y")],
)
def test_a_year_with_two_figures_is_in_the_usual_century(text, form):
    date = datetime.datetime.strptime(text, form).replace(tzinfo=datetime.UTC)
    assert read(text) == date.timestamp()


@pytest.mark.parametrize("clock", ["25:00", "24:01", "12:60", "12:00:61"])
def test_an_impossible_time_of_day_is_no_date(clock):
    assert np.isnan(read(f"2020-06-30 {clock}"))
    assert read("2020-06-30 24:00") == read("2020-07-01")


def test_an_ais_file_may_have_its_dates_and_its_times_apart(tmp_path):
    rows = ["219000001,2020-06-30,23:59:00,55,12", "219000001,2020-07-01,00:01:00,55,12"]
    (tmp_path / "ais.csv").write_text("\n".join(["MMSI,Date,Time,LAT,LON", *rows]))
    assert read_reports(tmp_path / "ais.csv").times - read("2020-07-01") == pytest.approx([-60, 60])
