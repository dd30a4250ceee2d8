#include "client/app/rest.h"

#include <string.h>

#include "common/base/util.h"

static const double REST_AFTER_S = 5;
static const double SLOWING_S = 2; /* the last part of that */
static const double RESTING_FRAME_S = 0.5;

static bool may_rest(const ScreenContext *context)
{
    const OpenScreen *top = screens_at(context->screens, 0);
    const KeyLog *keys = context->keys;
    return (top->screen->contexts & CONTEXT_DOCKED) && !context->connection->view_state &&
           !context->attended && !memchr(keys->down, true, sizeof keys->down);
}

bool rest_update(Rest *rest, ScreenContext *context)
{
    double now_s = context->now_s, left_s = context->last_input_s + REST_AFTER_S - now_s;
    double pace = may_rest(context) ? clamp(left_s / SLOWING_S, 0, 1) : 1;
    context->rested_s += (1 - pace) * (now_s - rest->updated_s);
    rest->updated_s = now_s;
    if (pace == 0 && now_s < rest->drawn_s + RESTING_FRAME_S)
        return false;
    rest->drawn_s = now_s;
    return true;
}
