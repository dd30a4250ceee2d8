#include "server/modes/universe/wing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "common/rules/career/earnings.h"
#include "common/rules/career/equipment.h"
#include "server/core/chat.h"
#include "server/modes/universe/wing_follow.h"
#include "server/modes/universe/wing_report.h"
#include "server/world/lasers.h"
#include "server/world/law.h"

enum { INVITATION_TICKS = 60 * TICKS_PER_SECOND };

/* An invitation needs less exact aim than a shot: the tangent of the angle allowed. */
static const double SIGHTS_SPREAD = 0.1;

/* `about` may be NULL. */
static Message news_for(const Career *career, WingNews news, const Career *about)
{
    Message message = {MSG_WING_NEWS, .wing_news = {.news = news}};
    if (about)
        snprintf(message.wing_news.name, NAME_SIZE, "%s",
                 chat_name_for(about->player, career->player));
    return message;
}

static void send_news(Career *career, WingNews news, const Career *about)
{
    Message message = news_for(career, news, about);
    player_send(career->player, &message);
}

static void send_news_to_others(const Wing *wing, WingNews news, const Career *about)
{
    for (int i = 0; i < wing->count; i++)
        if (wing->members[i] != about)
            send_news(wing->members[i], news, about);
}

static void set_wing(Career *career, Wing *wing)
{
    career->wing.wing = wing;
    career->wing.jump_trail_ends = 0;
    career->follows = NO_PILOT;
    career->pilot.side = wing ? wing->side : NO_SIDE;
}

void wing_leave(Career *career)
{
    Wing *wing = career->wing.wing;
    if (!wing)
        return;
    send_news_to_others(wing, WING_LEFT, career);
    send_news(career, WING_YOU_LEFT, NULL);
    bool led = wing->members[0] == career;
    int kept = 0;
    for (int i = 0; i < wing->count; i++)
        if (wing->members[i] != career)
            wing->members[kept++] = wing->members[i];
    wing->count = kept;
    set_wing(career, NULL);

    if (wing->count == 1) {
        set_wing(wing->members[0], NULL);
        free(wing);
    } else if (led) {
        wing->trail.ends = 0;
        for (int i = 0; i < wing->count; i++) {
            set_wing(wing->members[i], wing);
            send_news(wing->members[i], WING_NEW_LEADER, wing->members[0]);
        }
    }
}

Career *wing_inviter(const Career *career)
{
    const WingState *state = &career->wing;
    if (state->inviter == NO_PILOT || career->universe->game->tick >= state->invitation_ends)
        return NULL;
    Career *inviter = career_find(career->universe, state->inviter);
    /* An invitation lapses if either pilot scrambles or unscrambles. Otherwise it would link a name
     * to a scrambled ship. */
    bool stands = inviter && inviter->pilot.commander.scrambled == state->inviter_scrambled &&
                  career->pilot.commander.scrambled == state->invited_scrambled;
    return stands ? inviter : NULL;
}

static bool wingmates(const Career *a, const Career *b)
{
    return a->wing.wing && a->wing.wing == b->wing.wing;
}

/* Whether `invitee` can join the wing of `inviter`. If not, `asker`, who is one of them, is told
 * why.
 */
static bool can_join(const Career *inviter, const Career *invitee, Career *asker)
{
    if (wingmates(inviter, invitee))
        send_news(asker, WING_ALREADY_IN_ONE, asker == inviter ? invitee : inviter);
    else if (inviter->wing.wing && inviter->wing.wing->count == WING_SIZE_MAX)
        send_news(asker, WING_FULL, NULL);
    else
        return true;
    return false;
}

static Career *find_named(const Career *caller, const char *name)
{
    const Player *player = chat_find(caller->player, name);
    return player && player != caller->player ? career_of(player) : NULL;
}

/* The pilot on the scanner who is nearest to the middle of the sights. */
static Career *find_sighted(const Career *career)
{
    const Object *ship = pilot_ship(&career->pilot), *best = NULL;
    if (!ship)
        return NULL;
    Pose window = lasers_window(ship);
    double least = SIGHTS_SPREAD;
    FOR_EACH_OBJECT (other, career->pilot.bubble) {
        Vec3 seen = frame_point_in(&window, object_position(other));
        if (other->pilot && other != ship && object_near(ship, other, SCANNER_RANGE) &&
            hypot(seen.x, seen.y) < least * seen.z) {
            least = hypot(seen.x, seen.y) / seen.z;
            best = other;
        }
    }
    return best ? career_find(career->universe, best->pilot->id) : NULL;
}

static void invite(Career *inviter, Career *invitee, WingNews if_nobody)
{
    if (!chat_rate_limit(inviter->player))
        return;
    if (!invitee) {
        send_news(inviter, if_nobody, NULL);
    } else if (can_join(inviter, invitee, inviter)) {
        invitee->wing.inviter = inviter->pilot.id;
        invitee->wing.inviter_scrambled = inviter->pilot.commander.scrambled;
        invitee->wing.invited_scrambled = invitee->pilot.commander.scrambled;
        invitee->wing.invitation_ends = inviter->universe->game->tick + INVITATION_TICKS;
        send_news(inviter, WING_INVITATION_SENT, invitee);
        send_news(invitee, WING_INVITED_BY, inviter);
    }
}

