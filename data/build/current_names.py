"""Give a build's human genes the symbols that HGNC approves today."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from ppiscope.data.build.resolver import Resolver
from ppiscope.data.formats.ids.hgnc import HgncGene
from ppiscope.data.names.records import Kind, Record
from ppiscope.data.names.syntax import unversioned


def use_current_names(resolver: Resolver, approved: Sequence[HgncGene]) -> int:
    """Give each gene its approved symbol and ids, and return how many were renamed."""
    entries = _entries_by_gene(resolver, approved)
    placed = {entry.symbol for gene_entries in entries.values() for entry in gene_entries}
    for entry in approved:
        if entry.is_coding and entry.symbol not in placed:
            accessions = _unclaimed_accessions(resolver, entry)
            identifier = accessions[0] if accessions else entry.symbol
            number = resolver.add_gene(Record(identifier, entry.symbol))
            resolver.genes[number].is_kept = True
            entries[number].append(entry)
            placed.add(entry.symbol)
    renamed = 0
    for number, gene_entries in entries.items():
        if _rename(resolver, number, gene_entries):
            renamed += 1
    # An RNA's symbol is often some protein's synonym too, and an expression table means the RNA.
    for entry in approved:
        if entry.symbol not in placed:
            resolver.forget_weak_name(entry.symbol)
    return renamed


def _entries_by_gene(
    resolver: Resolver, approved: Iterable[HgncGene]
) -> defaultdict[int, list[HgncGene]]:
    """Match entries to genes by id, else by symbol, else by a former symbol that only one had.

    Several entries may encode one protein, as those of histones do.
    """
    by_id: defaultdict[str, list[HgncGene]] = defaultdict(list)
    by_former_symbol: defaultdict[str, list[HgncGene]] = defaultdict(list)
    by_symbol = {}
    for entry in approved:
        by_symbol[entry.symbol] = entry
        for name in (*entry.accessions, *entry.ids):
            by_id[name].append(entry)
        for name in entry.former_symbols:
            by_former_symbol[name].append(entry)
    entries: defaultdict[int, list[HgncGene]] = defaultdict(list)
    for number, gene in enumerate(resolver.genes):
        ids = (name for name, kind in gene.names.items() if kind == Kind.IDENTIFIER)
        known_id = next((name for name in ids if name in by_id), None)
        symbol = gene.symbol or gene.id
        successors = by_former_symbol.get(symbol, [])
        if known_id is not None:
            entries[number] = list(by_id[known_id])
        elif symbol in by_symbol:
            entries[number] = [by_symbol[symbol]]
        elif len(successors) == 1:
            entries[number] = list(successors)
    return entries


def _unclaimed_accessions(resolver: Resolver, entry: HgncGene) -> list[str]:
    return [name for name in entry.accessions if resolver.identify(name) is None]


def _rename(resolver: Resolver, number: int, entries: list[HgncGene]) -> bool:
    """Give a gene the names of its entries, and tell whether its symbol changed."""
    gene = resolver.genes[number]
    old_symbol = gene.symbol
    same_symbol = [entry for entry in entries if entry.symbol == old_symbol]
    successors = [entry for entry in entries if old_symbol in entry.former_symbols]
    main_entry, *_ = same_symbol + successors + entries
    if gene.names.get(old_symbol) == Kind.SYMBOL:
        gene.names[old_symbol] = Kind.ALIAS
    gene.symbol = main_entry.symbol
    gene.description = gene.description or main_entry.description
    for entry in entries:
        resolver.add_name(number, entry.symbol, Kind.SYMBOL)
        for name in (*_unclaimed_accessions(resolver, entry), *map(unversioned, entry.ids)):
            resolver.add_name(number, name, Kind.IDENTIFIER)
        for name in entry.former_symbols:
            resolver.add_name(number, name, Kind.ALIAS)
        for name in entry.synonyms:
            resolver.add_name(number, name, Kind.SYNONYM)
    return old_symbol not in ("", gene.symbol)
