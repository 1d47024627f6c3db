"""Made-up AIS files, in the layouts of the two archives."""

import datetime

import numpy as np
from pyproj import Geod

START = datetime.datetime(2021, 3, 4, 5, 0)
ORIGIN = {"latitude": 55.5, "longitude": 12.5}
KNOT = 1852 / 3600
AMERICAN = (
    "MMSI,BaseDateTime,LAT,LON,SOG,COG,Heading,VesselName,IMO,CallSign,VesselType,Status,"
    "Length,Width,Draft,Cargo,TransceiverClass"
)
DANISH = (
    "# Timestamp,Type of mobile,MMSI,Latitude,Longitude,Navigational status,ROT,SOG,COG,Heading,"
    "IMO,Callsign,Name,Ship type,Cargo type,Width,Length,Type of position fixing device,Draught,"
    "Destination,ETA,Data source type,A,B,C,D"
)
_TYPES = {30: "Fishing", 36: "Sailing", 52: "Tug", 60: "Passenger", 70: "Cargo", 80: "Tanker"}
_STATUSES = {0: "Under way using engine", 1: "At anchor", 5: "Moored"}


def on_earth(x, z, origin=ORIGIN):
    bearing = np.degrees(np.arctan2(x, -z))
    return Geod(ellps="WGS84").fwd(*list(origin.values())[::-1], bearing, np.hypot(x, z))[1::-1]


def reports(mmsi, times, start=(0, 0), course=90, speed=5.0, jitter=0.0, **said):
    """One vessel on a straight course, from `start` at time 0."""
    random, way = np.random.default_rng(int(mmsi)), np.radians(course)
    for time in times:
        place = start + speed * time * np.array([np.sin(way), -np.cos(way)])
        latitude, longitude = on_earth(*place + jitter * random.standard_normal(2))
        usual = {"heading": course, "name": f"BOAT {mmsi}", "type": 52, "status": 0}
        usual |= {"length": 30, "beam": 10, "speed": speed / KNOT, "course": course}
        date = START + datetime.timedelta(seconds=float(time))
        yield usual | said | {"mmsi": mmsi, "date": date, "lat": latitude, "lon": longitude}


def american(rows):
    line = (
        "{mmsi},{date:%Y-%m-%dT%H:%M:%S},{lat:.6f},{lon:.6f},{speed:.1f},{course},{heading},"
        '"{name}",,,{type},{status},{length},{beam},,,A'
    )
    return "\n".join([AMERICAN, *(line.format(**row) for row in _by_time(rows)), ""])


def danish(rows, antenna=",,,"):
    line = (
        "{date:%d/%m/%Y %H:%M:%S},Class A,{mmsi},{lat:.6f},{lon:.6f},{words},,{speed:.1f},{course},"
        "{heading},Unknown,,{name},{kind},,{beam},{length},GPS,,Unknown,,AIS,{antenna}"
    )
    lines = [
        line.format(
            **row, words=_STATUSES[row["status"]], kind=_TYPES[row["type"]], antenna=antenna
        )
        for row in _by_time(rows)
    ]
    station = f"{START:%d/%m/%Y %H:%M:%S},Base Station,2190047,55.6,12.6" + "," * 21
    return "\n".join([DANISH, station, *lines, ""])


def write(path, rows, **keys):
    """Return a scene's keys."""
    path.write_text(rows if isinstance(rows, str) else american(rows), encoding="utf-8")
    return {"earth": ORIGIN, "traffic": [{"file": str(path)}], **keys}


def write_crowd(path, vessels, fixes, spread_m=40_000):
    """Many vessels, of which one in four is under way."""
    random, times = np.random.default_rng(1), np.arange(fixes) * 60.0
    starts, courses = (
        random.uniform(-spread_m, spread_m, (2, vessels)),
        random.uniform(0, 360, vessels),
    )
    speeds = 4.0 * (np.arange(vessels) % 4 == 0)
    ways = speeds * np.array([np.sin(np.radians(courses)), -np.cos(np.radians(courses))])
    with path.open("w") as file:
        file.write(AMERICAN + "\n")
        for time in times:
            places = starts + time * ways + random.normal(0, 2, starts.shape)
            easts, norths = 12.5 + places[0] / 63_200, 55.5 - places[1] / 111_300
            date = (START + datetime.timedelta(seconds=time)).isoformat()
            file.writelines(
                f"{219_000_000 + i},{date},{norths[i]:.5f},{easts[i]:.5f},{speeds[i] / KNOT:.1f},"
                f"{courses[i]:.1f},511,BOAT {i},,,{list(_TYPES)[i % 6]},0,{15 + i % 40},,,,A\n"
                for i in range(vessels)
            )
    return {"earth": ORIGIN, "traffic": [{"file": str(path)}]}


def _by_time(rows):
    return sorted(rows, key=lambda row: row["date"])
