"""What to tell of how a list's names matched."""

from collections import Counter
from collections.abc import Sequence

from ppiscope.analysis.dataset.dataset import Dataset
from ppiscope.analysis.dataset.records import Protein
from ppiscope.analysis.names.find import lacking_kind
from ppiscope.analysis.names.match import Entry
from ppiscope.analysis.names.resolve import resolve
from ppiscope.analysis.names.species_advice import dataset_advice
from ppiscope.analysis.names.yeast import YEAST_ADVICE
from ppiscope.core.errors import UnknownNameError
from ppiscope.core.text import examples
from ppiscope.data.names.conventions import may_be_protein_symbol
from ppiscope.data.names.syntax import BLANK

_MOST_REMARKS = 20
_LOOSE_MATCHES = {
    "synonym": "matched by a synonym",
    "site": "matched as a site in a protein",
    "respelling": "matched as a symbol that a program respelt",
}


def matched_proteins(dataset: Dataset, entries: Sequence[Entry]) -> list[Protein]:
    """The distinct proteins of a list. If there are none, the error says why."""
    proteins = list(dict.fromkeys(entry.protein for entry in entries if entry.protein))
    if not proteins:
        advice = " ".join(match_notes(dataset, entries))
        raise UnknownNameError("No name in the list can be used.", advice)
    return proteins


def _missing(entries: Sequence[Entry]) -> list[str]:
    return [entry.name.text for entry in entries if entry.status == "missing" and not entry.remark]


def _former_symbols(dataset: Dataset, missing: Sequence[str]) -> str:
    """Give examples of what the names once meant here, which is too unsure to be matched."""
    matches = {name: resolve(dataset, name) for name in missing if may_be_protein_symbol(name)}
    pairs = [
        f"{name} of {match.proteins[0].symbol}"
        for name, match in matches.items()
        if match.by == "alias" and len(match.proteins) == 1
    ]
    return examples(pairs)


def lacking_kind_of(dataset: Dataset, entries: Sequence[Entry]) -> str:
    """A sentence, if the names that are missing are ids of a kind that the dataset lacks."""
    is_carried_over = any(entry.species for entry in entries)
    return "" if is_carried_over else lacking_kind(dataset, _missing(entries))


def species_note(dataset: Dataset, entries: Sequence[Entry]) -> str:
    """A sentence, if the names were carried over from another species."""
    species = next((entry.species for entry in entries if entry.species), "")
    if not species:
        return ""
    ways = Counter(entry.matched_by == "symbol" for entry in entries if entry.protein)
    by_symbol, by_orthology = ways[True], ways[False]
    note = (
        f"These are {species} genes: {by_orthology:,} of {len(entries):,} were carried "
        f"over to {dataset.species or 'this species'} by orthology"
    )
    if species not in dataset.orthologue_species:
        note += " (that of the mouse genes with the same symbols)"
    return note + (f", and {by_symbol:,} by having the same symbol." if by_symbol else ".")


def match_notes(dataset: Dataset, entries: Sequence[Entry]) -> list[str]:
    """What was not matched, and what was matched only loosely."""
    carried_over = species_note(dataset, entries)
    notes = [carried_over] if carried_over else []
    if any(entry.species == "yeast" or "a yeast gene" in entry.hint for entry in entries):
        notes.append(YEAST_ADVICE)
    if missing := _missing(entries):
        problem = "unknown, or with no orthologue here" if carried_over else "not found"
        note = f"{len(missing):,} {problem}: {examples(missing)}."
        if why := lacking_kind_of(dataset, entries):
            note += f" {why}"
        elif len(missing) == len(entries):
            note += f" Are they {dataset.species or 'this species'} proteins? {dataset_advice()}"
        elif carried_over and (former := _former_symbols(dataset, missing)):
            note += (
                f" Some may be former symbols, to update or to settle with `choices=`: {former}."
            )
        notes.append(note)
    statuses = Counter(entry.status for entry in entries)
    for status in ("contaminant", "decoy"):
        if statuses[status]:
            notes.append(f"{statuses[status]:,} set aside as {status}s.")
    blank = [str(entry.name.line) for entry in entries if entry.name.text == BLANK]
    if blank:
        notes.append(f"{len(blank):,} with no name, on line {examples(blank)}.")
    unclear = [f"{e.name.text}: {e.remark}." for e in entries if e.remark and e.name.text != BLANK]
    notes += unclear[:_MOST_REMARKS]
    if len(unclear) > _MOST_REMARKS:
        notes.append(f"{len(unclear) - _MOST_REMARKS:,} more names are unclear.")
    for way, words in _LOOSE_MATCHES.items():
        loose = [(e.name.text, e.protein) for e in entries if e.protein and e.matched_by == way]
        if loose:
            pairs = [f"{name} as {protein.symbol}" for name, protein in dict(loose).items()]
            notes.append(f"{len(loose):,} {words}: {examples(pairs)}.")
    return notes