static void add_member(Wing *wing, Career *career)
{
    wing->members[wing->count++] = career;
    set_wing(career, wing);
}

static void join(Career *career, Career *inviter)
{
    wing_leave(career);
    Wing *wing = inviter->wing.wing;
    if (!wing) {
        wing = allocate(1, sizeof *wing);
        wing->side = game_new_id(career->universe->game);
        add_member(wing, inviter);
    }
    add_member(wing, career);
    send_news_to_others(wing, WING_JOINED, career);
    send_news(career, WING_YOU_JOINED, wing->members[0]);
}

/* The answer names the inviter, so that it cannot accept a newer invitation from somebody else by
 * accident. */
static void answer(Career *career, const char *name, bool accepted)
{
    Career *inviter = wing_inviter(career);
    if (!inviter || strcmp(name, chat_name_for(inviter->player, career->player)) != 0) {
        send_news(career, WING_NO_INVITATION, NULL);
        return;
    }
    career->wing.inviter = NO_PILOT;
    if (!accepted)
        send_news(inviter, WING_DECLINED, career);
    else if (can_join(inviter, career, career))
        join(career, inviter);
}

static bool in_refuelling_range(const Career *a, const Career *b)
{
    const Object *one = career_live_ship(a), *other = career_live_ship(b);
    return wingmates(a, b) && one && other && a->region == b->region &&
           object_near(one, other, SCANNER_RANGE);
}

static void send_fuel_news(Career *career, WingNews news, const Career *about, int tenths)
{
    Message message = news_for(career, news, about);
    message.wing_news.fuel_tenths = (uint8_t)tenths;
    career_send_after_commit(career, &message);
}

/* Both tanks change in one tick, and so are saved in one commit. */
static void pass_fuel(Career *giver, Career *taker, int asked_tenths)
{
    if (!taker || !in_refuelling_range(giver, taker)) {
        send_news(giver, WING_TOO_FAR, NULL);
        return;
    }
    /* Rolling back a pending change would restore one tank and not the other. */
    if (giver->pending_change.open || taker->pending_change.open ||
        giver->universe->save_queue.failing) {
        send_news(giver, WING_BUSY, NULL);
        return;
    }
    Commander *from = &giver->pilot.commander, *to = &taker->pilot.commander;
    int room = hull_spec(to->hull)->tank_tenths - to->fuel_tenths;
    int tenths = min_int(min_int(asked_tenths, from->fuel_tenths), room);
    if (tenths <= 0) {
        send_news(giver, room > 0 ? WING_NO_FUEL : WING_TANK_FULL, taker);
        return;
    }
    /* A novice's fuel is charged for. Otherwise starting over again and again would give unlimited
     * free fuel. */
    bool billed = law_is_novice(giver->pilot.bubble, &giver->pilot);
    if (billed && to->cash_tenths < (int64_t)tenths * FUEL_PRICE_TENTHS)
        tenths = (int)(to->cash_tenths / FUEL_PRICE_TENTHS);
    if (tenths == 0) {
        send_news(giver, WING_CANNOT_PAY, taker);
        return;
    }
    commander_earn(to, billed ? -tenths * FUEL_PRICE_TENTHS : 0);
    from->fuel_tenths = (uint8_t)(from->fuel_tenths - tenths);
    to->fuel_tenths = (uint8_t)(to->fuel_tenths + tenths);
    send_fuel_news(giver, WING_FUEL_GIVEN, taker, tenths);
    send_fuel_news(taker, billed ? WING_FUEL_BILLED : WING_FUEL_RECEIVED, giver, tenths);
}

void wing_request(Career *career, const MsgWingOrder *order)
{
    switch (order->verb) {
    case WING_INVITE:
        invite(career, find_named(career, order->name), WING_NOBODY_THERE);
        break;
    case WING_INVITE_SIGHTED:
        invite(career, find_sighted(career), WING_NOBODY_IN_SIGHTS);
        break;
    case WING_ACCEPT:
    case WING_DECLINE:
        answer(career, order->name, order->verb == WING_ACCEPT);
        break;
    case WING_PASS_FUEL:
        pass_fuel(career, find_named(career, order->name), order->fuel_tenths);
        break;
    default:
        wing_leave(career);
        break;
    }
}

void wing_greet(Career *career)
{
    career->wing.last_sent_size = 0;
}

void wings_run(Universe *universe)
{
    for (int i = 0; i < universe->career_count; i++) {
        Career *career = universe->careers[i];
        if (!career->player)
            continue;
        wing_follow_run(career);
        if (tick_starts_beat(universe->game->tick))
            wing_report(career);
    }
}
