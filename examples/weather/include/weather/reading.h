#pragma once

#include "weather/units.h"

namespace weather {
struct Reading {
    Celsius temperature;
    Hectopascal pressure;
};
}
