#pragma once

// Nothing includes this header any more.

#include <cstdint>

#include "weather/units.h"

namespace weather {
inline Celsius from_tenths(std::int16_t tenths) { return tenths / 10.0; }
}
