"""A project made of the names and shapes that a reader of Doxygen's output can get wrong."""

# Doxygen hashes names from 128 characters. All of the first file's names pass that; of the second, only its graphs'.
LONG = "core/" + "long" * 32 + ".h"
NEARLY_LONG = "core/" + "near" * 30 + ".h"

CLASSES = """
/** \\defgroup shapes Shapes */
/** \\ingroup shapes \\brief A base. */
struct Base { /** Sizes. */ int size() { return 1; } };
/** \\brief A leaf. */
struct Leaf : Base { /** A part. */ Base part; };
/** Inner. */
inline int inner() { return 1; }
/** Outer. */
inline int outer() { return inner(); }
"""

# A page shows these as include lines, which they are not.
USAGE = """
Write <code>\\#include "alone.h"</code><br> or <code>\\#include <fake></code><br> as in
\\code
#include "core/alone.h"
\\endcode
"""


def source(*includes, brief="", details="", body="", documented=True):
    """An include is a path, which gets quotes, or `<name>`."""
    comment = f"/** \\file\n{brief and '@brief ' + brief}\n\n{details or 'Details.'}\n*/\n" if documented else ""
    lines = [f"#include {name}\n" if name.startswith("<") else f'#include "{name}"\n' for name in includes]
    return comment + "".join(lines) + body


FILES = {
    "top.h": source("core/Util.h", "<cstddef>"),
    "app/main.cpp": source(
        "top.h",
        "net/Util.h",
        "core/Util.h",
        "<vector>",
        "generated/absent.h",
        "net/Util.h",
        "<net/http/v2/frame.hpp>",
        "core/été.h",
        "hidden/outer.h",
        "<vendor/api.h>",
        body='#if 0\n#include "core/alone.h"\n#endif\n// #include "core/alone.h"\n',
        brief='Starts "it" & ends &lt;it&gt;.',
    ),
    "app/tool.cpp": source(LONG, "c++ (old)/a&b c.h", "core/X86.h", "core/Dense", "core/ring_a.h", details=USAGE),
    "core/Util.h": source("<string>", "<sys/time.h>", "detail/impl.h", body=CLASSES, brief="net/Util.h"),
    "core/Util.cpp": source("Util.h", "../net/Util.h", "time.h"),
    "core/time.h": source("<ctime>"),
    "core/alone.h": source(details=USAGE),
    "core/ring_a.h": source("ring_b.h", "ring_a.h"),
    "core/ring_b.h": source("net/ring_incl.h", "<vector>"),
    "core/X86.h": source("core/été.h"),
    "core/été.h": source("core/time.h"),
    "core/Dense": source("core/detail/impl.h"),
    "core/detail/impl.h": source(),
    LONG: source(NEARLY_LONG, "<map>"),
    NEARLY_LONG: source("core/time.h"),
    "net/Util.h": source("core/Util.h", "detail/impl.h", "<string>", body="/** \\dir net\n\\brief core\n*/\n"),
    "net/ring_incl.h": source("core/ring_a.h"),
    "net/detail/impl.h": source("core/detail/impl.h", "net/http/v2/frame.hpp"),
    "net/http/v2/frame.hpp": source("core/time.h", "<a_third_party_library/with/a/long/path.hpp>"),
    "c++ (old)/a&b c.h": source("net/Util.h", "hidden/inner.h"),
    "hidden/outer.h": source("hidden/inner.h", "core/time.h", "<cstdio>", documented=False),
    "hidden/inner.h": source("core/detail/impl.h", documented=False),
}

VENDOR = {
    "vendor/api.h": source("vendor/types.h"),
    "vendor/types.h": source(),
}
"""Another project, which the first knows through a tag file."""

HEADER = """<!DOCTYPE html>
<html><head><meta charset="utf-8"><title>Our manual</title></head>
<body><div id="top"><p>Start with <code>#include &lt;everything&gt;</code><br></p>
"""
"""A custom page header, without Doxygen's title and generator."""
