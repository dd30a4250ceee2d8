#include "server/core/commander_store.h"

#include <string.h>

/* This many draws fail in a row only when almost every registration is in use. Two commanders then
 * share one, which is better than refusing to save. */
enum { REGISTRATION_DRAWS_MAX = 200 };

void commander_record_make_registration_unique(CommanderRecord *record, RegistrationTaken *taken,
                                               void *context)
{
    Registration *own = &record->commander.registration;
    Registration *shown = &record->leaderboard_row.registration;
    bool is_shown = registration_equal(*own, *shown);

    uint64_t seed; /* from the key, because the game's generator belongs to another thread */
    memcpy(&seed, record->key.bytes, sizeof seed);
    Rng rng = {seed + own->number};
    for (int i = 0; i < REGISTRATION_DRAWS_MAX && taken(context, *own, &record->key); i++)
        *own = registration_draw(&rng);
    if (is_shown)
        *shown = *own;
}
