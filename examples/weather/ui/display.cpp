#include "ui/display.h"

#include <iostream>

#include "core/forecast.h"
#include "ui/alert.h"

namespace weather {
void show(const Station& station) {
    for (const auto& reading : station.history().readings)
        std::cout << reading.temperature << " C, " << reading.pressure << " hPa\n";
    if (station.history().forecast() == Forecast::rain) alert("Take an umbrella.");
}
}
