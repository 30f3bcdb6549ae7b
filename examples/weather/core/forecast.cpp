#include "core/forecast.h"

#include <cmath>

namespace weather {
Forecast predict(const History& history) {
    if (history.readings.empty()) return Forecast::steady;
    const auto change = history.readings.back().pressure - history.readings.front().pressure;
    if (std::abs(change) < 1) return Forecast::steady;
    return change > 0 ? Forecast::fair : Forecast::rain;
}
}
