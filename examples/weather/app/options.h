#pragma once

#include <string>

#include "core/config.h"

namespace weather {
inline std::size_t sample_count(int argc, char** argv) { return argc > 1 ? std::stoul(argv[1]) : history_length; }
}
