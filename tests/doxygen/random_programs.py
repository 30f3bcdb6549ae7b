"""Seeded C++ programs whose calls, bases and members are known."""

import random
from typing import NamedTuple


class Program(NamedTuple):
    files: dict[str, str]
    kinds: dict[str, str]
    bases: dict[tuple[str, str], str]
    """The access, by class and base."""
    members: dict[tuple[str, str], tuple[str, ...]]
    calls: set[tuple[str, str]]


def random_program(seed, *, recursive):
    chance = random.Random(seed)
    classes = [f"{chance.choice(['', 'ns::'])}Type{number}" for number in range(8)]
    program = Program({}, {name: chance.choice(["class", "struct"]) for name in classes}, {}, {}, set())
    functions = [f"{chance.choice(['', 'ns::'])}work{number}" for number in range(12)]
    header = ["#pragma once", *(scoped(name, f"{program.kinds[name]} {{}};") for name in classes)]
    header += [scoped(name, "int {}(int count);") for name in functions]
    bodies = {}
    for number, name in enumerate(classes):
        bases = {base: chance.choice(["public", "protected", "private"]) for base in some(chance, classes[:number], 2)}
        program.bases.update({(name, base): access for base, access in bases.items()})
        lines = [f"  int act{number}();"]
        for place, kind in enumerate(chance.choices(classes, k=chance.randint(0, 3))):
            program.members[name, kind] = (*program.members.get((name, kind), ()), f"part{number}_{place}")
            lines.append(f"  {kind} *part{number}_{place};")
        listed = ", ".join(f"{access} {base}" for base, access in bases.items())
        text = "\n".join([f"{program.kinds[name]} {{}}{' : ' * bool(listed)}{listed}", "{{", "public:", *lines, "}};"])
        header.append(scoped(name, text))
        bodies[f"{name}::act{number}"] = ("()", some(chance, functions, 2))
    for number, name in enumerate(functions):
        others = functions if recursive else functions[:number] + functions[number + 1 :]
        bodies[name] = ("(int count)", some(chance, others if chance.random() < 0.3 else functions[:number], 3))

    sources = {f"{folder}/code.cpp": ['#include "../api.h"'] for folder in ("core", "ui")}
    for name, (parameters, called) in bodies.items():
        program.calls.update((name, each) for each in called)
        lines = [f"int {name}{parameters}", "{", *(f"  {each}(1);" for each in called), "  return 0;", "}", ""]
        sources[chance.choice(sorted(sources))] += lines
    program.files.update({path: "\n".join(lines) for path, lines in {"api.h": header, **sources}.items()})
    return program


def some(chance, choices, most):
    return chance.sample(choices, min(len(choices), chance.randint(0, most)))


def scoped(name, template):
    namespace, _, own = name.rpartition("::")
    return f"namespace {namespace} {{\n{template.format(own)}\n}}" if namespace else template.format(own)
