#pragma once

#include <vector>

#include "core/forecast.h"  // One half of an include cycle.
#include "weather/reading.h"

namespace weather {
enum class Forecast;

struct History {
    void add(Reading reading);
    Forecast forecast() const;
    std::vector<Reading> readings;
};
}
