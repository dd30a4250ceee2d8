#include "server/modes/universe/wing_report.h"

#include <stdio.h>
#include <string.h>

#include "common/base/util.h"
#include "server/modes/universe/newcomer.h"
#include "server/modes/universe/wing_condition.h"
#include "server/modes/universe/wing_follow.h"
#include "server/modes/universe/wing_roster.h"

/* How often a wingmate's position is updated. It only gives a bearing on distant ones; snapshots
 * carry the near ones. */
enum { POSITION_TICKS = TICKS_PER_SECOND };

static void note_position(Career *career)
{
    const Bubble *bubble = career->pilot.bubble;
    WingState *state = &career->wing;
    if (!bubble ||
        (bubble->id == state->reported_in && career->universe->game->tick % POSITION_TICKS != 0))
        return;
    state->reported_at =
        frame_point_in(&bubble->anchor, object_position(pilot_ship(&career->pilot)));
    state->reported_in = bubble->id;
}

static MateState state_of(bool docked, bool in_witchspace)
{
    return docked ? MATE_DOCKED : in_witchspace ? MATE_IN_WITCHSPACE : MATE_FLYING;
}

static void report_mate(WingMate *report, Career *mate, const Career *viewer)
{
    const Commander *commander = &mate->pilot.commander;
    memcpy(report->name, mate->player->name, sizeof report->name);
    report->you = mate == viewer;
    report->system = commander->system;
    report->state = state_of(commander->docked, commander->in_witchspace);
    report->fuel_tenths = commander->fuel_tenths;
    report->located =
        !report->you && mate->pilot.bubble && mate->pilot.bubble == viewer->pilot.bubble;
    if (!report->located)
        return;
    note_position(mate);
    Vec3 at = mate->wing.reported_at;
    report->position[0] = (int32_t)clamp(at.x, INT32_MIN, INT32_MAX);
    report->position[1] = (int32_t)clamp(at.y, INT32_MIN, INT32_MAX);
    report->position[2] = (int32_t)clamp(at.z, INT32_MIN, INT32_MAX);
}

static void report_remote_mate(WingMate *report, const Presence *mate)
{
    memcpy(report->name, mate->name, sizeof report->name);
    report->system = mate->system;
    report->state = state_of(mate->docked, mate->in_witchspace);
    report->fuel_tenths = mate->fuel_tenths;
}

static void report_roster(Career *career)
{
    const Wing *wing = career->wing.wing;
    SystemId station;
    const char *sponsor = newcomer_sponsor(career, &station);
    Message message = {MSG_WING_ROSTER, .wing_roster = {.may_start_beside = sponsor != NULL}};
    MsgWingRoster *report = &message.wing_roster;
    if (sponsor)
        report->station = station;
    for (int i = 0; wing && i < wing->roster.count; i++) {
        const WingMemberRow *row = &wing->roster.rows[i];
        memcpy(report->name, row->wing_name, NAME_SIZE);
        if (wing_is_absent(wing, row))
            memcpy(report->absent[report->absent_count++], row->name, NAME_SIZE);
    }
    career_send_if_changed(career, &message, &career->wing.roster_digest);
}

void wing_report(Career *career)
{
    WingState *state = &career->wing;
    const Wing *wing = state->wing;
    const char *inviter = wing_inviter_name(career);
    if (!wing && !inviter && state->wing_digest == 0)
        return;

    Message message = {MSG_WING, .wing = {.invited = inviter != NULL}};
    MsgWing *report = &message.wing;
    if (inviter)
        snprintf(report->inviter, sizeof report->inviter, "%s", inviter);
    WingSeat seats[WING_SIZE_MAX];
    int count = wing ? wing_list_seats(wing, seats) : 0;
    report->mate_count = count > 1 ? count : 0; /* version 1 knows no wing of one */
    for (int i = 0; i < report->mate_count; i++) {
        if (seats[i].career)
            report_mate(&report->mates[i], seats[i].career, career);
        else
            report_remote_mate(&report->mates[i], &seats[i].remote->presence);
    }
    report->follow = wing_follow_offer(career);
    if (wing && (report->follow == FOLLOW_HYPERSPACE || report->follow == FOLLOW_LOCKED_ON))
        report->follow_system = (SystemId){wing->trail.from.galaxy, wing->trail.to};

    career_send_if_changed(career, &message, &state->wing_digest);
    report_roster(career);
    wing_condition_report(career);
    if (!wing && !inviter) /* there is nothing more to say until that changes */
        state->wing_digest = 0;
}
