/* The kill feed of a universe, and what a dead pilot is told of their end. */
#pragma once

#include "server/modes/universe/career.h"

/* For the victim and the killer, who are told once it has been committed. */
void kill_feed_write(Career *victim, const Blow *blow);

/* To everybody else, when it has been. */
void kill_feed_publish(const Career *victim);
