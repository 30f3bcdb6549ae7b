#pragma once

#include "weather/units.h"

namespace weather {
constexpr Celsius mean_temperature = 14;
constexpr Hectopascal mean_pressure = 1013;
constexpr Hectopascal storm_pressure = 980;
}
