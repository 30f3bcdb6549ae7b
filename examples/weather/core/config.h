#pragma once

#include <cstddef>

namespace weather {
constexpr std::size_t history_length = 24;
}
