/* The sensors extension. Numbers 8 to 12. */
#pragma once

#include "common/rules/flight/sensors.h"

#define SENSOR_MESSAGES(X) X(8, SENSORS, sensors, Sensors)
