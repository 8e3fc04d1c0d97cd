"""Every measure straight from its definition, in sets and loops, with none of our other code."""

from functools import cache
from math import inf, log, log10, sqrt
from statistics import mean


class Reference:
    """`parents[term]` maps each parent to whether the link is part_of. Term 0 is the root."""

    def __init__(self, parents, direct):
        self.parents = parents
        self.paths = cache(self._paths)
        self.closure = {p: {x for t in terms for x in self.above(t)} for p, terms in direct.items()}
        self.terms = {
            p: [t for t in set(terms) if not any(t in self.above(u) for u in set(terms) - {t})]
            for p, terms in direct.items()
        }
        self.used = set().union(*self.closure.values())
        self.total = sum(map(bool, self.closure.values()))
        self.ic = {
            t: log(self.total / sum(t in c for c in self.closure.values())) for t in self.used
        }

    def _paths(self, term, ancestor):
        if term == ancestor:
            return [[]]
        links = self.parents[term].items()
        return [[part, *rest] for parent, part in links for rest in self.paths(parent, ancestor)]

    def above(self, term):
        return {other for other in self.parents if self.paths(term, other)}

    def edges(self, term, ancestor):
        return min(map(len, self.paths(term, ancestor)))

    def wang_value(self, term, ancestor):
        return max(0.6 ** sum(p) * 0.8 ** (len(p) - sum(p)) for p in self.paths(term, ancestor))

    def wu_palmer(self, a, b, pick):
        def value(c):
            depth = pick(map(len, self.paths(c, 0)))
            return 2 * depth / (2 * depth + self.edges(a, c) + self.edges(b, c))

        return max(map(value, self.above(a) & self.above(b)))

    def grasm(self, a, b, common):
        def count(start, end):
            return len(self.paths(start, end))

        kept = []
        for x in sorted(common, key=lambda t: (-self.ic[t], -t)):
            if all(any(count(s, x) > count(s, y) * count(y, x) for s in (a, b)) for y in kept):
                kept.append(x)
        return mean(self.ic[x] for x in kept)

    def dishin(self, a, b, common):
        groups = {}
        for x in common:
            groups.setdefault(abs(len(self.paths(a, x)) - len(self.paths(b, x))), []).append(
                self.ic[x]
            )
        return mean(map(max, groups.values()))

    def tcss(self, a, b, cutoff):
        below = {term: {t for t in self.used if term in self.above(t)} for term in self.used}
        topological = {term: log10(len(self.used) / len(below[term])) for term in self.used}
        heads = {
            term
            for term in self.used
            if topological[term] <= cutoff
            and not any(topological[term] < 1.2 * topological[p] for p in self.parents[term])
        }
        subgraphs = {
            head: below[head].difference(*(below[low] for low in heads & below[head] - {head}))
            for head in heads
        }

        def best_ancestor(graph, x, y):
            common = self.above(x) & self.above(y) & graph
            return max(self.ic[t] for t in common) / (max(self.ic[t] for t in graph) or inf)

        return max(
            best_ancestor(subgraphs[g], a, b) if g == h else best_ancestor(heads, g, h)
            for g in heads
            if a in subgraphs[g]
            for h in heads
            if b in subgraphs[h]
        )

    def term_score(self, name, a, b, cutoff):
        common = self.above(a) & self.above(b)
        shared = max(self.ic[c] for c in common)
        both = self.ic[a] + self.ic[b]
        length = min(self.edges(a, c) + self.edges(b, c) for c in common)
        lin = 2 * shared / both if both else 0
        deepest = max(self.edges(term, 0) for term in self.parents)
        return {
            "icnd": lambda: shared / (both - 2 * shared + 1),
            "icnp": lambda: shared / (length + 1),
            "resnik": lambda: shared,
            "lin": lambda: lin,
            "jiang": lambda: 1 / (both - 2 * shared + 1),
            "rel": lambda: lin * (1 - 2.718281828459045**-shared),
            "grasm": lambda: self.grasm(a, b, common),
            "dishin": lambda: self.dishin(a, b, common),
            "path": lambda: 1 / (length + 1),
            "path-norm": lambda: max(0, -log((length + 1) / (2 * deepest + 1))),
            "depth": lambda: max(self.edges(c, 0) for c in common),
            "wu-palmer": lambda: self.wu_palmer(a, b, min),
            "tcss": lambda: self.tcss(a, b, cutoff),
            "wang": lambda: (
                sum(self.wang_value(t, c) for t in (a, b) for c in common)
                / sum(self.wang_value(t, c) for t in (a, b) for c in self.above(t))
            ),
        }[name]()

    def dot(self, p, q):
        pairs = ((a, b) for a in self.terms[p] for b in self.terms[q])
        return sum(self.ic[a] * self.ic[b] * self.wu_palmer(a, b, max) for a, b in pairs)

    def score(self, name, p, q, combine, cutoff=3.5):
        if not (self.terms[p] and self.terms[q]):
            return float("nan")
        both = self.closure[p] & self.closure[q]
        either = self.closure[p] | self.closure[q]
        if name in ("overlap", "ui"):
            return len(both) / (len(either) if name == "ui" else 1)
        if name == "gic":
            return sum(self.ic[t] for t in both) / (sum(self.ic[t] for t in either) or inf)
        if name == "intelligo":
            return min(1, self.dot(p, q) / (sqrt(self.dot(p, p) * self.dot(q, q)) or inf))
        table = [
            [self.term_score(name, a, b, cutoff) for b in self.terms[q]] for a in self.terms[p]
        ]
        if combine == "bma":
            return mean([*map(max, table), *map(max, zip(*table, strict=True))])
        return {"max": max, "avg": mean}[combine]([cell for row in table for cell in row])
