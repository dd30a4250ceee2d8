/* The messages that report a pilot's death in a universe. */
#pragma once

#include "server/modes/universe/career.h"

/* Tells the victim and the killer, once the death has been committed. */
void kill_feed_write(Career *victim, const Blow *blow);

/* Tells everybody else. Call it after the commit. */
void kill_feed_publish(const Career *victim);

/* The same for a death on another node. */
void kill_feed_hear_remote(const Universe *universe, const NodeMessage *death);
