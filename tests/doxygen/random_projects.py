"""Seeded random projects, with cycles, namesakes, undocumented files and external headers."""

from tests.doxygen.tricky import source

_DIRECTORY_NAMES = ["app", "core", "Net", "util", "detail", "io", "x_y"]
_EXTERNAL = ["<vector>", "<map>", "<sys/types.h>", "<cstdio>"]


def random_project(random):
    directories = [""] if random.random() < 0.3 else []
    for _ in range(random.randint(2, 8)):
        parent = random.choice(["", *directories])
        directories.append(f"{parent}{random.choice(_DIRECTORY_NAMES)}/")
    count = random.randint(5, 22)
    paths = list({f"{random.choice(directories)}f{random.randrange(count * 3)}.h": None for _ in range(count)})
    undocumented, backwards = random.choice([0, 0, 0.15, 0.4]), random.choice([0, 0.05, 0.3])
    most = random.choice([2, 3, 6])
    files = {}
    for place, path in enumerate(paths):
        choices = [*paths[place + 1 :], *(each for each in paths[: place + 1] if random.random() < backwards)]
        includes = random.sample(choices, min(len(choices), random.randint(0, most)))
        # A path from the including file's directory names one file, whatever namesakes there are.
        includes = ["../" * path.count("/") + each for each in includes]
        includes += random.sample(_EXTERNAL, random.choice([0, 0, 1, 2]))
        random.shuffle(includes)
        files[path] = source(*includes, documented=random.random() >= undocumented)
    return files


def random_settings(random):
    choices = {
        "DOT_GRAPH_MAX_NODES": ["50", "50", "4", "7"],
        "MAX_DOT_GRAPH_DEPTH": ["0", "0", "0", "1", "2"],
        "DIR_GRAPH_MAX_DEPTH": ["1", "1", "2", "5"],
        "DOT_IMAGE_FORMAT": ["png", "svg"],
        "HIDE_UNDOC_RELATIONS": ["YES", "YES", "YES", "NO"],
        "VERBATIM_HEADERS": ["YES", "YES", "YES", "NO"],
        "CASE_SENSE_NAMES": ["YES", "NO"],
        "SHORT_NAMES": ["NO", "NO", "NO", "YES"],
        "SHOW_INCLUDE_FILES": ["YES", "YES", "YES", "NO"],
        "STRIP_FROM_PATH": ["", "", "/elsewhere"],
    }
    return {"EXTRACT_ALL": "NO"} | {name: random.choice(values) for name, values in choices.items()}


def edited(files, random):
    """The project some commits later: a few files are gone or have moved, and a few includes have changed."""
    kept = [path for path in files if random.random() < 0.85]
    result = {}
    for path in kept:
        if random.random() < 0.1:
            result[f"moved/{path.rpartition('/')[2]}"] = source(random.choice(_EXTERNAL))
        elif random.random() < 0.3:
            targets = random.sample(kept, min(len(kept), random.randint(0, 2)))
            result[path] = source(*("../" * path.count("/") + each for each in targets))
        else:
            result[path] = files[path]
    return result
