#include "server/match/audience.h"

#include "common/util.h"
#include "server/game/watch.h"
#include "server/match/news.h"

void audience_begin(UNUSED Match *match)
{
}

void audience_end(UNUSED Match *match)
{
}

void audience_show(UNUSED Match *match)
{
}

void audience_tell(Match *match, const Message *message)
{
    for (int i = 0; i < match->game->guest_count; i++)
        if (match->game->guests[i]->spectator)
            guest_send(match->game->guests[i], message);
}

void audience_greet(Match *match, Guest *guest)
{
    news_tell(match, guest);
}

void audience_request(Match *match, Guest *guest, const Message *message)
{
    if (message->type == MSG_WATCH && match->arena)
        watch_step(guest, &match->scene, message->watch.step);
}

void audience_aim(Match *match, Guest *guest)
{
    if (match->arena)
        watch_follow(guest, &match->scene);
    else
        guest->viewpoint = (Viewpoint){0};
}
