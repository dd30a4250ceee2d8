#include "server/modes/universe/wing.h"

#include <stdio.h>
#include <string.h>

#include "common/base/util.h"
#include "server/core/chat.h"
#include "server/modes/universe/markets.h"
#include "server/modes/universe/rescue.h"
#include "server/modes/universe/wing_condition.h"
#include "server/modes/universe/wing_follow.h"
#include "server/modes/universe/wing_remote.h"
#include "server/modes/universe/wing_report.h"
#include "server/modes/universe/wing_roster.h"
#include "server/world/lasers.h"

enum { INVITATION_TICKS = 60 * TICKS_PER_SECOND };

/* An invitation needs less exact aim than a shot: the tangent of the angle allowed. */
static const double SIGHTS_SPREAD = 0.1;

Message wing_news_for(const Career *career, WingNews news, const Career *about)
{
    Message message = {MSG_WING_NEWS, .wing_news = {.news = news}};
    if (about)
        snprintf(message.wing_news.name, NAME_SIZE, "%s",
                 chat_name_for(about->player, career->player));
    return message;
}

void wing_send_news(Career *career, WingNews news, const Career *about)
{
    Message message = wing_news_for(career, news, about);
    player_send(career->player, &message);
}

void wing_send_named_news(const Career *career, WingNews news, const char *name)
{
    Message message = {MSG_WING_NEWS, .wing_news = {.news = news}};
    snprintf(message.wing_news.name, NAME_SIZE, "%s", name);
    career_send(career, &message);
}

Message friend_news_of(FriendNews news, const char *name)
{
    Message message = {MSG_FRIEND_NEWS, .friend_news = {.news = news}};
    snprintf(message.friend_news.name, NAME_SIZE, "%s", name);
    return message;
}

void friend_send_news(const Career *career, FriendNews news, const char *name)
{
    Message message = friend_news_of(news, name);
    career_send(career, &message);
}

void wing_note_invitation(Career *invitee, const PublicKey *inviter, bool inviter_scrambled)
{
    WingState *state = &invitee->wing;
    state->is_invited = true;
    state->inviter_key = *inviter;
    state->inviter_scrambled = inviter_scrambled;
    state->invited_scrambled = invitee->pilot.commander.scrambled;
    state->invitation_ends = invitee->universe->game->tick + INVITATION_TICKS;
}

static bool has_invitation(const Career *career)
{
    return career->wing.is_invited && career->universe->game->tick < career->wing.invitation_ends;
}

/* An invitation lapses if either pilot scrambles or unscrambles. Otherwise it would link a name to
 * a scrambled ship. */
bool wing_invitation_stands(const Career *career, bool inviter_scrambled)
{
    return has_invitation(career) && inviter_scrambled == career->wing.inviter_scrambled &&
           career->pilot.commander.scrambled == career->wing.invited_scrambled;
}

Career *wing_inviter(const Career *career)
{
    Career *inviter = has_invitation(career)
                          ? career_find_key(career->universe, &career->wing.inviter_key)
                          : NULL;
    return inviter && inviter->player &&
                   wing_invitation_stands(career, inviter->pilot.commander.scrambled)
               ? inviter
               : NULL;
}

/* Whether `invitee` can join the wing of `inviter`. If not, `asker`, who is one of them, is told
 * why.
 */
