#include "core/history.h"

#include "core/config.h"

namespace weather {
void History::add(Reading reading) {
    if (readings.size() == history_length) readings.erase(readings.begin());
    readings.push_back(reading);
}

Forecast History::forecast() const { return predict(*this); }
}
