#include "app/options.h"
#include "ui/display.h"
#include "weather/weather.h"

int main(int argc, char** argv) {
    weather::Station station;
    for (auto left = weather::sample_count(argc, argv); left > 0; --left) station.sample();
    weather::show(station);
}
