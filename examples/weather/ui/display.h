#pragma once

#include "weather/station.h"

namespace weather {
void show(const Station& station);
}
