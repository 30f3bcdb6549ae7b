#include "sensors/thermometer.h"

#include "sensors/bus.h"
#include "sensors/config.h"

namespace weather {
Celsius read_temperature() { return read_bus(mean_temperature, 3); }
}
