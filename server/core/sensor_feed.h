/* Sends a pilot their sensors' readings when these change. */
#pragma once

#include "common/rules/flight/sensors.h"

typedef struct Player Player;

/* All zeros stands for a client that has been sent nothing. */
typedef struct {
    Sensors sent;
    Tick due;
} SensorFeed;

/* Call it with each snapshot. */
void sensor_feed_update(Player *player);
