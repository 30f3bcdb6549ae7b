#pragma once

#include <string>

namespace weather {
void alert(const std::string& message);
}
