"""Which file a spelling means. Each case gives the tree's other files with what they include, and then one #include."""

import pytest

from doxymap.transform.files.search_path import SearchPath, Use


def use(source, written, linked=()):
    return Use(source, written[1:-1], written.startswith('"'), linked)


def meaning(files, source, written, linked=()):
    """A file's path, a list of those that it may be, or None for an external header."""
    uses = [use(path, each) for path, lines in files.items() for each in lines.split()]
    asked = use(source, written, linked)
    found = SearchPath({path: path for path in (*files, source)}, {}, [*uses, asked]).resolve(asked)
    return list(found.keys) if not found.sure and found.keys else next(iter(found.keys), None)


TWINS = {"a/inc/cfg.h": "", "b/inc/cfg.h": "", "b/inc/only.h": ""}
LIBC = {"include/string.h": "", "include/os/task.h": ""}
STRIPPED = {"a.h": "<foo/b.h> <foo/c.h>", "b.h": "", "c.h": "", "types.h": ""}
CASES = {
    "beside-first": (TWINS | {"m.c": "<only.h>"}, "a/inc/x.h", '"cfg.h"', "a/inc/cfg.h"),
    "brackets-do-not-look-beside": (TWINS | {"m.c": "<only.h>"}, "a/inc/x.h", "<cfg.h>", "b/inc/cfg.h"),
    "no-root-known": (TWINS, "m.c", '"cfg.h"', ["a/inc/cfg.h", "b/inc/cfg.h"]),
    "beside-teaches-no-root": (TWINS | {"b/inc/x.h": '"only.h"'}, "m.c", '"cfg.h"', ["a/inc/cfg.h", "b/inc/cfg.h"]),
    "two-roots": (
        TWINS | {"a/inc/own.h": "", "n.c": "<own.h> <only.h>"},
        "m.c",
        "<cfg.h>",
        ["a/inc/cfg.h", "b/inc/cfg.h"],
    ),
    "unique-ending": (TWINS, "m.c", "<inc/only.h>", "b/inc/only.h"),
    "whole-parts-only": ({"mysys/time2.h": ""}, "m.c", "<sys/time2.h>", None),
    "up-from-a-root": (TWINS | {"n.c": "<only.h>", "b/up.h": ""}, "m.c", '"../up.h"', "b/up.h"),
    "up-to-nothing": ({"x/config.h": ""}, "y/z/m.c", '"../config.h"', None),
    "standard-name": (LIBC, "kernel/k.c", "<string.h>", None),
    "standard-name-under-a-root": (LIBC | {"n.c": "<os/task.h>"}, "kernel/k.c", "<string.h>", "include/string.h"),
    "standard-names-teach-no-root": (LIBC | {"n.c": '"string.h"'}, "kernel/k.c", "<string.h>", None),
    "wrapper": (LIBC | {"n.c": "<os/task.h>"}, "include/time.h", "<time.h>", None),
    "never-itself": ({}, "compat/zlib.h", "<zlib.h>", None),
    "case-under-a-root": (TWINS | {"n.c": "<only.h>"}, "m.c", "<ONLY.h>", "b/inc/only.h"),
    "case-elsewhere": ({"Poco/Data/MySQL/MySQL.h": ""}, "m.c", "<mysql/mysql.h>", None),
    "case-of-a-standard-name": ({"inc/String.h": "", "n.c": "<String.h>"}, "m.c", "<string.h>", None),
    "exact-case-first": ({"x/Cfg.h": "", "y/cfg.h": ""}, "x/m.c", '"cfg.h"', "y/cfg.h"),
    "root-above-the-top": (STRIPPED, "m.c", "<foo/a.h>", "a.h"),
    "another-library": (STRIPPED, "m.c", "<boost/types.h>", None),
}


@pytest.mark.parametrize("case", CASES)
def test_a_spelling_is_resolved_as_a_compiler_would(case):
    files, source, written, expected = CASES[case]
    assert meaning(files, source, written) == expected


def test_doxygens_link_counts_only_where_the_spelling_fits_it():
    assert meaning(TWINS, "m.c", "<cfg.h>", linked=["a/inc/cfg.h"]) == "a/inc/cfg.h"
    assert meaning({"a.h": ""}, "m.c", "<foo/a.h>", linked=["a.h"]) == "a.h"
    assert meaning({"lib/x.h": ""}, "m.c", "<b/x.h>", linked=["lib/x.h"]) is None
    assert meaning({"Data/MySQL/MySQL.h": ""}, "m.c", "<mysql/mysql.h>", linked=["Data/MySQL/MySQL.h"]) is None
