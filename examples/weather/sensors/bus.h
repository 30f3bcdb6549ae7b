#pragma once

#include <random>

namespace weather {
inline double read_bus(double mean, double spread) {
    static std::mt19937 noise;
    return std::normal_distribution<double>(mean, spread)(noise);
}
}
