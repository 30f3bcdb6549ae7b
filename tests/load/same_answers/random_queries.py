"""Read queries put together at random, for `graphs.SMALL`. Each has one right answer."""

import random

_TYPES = [":INCLUDES", ":INCLUDES", ":INCLUDES", ":INCLUDES|MAY_INCLUDE", ":CONTAINS", ":DEPENDS_ON", ""]
_LENGTHS = ["", "", "", "*1..2", "*0..1", "*2", "*..4", "*", "*0.."]
_LABELS = ["", "", ":File", ":File", ":Directory", ":File {external: false}", ":File {kind: 'source'}"]
_NAMES = ["'a.h'", "'b.h'", "'vector'", "'core'", "'main.cpp'", "'none'"]


def random_query(seed):
    return _Writer(random.Random(seed)).query()


class _Writer:
    def __init__(self, chance):
        self.chance, self.pick, self.count = chance, chance.choice, 0

    def fresh(self):
        self.count += 1
        return f"v{self.count}"

    def query(self):
        nodes, values = [], []
        clauses = [self.match(nodes, values)]
        for _ in range(self.pick([0, 1, 1, 2])):
            clauses.append(self.pick([self.match, self.optional, self.projection, self.call])(nodes, values))
        return " ".join([*clauses, self.result(nodes, values)])

    def node(self, known, declared, reuse):
        if known and self.chance.random() < reuse:
            return f"({self.pick(known)})"
        name = ""
        if declared is not None and (not declared or self.chance.random() < 0.8):
            declared.append(name := self.fresh())
        named = self.chance.random() < 0.25
        return f"({name}{f':File {{name: {self.pick(_NAMES)}}}' if named else self.pick(_LABELS)})"

    def hop(self, lengths):
        kind, length = self.pick(_TYPES), self.pick(lengths)
        arrows = ["-[{}]->", "-[{}]->", "<-[{}]-"] + ["-[{}]-"] * (length in ("", "*0..1", "*1..2"))
        return self.pick(arrows).format((kind or (":INCLUDES" if length else "")) + length)

    def pattern(self, known, declared):
        parts = [self.node(known, declared, 0.9), self.hop(_LENGTHS), self.node(known, declared, 0.2)]
        if self.chance.random() < 0.3:
            parts += [self.hop(["", "", "*1..2"]), self.node([*known, *(declared or ())], declared, 0.15)]
        return "".join(parts)

    def match(self, nodes, values, depth=0):
        declared = []
        pattern = self.pattern(nodes, declared)
        nodes += declared
        return f"MATCH {pattern}{self.where(nodes, values, depth)}"

    def optional(self, nodes, values):
        return f"OPTIONAL {self.match(nodes, values)}"

    def where(self, nodes, values, depth=0):
        return f" WHERE {self.condition(nodes, values, depth)}" if self.chance.random() < 0.5 else ""

    def condition(self, nodes, values, depth):
        one, other = self.pick(nodes), self.pick(nodes)
        simple = [
            f"{one}.external",
            f"{one}.fan_in > {self.pick([0, 1, 2])}",
            f"{one}.fan_in <= {other}.fan_out",
            f"{one}.cycle IS NULL",
            f"{one}.cycle = {other}.cycle",
            f"{one}.name IN [{self.pick(_NAMES)}, {self.pick(_NAMES)}]",
            f"{one}.name = {self.pick(_NAMES)}",
            f"{one}.path STARTS WITH 'core'",
            f"{one}.name > 'b'",
            f"{one} <> {other}",
            f"{one} IS NOT NULL",
            f"{one}:File",
            *(f"{value} > 1" for value in values),
        ]
        kind = self.chance.randrange(9) if depth < 2 else 0
        if kind < 3:
            return self.pick(simple)
        if kind < 5:
            left, right = (self.condition(nodes, values, depth + 1) for _ in range(2))
            return self.pick(["{} AND {}", "{} AND {}", "{} OR {}", "({}) XOR ({})"]).format(left, right)
        if kind == 5:
            return f"NOT ({self.condition(nodes, values, depth + 1)})"
        if kind == 6:
            return f"{self.pick(['', 'NOT '])}{self.pattern(nodes, None)}"
        if kind == 7:
            return f"{self.pick(['', 'NOT '])}EXISTS {{ {self.match([*nodes], values, depth + 1)} }}"
        return f"{self.number(nodes, values, depth + 1)} > 1"

    def number(self, nodes, values, depth=1):
        kind, one = self.chance.randrange(6), self.pick(nodes)
        if kind == 0:
            return f"COUNT {{ {self.match([*nodes], values, depth)} }}"
        if kind == 1:
            return f"size([{self.pattern(nodes, [])} | 1])"
        return self.pick([f"{one}.fan_in", f"size({one}.name)", f"coalesce({one}.fan_out, 0)", *values])

    def aggregate(self, nodes, values):
        one = self.pick(nodes)
        return self.pick(
            [
                "count(*)",
                f"count({one})",
                f"count(DISTINCT {one})",
                f"count(DISTINCT {one}.kind)",
                f"size(collect(DISTINCT {one}.name))",
                f"max({one}.fan_in)",
                f"sum({self.number(nodes, values)})",
                f"count(*) - count({one})",
            ]
        )

    def projection(self, nodes, values):
        kept = self.chance.sample(nodes, self.chance.randint(1, min(2, len(nodes))))
        kind, name = self.chance.randrange(4), self.fresh()
        added = [f"{(self.aggregate if kind == 0 else self.number)(nodes, values)} AS {name}"] if kind < 2 else []
        nodes[:], values[:] = kept, [name] * len(added)
        text = f"WITH {'DISTINCT ' * (kind == 2)}{', '.join([*kept, *added])}"
        if self.chance.random() < 0.3:
            order = ", ".join([*(f"{each}.id{self.pick(['', ' DESC'])}" for each in kept), *values])
            text += f" ORDER BY {order} {self.pick(['LIMIT 5', 'SKIP 2', 'SKIP 1 LIMIT 9'])}"
        return text + self.where(nodes, values)

    def call(self, nodes, values):
        inner, name = [*nodes], self.fresh()
        head = self.pick(["CALL ({}) {{", "OPTIONAL CALL ({}) {{", "CALL {{ WITH {}"]).format(", ".join(nodes))
        match = self.match(inner, [])
        if self.chance.random() < 0.5:
            values.append(name)
            return f"{head} {match} RETURN {self.aggregate(inner, [])} AS {name} }}"
        nodes.append(name)
        return f"{head} {match} RETURN {self.pick(['', 'DISTINCT '])}{inner[-1]} AS {name} }}"

    def result(self, nodes, values):
        keys = [
            f"{each}{self.pick(['.id', '.id', '.kind', ''])}" for each in self.chance.sample(nodes, min(2, len(nodes)))
        ]
        kind = self.chance.randrange(5)
        if kind < 2:
            return f"RETURN {'DISTINCT ' * kind}{', '.join([*keys, *values])}"
        if kind == 2:
            return f"RETURN {keys[0]}, {self.number(nodes, values)} AS n"
        return f"RETURN {f'{keys[0]}, ' * (kind == 3)}{self.aggregate(nodes, values)} AS n"
