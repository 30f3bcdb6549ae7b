"""Each short cut past lxml gives lxml's answers. That of listings is in test_listings.py."""

import pytest

from doxymap.extract.maps import image_map
from doxymap.extract.pages.document import parse, with_first_rows, without_areas, without_code, without_members
from doxymap.extract.pages.file_page import read_include_lines, read_pictures
from doxymap.extract.pages.frame import Frame
from doxymap.extract.pages.lists import read_relation
from tests.doxygen.builds import find_doxygen, oldest_and_newest
from tests.doxygen.matrix import SETTINGS, build_tricky


def facts(text, lifted=()):
    page = parse(text)
    frame = Frame(page)
    name = frame.name("", listing=False)
    return (
        read_include_lines(page),
        [(*each[:3], each.inline_map and image_map.read_map(each.inline_map)) for each in read_pictures(page, lifted)],
        frame.path(name, "Tricky", listing=False),
        frame.trail("x", name),
    )


@pytest.mark.parametrize("version", oldest_and_newest())
def test_trimmed_pages_and_patterned_maps_read_as_whole_ones_do(version, tmp_path):
    html = build_tricky(
        find_doxygen(version), SETTINGS["plain"] | {"CALL_GRAPH": "NO", "CALLER_GRAPH": "NO"}, tmp_path
    ).html

    for trim, pattern in ((without_members, "*_8h.html"), (without_code, "*_source.html")):
        pages = [file.read_text(encoding="utf-8") for file in html.glob(pattern)]
        assert any(len(trim(text)) < len(text) for text in pages)
        assert [facts(trim(text)) for text in pages] == list(map(facts, pages))

    pages = [file.read_text(encoding="utf-8") for file in html.glob("*_8h.html")]
    assert sum(len(without_areas(text)[1]) for text in pages) > 20
    assert [facts(*without_areas(text)) for text in pages] == list(map(facts, pages))

    pages = [file.read_text(encoding="utf-8") for file in html.glob("dir_0*_0*.html")]
    assert any(with_first_rows(text).count("</tr>") < text.count("</tr>") for text in pages)
    for text in pages:
        assert set(read_relation(parse(with_first_rows(text)), 1, 2)) <= set(read_relation(parse(text), 1, 2))

    maps = [file.read_text(encoding="utf-8") for file in html.glob("*__incl.map")]
    assert len(maps) > 20
    for text in maps:
        quick, parsed = image_map._as_graphviz_wrote_it(text), image_map._as_saved(text)
        assert (*quick[:2], *map(list, quick[2:5])) == (*parsed[:2], *map(list, parsed[2:5]))
