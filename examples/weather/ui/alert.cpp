#include "ui/alert.h"

#include <iostream>

namespace weather {
void alert(const std::string& message) { std::cerr << message << '\n'; }
}
