#include "common/rules/flight/notice.h"

#include <assert.h>

const char *notice_words(Notice notice)
{
    static const char *const texts[NOTICE_COUNT] = {"",
#define X(name, words) words,
                                                    NOTICES(X)
#undef X
    };
    assert(notice < NOTICE_COUNT);
    return texts[notice];
}

const char *cause_words(Cause cause)
{
    static const char *const texts[CAUSE_COUNT] = {
        [CAUSE_LASER] = "laser fire",
        [CAUSE_MISSILE] = "a missile",
        [CAUSE_COLLISION] = "a collision",
        [CAUSE_PLANET] = "flying into the planet",
        [CAUSE_SUN] = "flying into the sun",
        [CAUSE_ECM] = "E.C.M.",
        [CAUSE_ENERGY_BOMB] = "an energy bomb",
        [CAUSE_DOCKING] = "a failed docking",
        [CAUSE_SELF_DESTRUCT] = "self-destruct",
        [CAUSE_ARENA_EDGE] = "leaving the arena",
    };
    assert(cause < CAUSE_COUNT);
    return texts[cause];
}
