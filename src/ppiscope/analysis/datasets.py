"""Opening, listing, building and fetching datasets."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from os import fspath
from pathlib import Path

import numpy as np

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.core.arrays import Ints
from ppiscope.core.errors import DatasetError, UsageError
from ppiscope.core.monitor import SILENT, Monitor
from ppiscope.core.parameters import as_option, spell
from ppiscope.data.export.table import Cell, Table
from ppiscope.data.files.text import FilePath
from ppiscope.data.formats.networks.options import NetworkOptions
from ppiscope.data.store import bundled, catalog, lookups
from ppiscope.data.store.catalog import dataset_names as dataset_names
from ppiscope.data.store.catalog import pin_dataset as pin_dataset
from ppiscope.data.store.catalog import remove_dataset as remove_dataset
from ppiscope.data.store.catalog import unpin_dataset as unpin_dataset
from ppiscope.data.store.file import is_ours
from ppiscope.present.presenter import Listing
from ppiscope.present.request import Request

STARTER = bundled.NAME
CURRENT_DATA = bundled.CURRENT_DATA


def open_dataset(
    db: FilePath | None = None, *, monitor: Monitor = SILENT, unpack: bool = True
) -> Dataset:
    """Open a dataset for reading.

    Args:
        db: A name or a path. By default PPISCOPE_DB, else the only dataset, else the starter.
        monitor: Takes the progress of the starter's first opening.
        unpack: Unpack the starter if it must be. Otherwise that is an error, so nothing is slow.

    Returns:
        The dataset, which `with` closes.
    """
    name, path = catalog.locate(_as_db(db) if db else None)
    if unpack and name == bundled.FULL_NAME:
        with suppress(DatasetError):  # it is not unpacked yet, or is damaged
            return Dataset(name, path)
        bundled.unpack_starter(monitor)
    return Dataset(name, path)


def _as_db(db: FilePath) -> str:
    return db if isinstance(db, str) else fspath(Path(db).absolute())


@dataclass(frozen=True)
class DatasetSummary:
    name: str
    title: str
    proteins: int | None
    interactions: int | None
    pinned: bool
    path: Path


def list_datasets() -> list[DatasetSummary]:
    """List the datasets that have names.

    Returns:
        The user's, then the starter. One that cannot be opened says why in its title.
    """

    def summary(name: str, path: Path) -> DatasetSummary:
        try:
            with Dataset(name, path) as dataset:
                facts = dataset.title, dataset.network_size, dataset.manifest.interactions
        except DatasetError as error:
            title = bundled.TITLE if name == bundled.FULL_NAME else error.cause
            return DatasetSummary(name, title, None, None, False, path)
        return DatasetSummary(name, *facts, catalog.pinned(name.partition("@")[0]) == name, path)

    return [summary(*catalog.locate(name)) for name in (*dataset_names(), bundled.NAME)]


def info(dataset: Dataset) -> Listing:
    """Describe a dataset.

    Args:
        dataset: An open dataset.

    Returns:
        Rows of a key and a value: its sizes, its sources, and what its build dropped.
    """
    manifest = dataset.manifest
    rows: list[tuple[str, Cell]] = [
        ("name", dataset.name),
        ("title", dataset.title),
        ("species", manifest.species),
        ("proteins", manifest.proteins),
        ("interactions", manifest.interactions),
        *manifest.counts.items(),
    ]
    for number, note in enumerate(manifest.notes, 1):
        rows.append((f"note {number}", spell(note, as_option)))
    rows += [(f"option {name}", str(value)) for name, value in manifest.options.items() if value]
    rows += [(k, value) for k, value in manifest.provenance.items() if k not in ("title", "order")]
    for stored in manifest.libraries:
        rows.append((f"sets in {stored.name}", stored.sets))
    rows += [(f"proteins with a {kind}", amount) for kind, amount in manifest.facts.items()]
    if dataset.orthologue_species:
        rows.append(("orthologues", ", ".join(dataset.orthologue_species)))
    for number, source in enumerate(manifest.sources, 1):
        facts = source.file, source.format, source.release, source.credit, source.sha256
        rows.append((f"source {number} ({source.role})", ", ".join(filter(None, facts))))
    rows += [
        ("built", manifest.built[:19] + "Z"),
        ("checksum", manifest.checksum),
        ("format", dataset.store.format),
        ("path", str(dataset.path.absolute())),
    ]
    if dataset.rebuild_advice:
        rows.append(("needs a rebuild", dataset.rebuild_advice))
    table = Table.of_rows({"key": str, "value": str}, rows)
    return Listing(dataset, table, Request("info", (), {}))


def build(
    db: FilePath,
    networks: Sequence[FilePath],
    annotations: FilePath | None = None,
    ontology: FilePath | None = None,
    *,
    aliases: Sequence[FilePath] = (),
    options: NetworkOptions | None = None,
    force: bool = False,
    monitor: Monitor = SILENT,
    base: FilePath | None = None,
    sets: Sequence[FilePath] = (),
    complexes: FilePath | None = None,
    orthologs: Sequence[FilePath] = (),
    summaries: Sequence[FilePath] = (),
) -> Dataset:
    """Build a dataset from files, plain, gzipped or zipped, and from other datasets.

    Args:
        db: The new dataset's name, or a path.
        networks: Files of interactions and datasets, whose edges are merged.
        annotations: A GAF, or a table of genes and GO ids. By default the base's.
        ontology: go-basic.obo. By default the base's, or with no base the starter's.
        aliases: Files that join the networks' names to the annotations'.
        options: Which sheet, rows and columns of the networks to take.
        force: Replace the dataset if it exists.
        monitor: Takes progress. If it cancels, nothing is written.
        base: The dataset that gives the ontology, annotations, names, sets, orthologues and facts.
            By default the first dataset among `networks`. With `annotations`, only its ontology.
        sets: GMT files, each of which becomes a library.
        complexes: Complex Portal's or CORUM's table.
        orthologs: Files that join other species' genes to these.
        summaries: STRING's, NCBI's or SGD's file with a paragraph on each protein.

    Returns:
        The new dataset, open.
    """
    from ppiscope.data.build.pipeline import Recipe, build_dataset

    paths = [_network_path(network, monitor) for network in networks]
    if ontology and not annotations:
        raise UsageError("`ontology=` goes with `annotations=`.", "`base=` alone gives both.")
    base_path = next(filter(is_ours, paths), None)
    if base or (annotations and not (ontology or base_path)):
        base_path = _dataset_path(base or STARTER, monitor)
    if not (annotations or base_path):
        raise UsageError(
            "A build needs annotations.",
            "Give `annotations=`, or `base=` with a dataset of this species, such as starter.",
        )
    recipe = Recipe(
        paths,
        Path(annotations) if annotations else None,
        Path(ontology) if ontology else None,
        [Path(path) for path in aliases],
        options or NetworkOptions(),
        base=base_path,
        sets=[Path(path) for path in sets],
        complexes=Path(complexes) if complexes else None,
        orthologues=[Path(path) for path in orthologs],
        facts=[Path(path) for path in summaries],
    )
    build_dataset(catalog.destination(_as_db(db)), recipe, force, monitor)
    return open_dataset(db)


def _dataset_path(db: FilePath, monitor: Monitor) -> Path:
    with open_dataset(db, monitor=monitor) as dataset:
        return dataset.path


def _network_path(network: FilePath, monitor: Monitor) -> Path:
    """Locate a network's file. A file wins over a dataset of the same name."""
    name = fspath(network)
    is_dataset = bundled.is_name(name) or name in dataset_names() or catalog.releases(name)
    is_file = Path(name).exists() and not Path(name).is_dir()
    return _dataset_path(name, monitor) if is_dataset and not is_file else Path(name)


