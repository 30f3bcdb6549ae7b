#pragma once

#include "weather/units.h"

namespace weather {
Hectopascal read_pressure();
}
