"""Which classes and calls are read from what a real Doxygen writes."""

import pytest

from tests.doxygen.builds import document, oldest_and_newest
from tests.doxygen.geometry import GRAPHS, LISTS, PROJECT, ends
from tests.sources.publishing import WebServer
from tests.tools import build_graph


def test_a_listing_tells_a_call_of_an_overload_from_the_name_in_a_definition():
    source = "void flush()\n{\n}\nvoid say(int n)\n{\n  flush();\n}\nvoid say(int a, int b)\n{\n  flush();\n}\n"
    source += "void say(int a, int b, int c)\n{\n  say(a);\n}"
    graph, _ = build_graph([str(document({"io.cpp": source}, **LISTS))])
    assert ends(graph.calls) == {
        ("say(int)", "flush()"),
        ("say(int, int)", "flush()"),
        ("say(int, int, int)", "say(int)"),
    }


AWKWARD = """struct Widget
{
  Widget();
  bool same(const Widget &other) const;
  Widget twin(const Widget &other) const;
};
Widget::Widget()
{
}
bool Widget::same(const Widget &other) const
{
  const Widget *held = &other;
}
Widget Widget::twin(const Widget &other) const
{
  return Widget();
}
struct A {};
struct B {};
template <class T> struct Traits : A {};
template <> struct Traits<int> : B {};
struct User : Traits<int> {};
template <class T> struct Handler { struct Inner {}; };
template <> struct Handler<B> : B {};
template <class A> struct Holder { A item; };
typedef struct Widget widget_t;
struct Frame
{
  widget_t *widget;
  Handler<int>::Inner inner;
};"""


@pytest.mark.parametrize("version", oldest_and_newest())
def test_types_that_doxygen_mistakes_give_no_false_edge(version):
    graph, _ = build_graph([str(document({"all.h": AWKWARD}, version, **LISTS))])
    assert ends(graph.calls) == {("Widget::twin(const Widget &) const", "Widget::Widget()")}
    assert {pair for pair in ends(graph.inherits) if pair[0] != "User"} == {
        ("Traits", "A"),
        ("Traits< int >", "B"),
        ("Handler< B >", "B"),
    }
    assert ends(graph.uses) - {("Frame", "Handler::Inner")} == {("Frame", "Widget")}


CALLERS_ONLY = [
    {"HAVE_DOT": "YES", "CALLER_GRAPH": "YES", "DOT_IMAGE_FORMAT": "svg"},
    {"REFERENCED_BY_RELATION": "YES"},
]


@pytest.mark.parametrize("settings", CALLERS_ONLY, ids=["graphs", "lists"])
def test_a_constructors_callers_are_checked_where_only_it_shows_them(settings):
    """Under 1.18, whose false loops have every listing read, this could not fail."""
    html = document({"all.h": AWKWARD}, "1.13.2", EXTRACT_ALL="YES", SOURCE_BROWSER="YES", **settings)
    graph, _ = build_graph([str(html)])
    assert ends(graph.calls) == {("Widget::twin(const Widget &) const", "Widget::Widget()")}


def test_pages_that_an_earlier_run_left_prove_nothing():
    document(PROJECT, **GRAPHS)
    html = document({"geo/shapes.h": "#include <map>\nnamespace geo { class Shape {}; class Round {}; }"}, **GRAPHS)
    graph, _ = build_graph([str(html)])
    assert ([each.key for each in graph.classes], graph.inherits, graph.calls) == (["geo::Round", "geo::Shape"], (), ())
    assert graph.groups == ()


def test_a_hierarchy_of_undocumented_bases_alone_is_not_taken_for_stale():
    graph, audit = build_graph([str(document({"a.h": "class Button : public Widget {};"}, EXTRACT_ALL="YES"))])
    assert (ends(graph.inherits), audit.skipped) == ({("Button", "<Widget>")}, [])


@pytest.mark.parametrize("settings", [LISTS, GRAPHS | {"CREATE_SUBDIRS": "YES"}, GRAPHS | {"DOT_IMAGE_FORMAT": "png"}])
def test_a_site_gives_the_symbols_of_its_folder(settings):
    html = document(PROJECT, **settings)
    with WebServer(html) as site:
        published, _ = build_graph([site.url])
    local, _ = build_graph([str(html)])
    assert [kind.records(published) for kind in local.schema().listed] == [
        kind.records(local) for kind in local.schema().listed
    ]
