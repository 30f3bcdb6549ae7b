"""The settings under which each Doxygen documents the tricky project. Options are combined, to keep the run short."""

from dataclasses import dataclass
from pathlib import Path

from tests.doxygen import tricky
from tests.doxygen.builds import Doxygen, write_project
from tests.doxygen.truth import Truth, read_truth

UNDOCUMENTED = {"EXTRACT_ALL": "NO"}
SVG = {"DOT_IMAGE_FORMAT": "svg"}
TAG_FILE = {"TAGFILES": "../vendor.tag=https://vendor.example/docs"}
CUSTOM_HEADER = {"HTML_HEADER": "../header.html"}
ABSOLUTE_PATHS = {"STRIP_FROM_PATH": "/elsewhere"}
NO_GRAPHS = {"HAVE_DOT": "NO"}
CALL_GRAPHS = {"CALL_GRAPH": "YES", "CALLER_GRAPH": "YES"}

SETTINGS = {
    "plain": TAG_FILE | CALL_GRAPHS,
    "undocumented-caseless-subdirs": UNDOCUMENTED
    | {"CASE_SENSE_NAMES": "NO", "CREATE_SUBDIRS": "YES", "GENERATE_TREEVIEW": "YES", "DISABLE_INDEX": "YES"},
    "undocumented-absolute-xhtml-svg": UNDOCUMENTED
    | ABSOLUTE_PATHS
    | SVG
    | TAG_FILE
    | {"HTML_FILE_EXTENSION": ".xhtml"},
    "short-names-german-interactive-svg": SVG
    | CALL_GRAPHS
    | {"SHORT_NAMES": "YES", "CREATE_SUBDIRS": "YES", "INTERACTIVE_SVG": "YES", "OUTPUT_LANGUAGE": "German"},
    "bare-names-unicode-japanese": SVG
    | {"FULL_PATH_NAMES": "NO", "ALLOW_UNICODE_NAMES": "YES", "OUTPUT_LANGUAGE": "Japanese"},
    "cut-graphs-custom-header": CUSTOM_HEADER
    | {"DOT_GRAPH_MAX_NODES": "5", "MAX_DOT_GRAPH_DEPTH": "2", "DIR_GRAPH_MAX_DEPTH": "3", "SOURCE_BROWSER": "YES"},
    "unlinked-files-shown": UNDOCUMENTED | SVG | {"HIDE_UNDOC_RELATIONS": "NO", "VERBATIM_HEADERS": "NO"},
    "no-include-lines": SVG | {"SHOW_INCLUDE_FILES": "NO", "GENERATE_TREEVIEW": "NO"},
    "no-graphs-absolute-french": NO_GRAPHS | ABSOLUTE_PATHS | TAG_FILE | {"OUTPUT_LANGUAGE": "French"},
    "no-graphs-custom-header": NO_GRAPHS | CUSTOM_HEADER | {"SHORT_NAMES": "YES"},
}


@dataclass(frozen=True, slots=True)
class Build:
    doxygen: Doxygen
    settings: dict[str, str]
    sources: Path
    html: Path
    truth: Truth

    def has(self, settings):
        return settings.items() <= self.settings.items()


def build_tricky(doxygen, settings, home):
    sources = write_project(home / "my sources", tricky.FILES)
    write_project(home, {"header.html": tricky.HEADER})
    if "TAGFILES" in settings:
        vendor = write_project(home / "vendor", tricky.VENDOR)
        doxygen.run(vendor, home / "vendor docs", GENERATE_TAGFILE="../vendor.tag", HAVE_DOT="NO")
    output = doxygen.run(sources, home / "docs", **settings)
    return Build(doxygen, settings, sources, output / "html", read_truth(sources, output))
