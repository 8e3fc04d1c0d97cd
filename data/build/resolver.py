"""Join the names in annotations, alias files and networks into genes."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ppiscope.data.formats.go.annotations import Annotations
from ppiscope.data.formats.ids.alias_table import AliasRow
from ppiscope.data.formats.ids.aliases import Aliases
from ppiscope.data.names.precedence import best_claims
from ppiscope.data.names.records import Gene, Kind, NameRow, Record
from ppiscope.data.names.species import CASE_SENSITIVE, organism_name, without_locus_prefix
from ppiscope.data.names.syntax import UNIPROT, YEAST_ORF, bare, unversioned

# CG2210, W10C8.5, b3702, AT5G55190: a GAF lists them as synonyms, yet each names one gene.
_LOCUS_TAG = re.compile(r"[A-Za-z].*(\d{4}|\.\d)")


@dataclass(frozen=True)
class GeneMatch:
    """The genes that a record matches, and the kind of name by which it matches them."""

    genes: list[int]
    kind: Kind

    @property
    def is_ambiguous(self) -> bool:
        return len(self.genes) > 1

    @property
    def gene(self) -> int:
        """Return the first gene, which is the only one unless the match is ambiguous."""
        return self.genes[0]


class _NameMatch(NamedTuple):
    gene: int
    kind: Kind
    is_exact: bool


def plain(name: str) -> str:
    """Remove a name's version and locus prefix, to try it again where the whole is unknown."""
    return unversioned(without_locus_prefix(bare(name)))


