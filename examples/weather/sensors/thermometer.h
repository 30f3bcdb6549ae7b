#pragma once

#include "weather/units.h"

namespace weather {
Celsius read_temperature();
}
