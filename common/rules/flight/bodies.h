/* What being near a planet or a sun does to a ship. Distances are from the body's centre. */
#pragma once

enum {
    CABIN_TEMPERATURE_REST = 30,
    CABIN_TEMPERATURE_SCOOPING = 224,
};

/* The altitude gauge, 0 to 255. At 0 the ship has crashed. */
int body_altitude(double planet_distance);

/* The cabin temperature. Above 255 the ship burns. */
int body_cabin_temperature(double sun_distance);
