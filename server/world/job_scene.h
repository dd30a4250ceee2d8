/* Stages a job's objective in space: the raiders, and the pirate, freighter or pod that it is
 * about.
 *
 * The pilots who play one scene are its party: wingmates in the bubble who are at the same stage of
 * the same job. The opposition grows with the party, and nobody outside the wing can hurt it. A
 * scene is spawned from the party's records alone, so one that is left behind starts again when
 * they come back. */
#pragma once

#include "server/world/bubble.h"

/* For a pilot's ship, whenever bubble_survey_due(). */
void job_scene_survey(Bubble *bubble, Object *ship);

/* Whether the pilot's job is keeping them busy here, so that nothing else should turn up. */
bool job_scene_playing(const Bubble *bubble, const Object *ship);

/* `victim` is blowing up. */
void job_scene_witness_loss(Bubble *bubble, const Object *victim);
