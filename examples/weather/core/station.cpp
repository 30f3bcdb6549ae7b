#include "weather/station.h"

#include "sensors/barometer.h"
#include "sensors/thermometer.h"

namespace weather {
Reading Station::sample() {
    const Reading reading{read_temperature(), read_pressure()};
    history_.add(reading);
    return reading;
}
}
