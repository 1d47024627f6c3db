"""`Job`: all that a worker needs for one row, so that it need share no disk."""

import hashlib
import tempfile
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from ocean.arrays import Size
from ocean.errors import SceneError
from ocean.export.stills import encode_still
from ocean.formats.spectra.ndbc import companions
from ocean.formats.tracks import TrackLog
from ocean.labels.records import Labelling, carrier_of
from ocean.progress import handling_notices
from ocean.render.core.quality import quality_named
from ocean.render.outputs.aovs import checked_passes
from ocean.render.renderer import OfflineRenderer, checked_size
from ocean.scene import Scene, load_scene
from ocean.scene.attachments import attached_files, content_of
from ocean.scene.writing import scene_to_toml
from ocean.version import __version__

# A GL context belongs to one thread, and a Dask worker runs its tasks on several.
_GL_THREAD = ThreadPoolExecutor(1, "ocean-gl")


@dataclass(frozen=True)
class Settings:
    """What all rows share."""

    size: Size
    quality: str
    passes: tuple[str, ...]
    """For the .npz. With none there is no such file."""
    device: int | None
    labelling: Labelling | None = None

    @staticmethod
    def checked(
        size: Size, quality: str, passes: Iterable[str] | None, device: int | None
    ) -> "Settings":
        """Raises `SceneError`."""
        names = checked_passes(passes) if passes else ()
        return Settings(checked_size(size), quality_named(quality).name, names, device)


@dataclass(frozen=True)
class Result:
    """One row's files, by their suffixes."""

    files: dict[str, bytes]
    provenance: dict[str, Any]
    """The record in its picture."""
    notices: tuple[str, ...] = ()


@dataclass(frozen=True)
class Job:
    """One row's work. The scene travels with the contents of every file that it names."""

    scene: Scene
    attachments: dict[str, dict[str, bytes]]
    """For each dotted key, its file by name, and then any that belong beside it."""
    settings: Settings
    recorded: str
    """The scene as its outputs record it."""
    version: str = __version__

    @staticmethod
    def of(scene: Scene, settings: Settings, folder: Path = Path()) -> "Job":
        """Reads the attachments. The outputs are for that folder."""
        try:
            attachments = {
                key: {each.name: each.read_bytes() for each in companions(path)}
                for key, path in attached_files(scene).items()
                # The scene itself holds what these gave.
                if not key.startswith(("objects.", "coasts.", "sky.", "traffic."))
            }
        except OSError as error:
            raise SceneError(f"{error.filename}: cannot be read: {error.strerror}") from None
        return Job(scene, attachments, settings, scene_to_toml(scene, folder))

    def fingerprint(self) -> str:
        """Changes whenever the outputs would, apart from by the driver."""
        settings = self.settings
        described = (self.version, settings.size, settings.quality, settings.passes)
        limits = (each := settings.labelling) and (each.min_transmittance, each.min_pixels)
        digest = hashlib.sha256(f"{described}{limits}{self.recorded}".encode())
        for files in self.attachments.values():
            for content in files.values():
                digest.update(hashlib.sha256(content).digest())
        for item in self.scene.objects:
            digest.update(repr(content_of(item)).encode())
            if isinstance(track := content_of(item).track, TrackLog):  # Its repr leaves rows out.
                digest.update(track.points.tobytes())
        for traffic in self.scene.traffic:
            digest.update(content_of(traffic).digest)
        for coast in self.scene.coasts:
            digest.update(content_of(coast).digest)
        if panorama := content_of(self.scene.sky):
            digest.update(panorama.digest)
        return digest.hexdigest()


@dataclass(frozen=True)
class Drawing:
    """One row's passes, before they are encoded."""

    passes: dict[str, NDArray[Any]]
    provenance: dict[str, Any]
    settings: Settings
    carrier: int
    notices: tuple[str, ...]

    def encoded(self) -> Result:
        """Return the row's files. No GL is needed, so the next row can be drawn meanwhile."""
        record = self.provenance
        if labelling := self.settings.labelling:
            record = labelling.with_masks(record, self.passes["instance"], self.carrier)
        files = {".png": encode_still({"color": self.passes["color"]}, ".png", record)}
        if arrays := {name: self.passes[name] for name in self.settings.passes}:
            files[".npz"] = encode_still(arrays, ".npz", self.provenance)
        return Result(files, record, self.notices)


def render_job(job: Job) -> Result:
    """Draw it and encode it."""
    return draw_job(job).encoded()


def draw_job(job: Job) -> Drawing:
    """The process keeps its GL context and its shaders from one call to the next."""
    if job.version != __version__:
        raise SceneError(f"the worker has Ocean {__version__}, and the batch {job.version}")
    return _GL_THREAD.submit(_draw, job).result()


def _draw(job: Job) -> Drawing:
    settings = job.settings
    names = ["color", *settings.passes]
    if settings.labelling:
        names.append("instance")
    notices: list[str] = []  # The batch gives each once, however many workers meet it.
    with tempfile.TemporaryDirectory() as folder, handling_notices(notices.append):
        scene = load_scene(job.scene, _unpack(job, Path(folder)))
        # A new renderer for each row, so that no row depends on those that a worker drew before.
        with OfflineRenderer(
            scene, settings.size, settings.quality, device=settings.device
        ) as renderer:
            frame = renderer.render(passes=names)
        provenance = frame._provenance(Path(folder)) | {"scene": job.recorded}
    passes = {name: getattr(frame, name) for name in names}
    return Drawing(passes, provenance, settings, carrier_of(scene), tuple(notices))


def _unpack(job: Job, folder: Path) -> dict[str, str]:
    """Gives the overrides that point the scene at the copies."""
    for key, files in job.attachments.items():
        (folder / key).mkdir()
        for name, content in files.items():
            (folder / key / name).write_bytes(content)
    return {key: str(folder / key / next(iter(files))) for key, files in job.attachments.items()}