class Resolver:
    """An index from names to genes, which grows as a build reads its files.

    `genes` begins with the annotations' proteins, in their order. A dataset that serves as a base
    has them ready, and passes them in.
    """

    def __init__(self, annotations: Annotations, genes: Iterable[Gene] = ()) -> None:
        self.genes = list(genes)
        self.annotated_count = len(annotations.records)
        self.case_matters = organism_name(annotations.taxon) in CASE_SENSITIVE
        self._index: defaultdict[str, list[tuple[str, int]]] = defaultdict(list)
        for number, gene in enumerate(self.genes):
            for name in gene.names:
                self._index[name.casefold()].append((name, number))
        if not self.genes:
            self._add_annotated(annotations)

    def _add_annotated(self, annotations: Annotations) -> None:
        is_yeast = organism_name(annotations.taxon) == "yeast"
        rows = np.bincount(annotations.protein, minlength=self.annotated_count)
        for record, count in zip(annotations.records, rows.tolist(), strict=True):
            number = self.add_gene(record)
            self.genes[number].annotation_rows = count
            if is_yeast and re.fullmatch(r"[A-Z]{3}\d+", record.symbol):
                protein_name = f"{record.symbol.capitalize()}p"  # Cdc5p, as papers write it
                self.add_name(number, protein_name, Kind.SYNONYM)
            # A yeast gene's first ORF name is its own; later ones are of retired ORFs.
            orf = next(filter(YEAST_ORF.fullmatch, [record.symbol, *record.synonyms]), None)
            if orf:
                self.genes[number].id = orf
                self.add_name(number, orf, Kind.IDENTIFIER)

    def add_gene(self, record: Record) -> int:
        self.genes.append(Gene(record.id, "", ""))
        number = len(self.genes) - 1
        self.add_name(number, record.id, Kind.IDENTIFIER)
        self.absorb(number, record)
        return number

    def add_name(self, number: int, name: str, kind: Kind) -> None:
        """Give a gene a name. One that it has already keeps the stronger of the two kinds."""
        name = bare(name)
        if name in ("", "-"):
            return
        names = self.genes[number].names
        if name not in names:
            self._index[name.casefold()].append((name, number))
        names[name] = min(kind, names.get(name, kind))

    def forget_weak_name(self, name: str) -> None:
        """Remove this name, in any case, from each gene that has it as an alias or a synonym."""
        holders = self._index.get(name.casefold(), [])
        for spelling, number in list(holders):
            if self.genes[number].names[spelling] > Kind.SYMBOL:
                del self.genes[number].names[spelling]
                holders.remove((spelling, number))

    def absorb(self, number: int, record: Record) -> None:
        """Add a record's names to a gene, and keep the longer of their descriptions."""
        gene = self.genes[number]
        is_placeholder = not gene.symbol or gene.symbol == gene.id
        if is_placeholder and record.symbol:
            gene.symbol = record.symbol
        if len(record.description) > len(gene.description):
            gene.description = record.description
        self.add_name(number, record.symbol, Kind.SYMBOL if is_placeholder else Kind.ALIAS)
        for name in (record.id, *record.cross_references):
            self.add_name(number, name, Kind.ALIAS)
        for name in record.synonyms:
            self.add_name(number, name, Kind.SYNONYM)

    def identify(self, name: str) -> int | None:
        """Return any gene that goes by this name. Readers use it to find columns of names."""
        claims = self._best_claims(name) or self._best_claims(plain(name))
        return claims[0].protein if claims else None

    def claims(self, name: str) -> list[NameRow]:
        return [
            NameRow(self.genes[gene].names[spelling], spelling, gene)
            for spelling, gene in self._index.get(name.casefold(), ())
        ]

    def _best_claims(self, name: str) -> list[NameRow]:
        name = bare(name)
        return best_claims(name, self.claims(name), self.case_matters)

    def match(self, record: Record) -> GeneMatch | None:
        """Find a record's gene by identifiers, then symbols, then aliases, and last synonyms."""
        if match := self._match_as_spelled(record):
            return match
        references = [plain(name) for name in record.cross_references]
        plain_record = Record(plain(record.id), record.symbol, cross_references=references)
        return self._match_as_spelled(plain_record)

    def _match_as_spelled(self, record: Record) -> GeneMatch | None:
        """Take the surest candidates, and narrow them by weaker ones until one gene is left."""
        ambiguous: GeneMatch | None = None
        for kind, genes in self._candidates(record):
            if ambiguous:
                kind = ambiguous.kind
                genes = [gene for gene in genes if gene in ambiguous.genes]
            # Accessions that share a symbol are one gene's products: take the best annotated.
            symbols = {self.genes[gene].symbol or gene for gene in genes}
            if len(symbols) == 1:
                best = max(genes, key=lambda gene: self.genes[gene].annotation_rows)
                return GeneMatch([best], kind)
            if genes:
                ambiguous = GeneMatch(genes, kind)
        return ambiguous

    def _candidates(self, record: Record) -> Iterator[tuple[Kind, list[int]]]:
        """Yield the groups of genes that a record may mean, from the surest to the weakest."""
        if not (record.symbol or record.cross_references):  # a lone name, matched as in a list
            if claims := self._best_claims(record.id):
                yield Kind(claims[0].kind), sorted({claim.protein for claim in claims})
            return
        by_id = self._hits([record.id])
        by_symbol = self._hits([record.symbol])
        by_reference = self._hits(record.cross_references)
        if not (by_id or by_symbol or by_reference):
            return
        locus_tags = self._hits(filter(_LOCUS_TAG.match, record.cross_references))
        steps = [
            (Kind.IDENTIFIER, by_id),
            (Kind.IDENTIFIER, by_reference),
            (Kind.SYMBOL, by_symbol),
            (Kind.SYMBOL, by_id),
            (Kind.ALIAS, by_id),
            (Kind.ALIAS, by_reference),
            (Kind.SYMBOL, locus_tags),
            (Kind.SYNONYM, locus_tags),
            (Kind.SYNONYM, by_id),
            (Kind.SYNONYM, by_symbol),
        ]
        # Where case matters, a match in another case waits until all exact ones have been tried.
        postponed = []
        for kind, hits in steps:
            hits_of_kind = [hit for hit in hits if hit.kind == kind]
            if not hits_of_kind:
                continue
            if exact := {hit.gene for hit in hits_of_kind if hit.is_exact}:
                yield kind, sorted(exact)
            in_any_case = sorted({hit.gene for hit in hits_of_kind})
            if self.case_matters:
                postponed.append((kind, in_any_case))
            else:
                yield kind, in_any_case
        yield from postponed

    def _hits(self, names: Iterable[str]) -> list[_NameMatch]:
        return [
            _NameMatch(gene, self.genes[gene].names[spelling], spelling == name)
            for name in map(bare, names)
            for spelling, gene in self._index.get(name.casefold(), ())
        ]

    def match_all(self, records: list[Record]) -> list[GeneMatch | None]:
        """Match one source's records, dropping a weak match to a gene that has a sure one.

        The source lists the two records apart, so a weak likeness must not merge them.
        """
        matches = [self.match(record) for record in records]
        surely_matched = set()
        weak_matches = []
        for index, (record, match) in enumerate(zip(records, matches, strict=True)):
            if not match or match.is_ambiguous:
                continue
            if self._is_sure(record, match):
                surely_matched.add(match.gene)
            else:
                weak_matches.append((index, match.gene))
        for index, gene in weak_matches:
            if gene in surely_matched:
                matches[index] = None
        return matches

    def _is_sure(self, record: Record, match: GeneMatch) -> bool:
        """Tell whether a match rests on neither a synonym nor, where it matters, another case."""
        if match.kind == Kind.SYNONYM and record.symbol:
            return False
        if not self.case_matters or match.kind == Kind.IDENTIFIER:
            return True
        spellings = {bare(record.id), plain(record.id), record.symbol}
        return not spellings.isdisjoint(self.genes[match.gene].names)

    def add_aliases(self, aliases: Aliases) -> None:
        """Join the files' names to genes, in rounds, as any may supply the link another needs."""
        providers = [list(records.values()) for records in aliases.records.values()]
        taken: list[set[int]] = [set() for _ in providers]
        rows = aliases.rows
        while True:
            waiting = len(rows) + sum(map(len, providers))
            providers = list(map(self._join_records, providers, taken))
            rows = self._join_rows(rows)
            if len(rows) + sum(map(len, providers)) == waiting:
                break
        # The rest name unannotated genes, whose spellings in a network must still merge.
        for records in providers:
            for record in records:
                self.add_gene(record)
        for row in rows:
            names = [name for cell in row.ids for name in cell]
            if not names:
                continue
            unjoined = self._join_rows([row])  # an earlier row may just have added its gene
            if unjoined:
                self.add_gene(Record(names[0], cross_references=names[1:], synonyms=row.synonyms))

    def _join_records(self, records: list[Record], taken: set[int]) -> list[Record]:
        """Join records to genes not `taken` by the provider's earlier ones; return the rest."""
        unmatched = []
        joined = set()
        for record, match in zip(records, self.match_all(records), strict=True):
            if match and not match.is_ambiguous and match.gene not in taken:
                self.absorb(match.gene, record)
                joined.add(match.gene)
            else:
                unmatched.append(record)
        taken |= joined
        return unmatched

    def _join_rows(self, rows: list[AliasRow]) -> list[AliasRow]:
        """Join rows to their genes, and return those that hold no known id."""
        unmatched = []
        # All rows are matched first, so that no row's new names change what another is about.
        owners_by_row = [self._owners(row) for row in rows]
        for row, owners in zip(rows, owners_by_row, strict=True):
            if owners is None:
                unmatched.append(row)
                continue
            new_names = [name for cell in row.ids for name in cell if name not in owners]
            for gene in owners.values():
                for name in dict.fromkeys([*new_names, *map(plain, new_names)]):
                    self.add_name(gene, name, Kind.ALIAS)
                for name in row.synonyms:
                    self.add_name(gene, name, Kind.SYNONYM)
        return unmatched

    def _owners(self, row: AliasRow) -> dict[str, int] | None:
        """Return the genes, by name, of the row's surest cell; None if no name is known."""
        is_known = False
        owners: defaultdict[tuple[Kind, int], dict[str, int]] = defaultdict(dict)
        for column, cell in enumerate(row.ids):
            for name in cell:
                if match := self.match(Record(name)):
                    is_known = True
                    if not match.is_ambiguous:
                        owners[match.kind, column][name] = match.gene
        if not is_known:
            return None
        return owners[min(owners)] if owners else {}


def preferred_spelling(spellings: list[str], gene: Gene) -> str:
    """Choose a gene's id among its spellings: an ORF name, an accession, an id, or the first."""
    if gene.has_fixed_id:
        return gene.id
    if len(set(spellings)) > 1:
        capitalised = [bare(spelling).upper() for spelling in spellings]
        for pattern in (YEAST_ORF, UNIPROT):
            official = [name for name in capitalised if pattern.fullmatch(name)]
            if official:
                return min(official, key=lambda name: gene.names.get(name, Kind.SYNONYM))
    identifiers = (name for name in spellings if gene.names.get(name) == Kind.IDENTIFIER)
    return next(identifiers, spellings[0])
