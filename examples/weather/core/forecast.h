#pragma once

#include "core/history.h"  // The other half.

namespace weather {
struct History;

enum class Forecast { fair, steady, rain };
Forecast predict(const History& history);
}