static bool can_join(const Career *inviter, const Career *invitee, Career *asker)
{
    if (wingmates(inviter, invitee))
        wing_send_news(asker, WING_ALREADY_IN_ONE, asker == inviter ? invitee : inviter);
    else if (inviter->wing.wing && inviter->wing.wing->roster.count == WING_SIZE_MAX)
        wing_send_news(asker, WING_FULL, NULL);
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

/* `name` is null for the pilot in the sights. */
static void invite(Career *inviter, const char *name)
{
    if (!chat_rate_limit(inviter->player))
        return;
    Career *invitee = name ? find_named(inviter, name) : find_sighted(inviter);
    if (!invitee) {
        if (!name || !wing_remote_invite(inviter, name))
            wing_send_news(inviter, name ? WING_NOBODY_THERE : WING_NOBODY_IN_SIGHTS, NULL);
    } else if (can_join(inviter, invitee, inviter)) {
        wing_note_invitation(invitee, &inviter->key, inviter->pilot.commander.scrambled);
        wing_send_news(inviter, WING_INVITATION_SENT, invitee);
        wing_send_news(invitee, WING_INVITED_BY, inviter);
    }
}

const char *wing_inviter_name(const Career *career)
{
    const Career *inviter = wing_inviter(career);
    const Presence *remote =
        inviter || !has_invitation(career) ? NULL : wing_remote_inviter(career);
    return inviter  ? chat_name_for(inviter->player, career->player)
           : remote ? wing_remote_name(remote, career)
                    : NULL;
}

/* The answer names the inviter, so that it cannot accept a newer invitation from somebody else by
 * accident. */
static void answer(Career *career, const char *name, bool accepted)
{
    Career *inviter = wing_inviter(career);
    const char *expected = wing_inviter_name(career);
    if (!expected || strcmp(name, expected) != 0) {
        wing_send_news(career, WING_NO_INVITATION, NULL);
        return;
    }
    if (!inviter)
        wing_remote_answer(career, wing_remote_inviter(career), accepted);
    else if (!accepted)
        wing_send_news(inviter, WING_DECLINED, career);
    else if (can_join(inviter, career, career))
        wing_join(career, inviter);
    career->wing.is_invited = false;
}

void wing_request(Career *career, const MsgWingOrder *order)
{
    switch (order->verb) {
    case WING_INVITE:
        invite(career, order->name);
        break;
    case WING_INVITE_SIGHTED:
        invite(career, NULL);
        break;
    case WING_ACCEPT:
    case WING_DECLINE:
        answer(career, order->name, order->verb == WING_ACCEPT);
        break;
    case WING_PASS_FUEL:
        rescue_pass_fuel(career, find_named(career, order->name), order->fuel_tenths);
        break;
    default:
        wing_leave(career);
        break;
    }
}

/* With nothing earned and nothing aboard, the free passage carries nothing of value. */
static bool is_newcomer(const Commander *commander)
{
    static const uint8_t EMPTY_HOLD[GOOD_COUNT] = {0};
    return commander->docked && system_id_equal(commander->system, SYSTEM_LAVE) &&
           commander->earnings.net_tenths == 0 && commander->kill_points_256ths == 0 &&
           commander->contract.value_tenths == 0 && commander->work.job.id == 0 &&
           memcmp(commander->cargo, EMPTY_HOLD, sizeof EMPTY_HOLD) == 0;
}

const char *wing_sponsor(const Career *career, SystemId *station)
{
    const Wing *wing = career->wing.wing;
    if (!wing || !career->universe->community_rules.friends ||
        !is_newcomer(&career->pilot.commander))
        return NULL;
    WingSeat seats[WING_SIZE_MAX];
    for (int i = 0, count = wing_list_seats(wing, seats); i < count; i++) {
        *station = seats[i].career ? seats[i].career->committed.station
                                   : seats[i].remote->presence.station;
        if (!system_id_equal(*station, SYSTEM_LAVE))
            return seats[i].row->name;
    }
    return NULL;
}

static void start_beside(Career *career)
{
    SystemId station;
    const char *sponsor = wing_sponsor(career, &station);
    if (!sponsor) {
        friend_send_news(career, FRIEND_NOT_NEWCOMER, "");
    } else if (career->pending_change.open || career->universe->save_queue.failing) {
        wing_send_news(career, WING_BUSY, NULL);
    } else {
        Commander *commander = &career->pilot.commander;
        commander->system = station;
        commander_set_station(commander, universe_market(career->universe, commander->system));
        markets_set_prices(career);
        Message news = friend_news_of(FRIEND_STARTED_BESIDE, sponsor);
        career_send_after_commit(career, &news);
    }
}

void wing_friend_request(Career *career, const MsgFriendOrder *order)
{
    if (order->verb == FRIEND_RENAME_WING)
        wing_rename(career, order->name);
    else if (order->verb == FRIEND_DISMISS)
        wing_dismiss_absent(career, order->name);
    else if (!career->universe->community_rules.friends)
        friend_send_news(career, FRIEND_SWITCHED_OFF, "");
    else if (order->verb == FRIEND_REJOIN)
        wing_follow_rejoin(career, find_named(career, order->name));
    else if (order->verb == FRIEND_START_BESIDE)
        start_beside(career);
    else if (order->verb == FRIEND_CALL_FOR_FUEL)
        rescue_call(career);
    else
        rescue_answer(career);
}

void wing_greet(Career *career)
{
    WingState *state = &career->wing;
    state->wing_digest = state->roster_digest = state->condition_digest = state->call_digest = 0;
}

void wings_run(Universe *universe)
{
    for (int i = 0; i < universe->career_count; i++) {
        Career *career = universe->careers[i];
        if (!career->player)
            continue;
        wing_follow_run(career);
        career->player->wing = wing_id(career);
        if (career->wing.wing)
            wing_condition_note_hits(career);
        if (career->wing.wing && universe->game->services.others)
            wing_note_leader(career->wing.wing);
        if (tick_starts_beat(universe->game->tick))
            wing_report(career);
    }
    rescue_run(universe);
}