def add_edges(dataset: Dataset, network: FilePath, *, monitor: Monitor = SILENT) -> Dataset:
    """Build a new dataset of another's edges and a file's, and name it for the file.

    Args:
        dataset: An open dataset, which stays as it is.
        network: A file of interactions.
        monitor: As for `build`.

    Returns:
        The new dataset, open.
    """
    return build(free_name(network), [dataset.path, network], monitor=monitor)


def free_name(network: FilePath) -> str:
    """Name a new dataset for its file of interactions.

    Args:
        network: That file.

    Returns:
        A name that no dataset has.
    """
    stem = re.sub(r"[^\w-]+", "_", Path(network).name.partition(".")[0]).strip("_") or "own"
    taken = {*dataset_names(), *(name.partition("@")[0] for name in dataset_names()), STARTER}
    name, copy = stem, 1
    while name in taken:
        copy += 1
        name = f"{stem}-{copy}"
    return name


def fetch(
    species: str,
    source: str = "biogrid",
    *,
    mirror: str | None = None,
    go_release: str | None = None,
    source_release: str | None = None,
    options: NetworkOptions | None = None,
    monitor: Monitor = SILENT,
) -> tuple[Dataset, list[str]]:
    """Download a species' data and build its dataset, beside any older releases.

    Args:
        species: yeast, worm, fly, human or mouse.
        source: biogrid or string.
        mirror: Replaces the scheme and host of every address.
        go_release: The date of a past GO release.
        source_release: The number of a past BioGRID or STRING release.
        options: Which rows of the network to take.
        monitor: Takes progress. If it cancels, no dataset is written.

    Returns:
        The dataset, and sentences on what changed since the release before.
    """
    from ppiscope.data.fetch.pipeline import FetchRequest, fetch

    reading = options or NetworkOptions()
    request = FetchRequest(species, source, mirror, go_release, source_release, reading)
    starter = _dataset_path(STARTER, monitor) if species == bundled.SPECIES else None
    fetched = fetch(request, starter, monitor)
    dataset, notes = open_dataset(fetched.name), fetched.notes
    if fetched.previous == fetched.name:
        notes.append(f"{fetched.name} is already up to date.")
    elif fetched.previous:
        try:
            with open_dataset(fetched.previous) as previous:
                notes.append(describe_changes(previous, dataset))
        except DatasetError as error:
            notes.append(f"No comparison with {fetched.previous}: {error.cause}")
    if (meant := catalog.locate(species)[0]) != fetched.name:
        notes.append(f"The name {species} still means {meant}.")
    return dataset, notes


def describe_changes(old: Dataset, new: Dataset) -> str:
    numbers: dict[str, int] = {}

    def keys(dataset: Dataset) -> tuple[Ints, Ints]:
        ids = lookups.protein_ids(dataset.store, dataset.network_size)
        shared = np.array([numbers.setdefault(name, len(numbers)) for name in ids])
        return shared, shared[dataset.network.a] << 32 | shared[dataset.network.b]

    parts = []
    for what, before, after in zip(("proteins", "interactions"), keys(old), keys(new), strict=True):
        kept = len(np.intersect1d(before, after, assume_unique=True))
        parts.append(f"{what} +{len(after) - kept:,} -{len(before) - kept:,}")
    annotations = len(new.annotations.term) - len(old.annotations.term)
    return f"Since {old.name} ({old.title}): {', '.join(parts)}, annotations {annotations:+,}."
