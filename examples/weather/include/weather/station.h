#pragma once

#include "core/history.h"  // A public header that leaks a private one.
#include "weather/reading.h"

namespace weather {
class Station {
public:
    Reading sample();
    const History& history() const { return history_; }

private:
    History history_;
};
}
