/* Works out what a pilot's sensors may tell them. */
#pragma once

#include "common/rules/flight/sensors.h"
#include "server/world/bubble.h"

/* All zeros unless the pilot is flying. */
Sensors sensors_read(const Pilot *pilot);
