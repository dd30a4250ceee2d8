#include "server/core/sensor_feed.h"

#include "server/core/mode.h"
#include "server/world/sensors.h"

/* A reading searches the whole bubble, so a crowd adds a period for each so many objects. */
enum { PERIOD_TICKS = TICKS_PER_SECOND / 5, OBJECTS_PER_PERIOD = 32 };

void sensor_feed_update(Player *player)
{
    SensorFeed *feed = &player->sensor_feed;
    Tick now = player->game->tick;
    if (now < feed->due || !player_has_extension(player, EXTENSION_SENSORS))
        return;
    int periods = 1 + player->viewpoint.scene->slot_count / OBJECTS_PER_PERIOD;
    feed->due = now + (Tick)periods * PERIOD_TICKS;
    Sensors sensors = player->viewpoint.own ? sensors_read(player->pilot) : (Sensors){0};
    if (sensors_equal(&sensors, &feed->sent))
        return;
    feed->sent = sensors;
    player_send_now(player, &(Message){MSG_SENSORS, .sensors = sensors});
}
