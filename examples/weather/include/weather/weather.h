#pragma once

#include "weather/reading.h"
#include "weather/station.h"
#include "weather/units.h"
