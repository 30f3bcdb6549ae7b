#pragma once

namespace weather {
using Celsius = double;
using Hectopascal = double;
}
