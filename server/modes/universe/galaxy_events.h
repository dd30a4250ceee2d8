/* Starts and ends galaxy events. Every commander in play is kept within three jumps of one peaceful
 * event and one fight. These are only requests to the store, which ignores any that another process
 * has already made. */
#pragma once

#include "server/modes/universe/career.h"

enum { EVENT_REACH_JUMPS = 3 };

/* Once a tick. */
void galaxy_events_run(Universe *universe);

/* Asks for every event that has met its target or its deadline to be settled. */
void galaxy_events_settle_due(Universe *universe);

/* Asks for an event, and returns the id that it will have. With 0 `pilots`, its target suits those
 * who have lately worked on events nearby. */
uint32_t galaxy_events_start(Universe *universe, GalaxyEventKind kind, SystemId system, int pilots);

void galaxy_events_stop(Universe *universe, uint32_t id);

/* For a commander who starts over, as their pending change. Otherwise each new life's starting cash
 * could buy relief that a later life is paid for. */
void galaxy_events_forfeit(const Career *career);

/* The system's latest event, or only one that is running. NULL if there is none, or events are off.
 */
const GalaxyEvent *galaxy_events_at(const Universe *universe, SystemId system);
const GalaxyEvent *galaxy_events_running_at(const Universe *universe, SystemId system);
