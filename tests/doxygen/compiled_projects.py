"""Seeded random projects that a compiler can preprocess, and what g++ says that each header includes."""

import os
import re
import subprocess
from typing import NamedTuple

_ROOTS = ["include", "src", "third_party/zed/include", "lib/core"]
_FOLDERS = ["", "", "acme/", "acme/detail/", "net/", "util/"]
_COMMON_NAMES = ["config.h", "types.h", "util.h", "time.h", "string.h", "Error.h"]
_SYSTEM = ["time.h", "string.h", "sys/types.h", "vector", "error.h"]
_CONDITIONS = ["#ifdef FAST", "#ifndef FAST", "#if defined(FAST) && FAST > 0", "#if !defined(FAST) // why"]
_GUARDS = [
    "{}",
    "#pragma once\n{}",
    "#ifndef {guard}\n#define {guard}\n{}#endif\n",
    "/** A licence.\n */\n#pragma once\n#if !defined({guard})\n#  define {guard} 1\n{}#endif // {guard}\n",
]
_DECOYS = ["// {}\n", "/*\n{}\n*/\n", "#if 0\n{}\n#endif\n", 'const char *s = R"(\n{}\n)";\n', "/// {}\nint i;\n"]


class Project(NamedTuple):
    files: dict[str, str]
    roots: list[str]


def random_project(random):
    roots = random.sample(_ROOTS, random.randint(1, 3))
    spelled = {}
    for number in range(random.randint(12, 24)):
        name = random.choice(_COMMON_NAMES) if random.random() < 0.35 else f"h{number}.h"
        root, folder = random.choice(roots), random.choice(_FOLDERS)
        # Only the order of the -I options tells apart two files with one spelling, and no tree shows that.
        if folder + name not in spelled.values() and (folder or name not in _SYSTEM):
            spelled[f"{root}/{folder}{name}"] = folder + name

    def directive(source):
        if random.random() < 0.2:
            return f"#include <{random.choice(_SYSTEM)}>"
        target = random.choice(list(spelled))
        relative = os.path.relpath(target, os.path.dirname(source))  # noqa: PTH120
        name = random.choice([f'"{relative}"', f'"{spelled[target]}"', f"<{spelled[target]}>"])
        return random.choice(["#include ", "#include", "  # include ", "/* why */ #include "]) + name

    def piece(source):
        luck, line = random.random(), directive(source)
        if luck < 0.15:
            return random.choice(_DECOYS).format(line.removeprefix("/* why */"))
        if luck < 0.35:
            return f"{random.choice(_CONDITIONS)}\n{line}\n#else\n{directive(source)}\n#endif\n"
        return f"{line}\n"

    files = {}
    for number, path in enumerate(spelled):
        body = "".join(piece(path) for _ in range(random.randint(1, 6))) + f"int v{number};\n"
        files[path] = random.choice(_GUARDS).format(body, guard=f"H{number}_H")
    return Project(files, roots)


def compiled_includes(project, folder, *options):
    """(includer, included) as g++ resolves them. Each header is read beside empty twins of all the others."""
    for path in (*project.files, *(f"system/{name}" for name in _SYSTEM)):
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text("")
    found = set()
    for source, text in project.files.items():
        probe = (folder / source).with_name("probe.cpp")
        probe.write_text(text)
        search = ["-nostdinc", *(f"-I{root}" for root in project.roots), "-isystem", "system"]
        done = subprocess.run(
            ["g++", "-E", "-H", "-w", *search, *options, probe], cwd=folder, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        for opened in re.findall(r"^\. (.*)", done.stderr, re.MULTILINE):
            path = os.path.relpath(folder / opened, folder)
            found.add((source, f"<{path.removeprefix('system/')}>" if path.startswith("system/") else path))
    return {pair for pair in found if pair[0] != pair[1]}
