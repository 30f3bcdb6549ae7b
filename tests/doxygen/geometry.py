"""A project with every kind of class, call and group, and the two ways to document them."""

PROJECT = {
    "geo/shapes.h": """/** @file */
/** @defgroup draw Drawing */
/** @defgroup fill Filling
 * @ingroup draw */
namespace geo {
/** @ingroup draw */
class Shape : public std::exception {};
struct Point { Point *next; };
template <class T> class Wrap : public T {};
class Round : public Shape {};
class Filled : public Shape {};
class Disc : public Round, private Filled, public Wrap<Point>
{
public:
  struct Edge {};
  Point centre, focus;
  int area() const;
};
/** @ingroup fill */
int square(int side = 1);
}""",
    "geo/shapes.cpp": """/** @file
 * @ingroup draw */
#include "shapes.h"
static void put()
{
}
int geo::square(int length)
{
  put();
}
int geo::Disc::area() const
{
  return square(2);
}""",
    "app/main.cpp": """#include "../geo/shapes.h"
int odd(int n);
int even(int n)
{
  return odd(n);
}
int odd(int n)
{
  return even(n) + geo::square(n);
}
int main()
{
  geo::Disc disc;
  return disc.area() + even(1);
}""",
}
LISTS = {"EXTRACT_ALL": "YES", "EXTRACT_STATIC": "YES", "SOURCE_BROWSER": "YES", "REFERENCES_RELATION": "YES"}
GRAPHS = {
    "EXTRACT_ALL": "YES",
    "EXTRACT_STATIC": "YES",
    "HAVE_DOT": "YES",
    "CALL_GRAPH": "YES",
    "DOT_IMAGE_FORMAT": "svg",
}


def ends(edges):
    return {edge[:2] for edge in edges}
