#include "sensors/barometer.h"

#include "sensors/bus.h"
#include "sensors/config.h"
#include "ui/alert.h"  // The layer violation: a sensor must not know the user interface.

namespace weather {
Hectopascal read_pressure() {
    const auto pressure = read_bus(mean_pressure, 12);
    if (pressure < storm_pressure) alert("A storm is coming.");
    return pressure;
}
}
