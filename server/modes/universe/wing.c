#include "server/modes/universe/wing.h"

#include <string.h>

#include "common/base/util.h"
#include "server/core/chat.h"
#include "server/modes/universe/newcomer.h"
#include "server/modes/universe/rescue.h"
#include "server/modes/universe/wing_condition.h"
#include "server/modes/universe/wing_follow.h"
#include "server/modes/universe/wing_news.h"
#include "server/modes/universe/wing_remote.h"
#include "server/modes/universe/wing_report.h"
#include "server/modes/universe/wing_roster.h"
#include "server/world/lasers.h"

enum { INVITATION_TICKS = 60 * TICKS_PER_SECOND };

/* An invitation needs less exact aim than a shot: the tangent of the angle allowed. */
static const double SIGHTS_SPREAD = 0.1;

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

static Career *local_inviter(const Career *career)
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
    else if (wing_is_full(inviter))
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
    const Career *inviter = local_inviter(career);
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
    Career *inviter = local_inviter(career);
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
        newcomer_start_beside(career);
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
