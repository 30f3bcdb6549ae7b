"""Graphs that several of these tests share."""

from dataclasses import replace

from tests.graphs import graph_of

LAYERED = {
    "app/main.cpp": ["ui/window.h", "core/model.h", "<vector>"],
    "ui/window.cpp": ["ui/window.h"],
    "ui/window.h": ["ui/parts/button.h", "core/model.h"],
    "ui/parts/button.h": ["core/types.h"],
    "core/model.cpp": ["core/model.h", "ui/parts/button.h"],
    "core/model.h": ["core/types.h"],
    "core/types.h": ["<cstdint>"],
}

NAMES = [
    '"quoted".h',
    "<img src=x onerror=alert(1)>.h",
    "=SUM(1,2).h",
    "+plus.h",
    "-minus.h",
    "@at.h",
    "a&amp;b #35; %20.h",
    "back\\N\\.h",
    "`tick` **bold** __init__ $$x$$.h",
    " spaced, 'odd'; ] end ",
    "<!--<script>",
    "größe 模型.h",
]
DIRECTORY = '=<b>"dir"</script>'


def awkward_graph():
    """Every name is at the top and in a directory, and the tree's own texts are no kinder."""
    paths = [*NAMES, *(f"{DIRECTORY}/{name}" for name in NAMES)]
    graph = graph_of(
        {"src/main.cpp": [*paths, "<=external>", "?lost.h"], paths[-1]: ["src/back.h"]},
        also_reaches=[("?lost.h", NAMES[0], True)],
        project="</title><script>alert(1)</script>",
        version="-1",
    )
    return replace(graph, files=tuple(file._replace(page=f"{file.name}.html") for file in graph.files))
