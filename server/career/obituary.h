/* The kill feed of a universe, and what a dead pilot is told of their end. */
#pragma once

#include "server/career/career.h"

/* For the victim and the killer, who are told once it has been committed. */
void obituary_write(Career *victim, const Blow *blow);

/* To everybody else, when it has been. */
void obituary_publish(const Career *victim);
