/* Writes the news from what commanders do. A headline is saved with the change that caused it.
 * Events' headlines are written by the store, which alone knows whether they happened. */
#pragma once

#include "server/modes/universe/career.h"

/* For the save queue: reports the promotions and records that the batch is about to commit. */
void newsroom_review(const Career *career);

/* The law has just called one of this pilot's kills a murder. */
void newsroom_note_murder(Career *killer);

/* Reports the death if it was that murder. */
void newsroom_note_death(const Career *victim, const Blow *blow);
