#include "server/modes/universe/wing_roster.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "server/core/chat.h"
#include "server/modes/universe/save_queue.h"
#include "server/modes/universe/wing_news.h"

/* Between nodes, even a wing that does not last has to pass through the store. */
static bool wings_are_stored(const Career *career)
{
    return career->universe->community_rules.friends || career->universe->game->services.others;
}

/* The career is saved too, which keeps it and its wing in memory until the change is committed. */
static void store_change(Career *cause, SharedChangeKind kind, const WingMemberRow *row)
{
    if (!wings_are_stored(cause))
        return;
    save_queue_share(cause->universe, (SharedChange){kind, .wing_member = *row});
    cause->urgent = true;
}

WingMemberRow *wing_find_row(Wing *wing, const PublicKey *key)
{
    for (int i = 0; i < wing->roster.count; i++)
        if (public_key_equal(&wing->roster.rows[i].key, key))
            return &wing->roster.rows[i];
    return NULL;
}

static Career *online_member(const Wing *wing, const WingMemberRow *row)
{
    for (int i = 0; i < wing->count; i++)
        if (public_key_equal(&wing->members[i]->key, &row->key))
            return wing->members[i];
    return NULL;
}

static void forget_trails(Career *career)
{
    career->wing.jump_trail_ends = 0;
    career->follows = NO_PILOT;
}

static void hold(Career *career, Wing *wing)
{
    career->wing.wing = wing;
    career->pilot.side = wing->side;
    wing->holders++;
}

static void detach(Career *career)
{
    if (career->wing.wing)
        career->wing.wing->holders--;
    career->wing.wing = NULL;
    career->pilot.side = NO_SIDE;
}

void wing_release(Career *career)
{
    Wing *wing = career->wing.wing;
    detach(career);
    if (wing && wing->holders == 0)
        free(wing);
}

bool wing_is_absent(const Wing *wing, const WingMemberRow *row)
{
    return !online_member(wing, row) && !remote_find(wing->others, &row->key);
}

int wing_list_seats(const Wing *wing, WingSeat seats[WING_SIZE_MAX])
{
    int count = 0;
    for (int i = 0; i < wing->roster.count; i++) {
        const WingMemberRow *row = &wing->roster.rows[i];
        Career *career = online_member(wing, row);
        const RemotePilot *remote = career ? NULL : remote_find(wing->others, &row->key);
        if (career || remote)
            seats[count++] = (WingSeat){row, career, remote};
    }
    return count;
}

void wing_note_leader(Wing *wing)
{
    WingSeat seats[WING_SIZE_MAX];
    int count = wing_list_seats(wing, seats);
    bool changed =
        wing->has_leader && count > 0 && !public_key_equal(&wing->leader, &seats[0].row->key);
    wing->has_leader = count > 0;
    wing->remote_leader = count > 0 && seats[0].remote ? seats[0].remote->id : NO_PILOT;
    if (count > 0)
        wing->leader = seats[0].row->key;
    if (!changed)
        return;
    wing->trail.ends = 0;
    for (int i = 0; i < wing->count; i++) {
        forget_trails(wing->members[i]);
        if (count > 1)
            wing_send_named_news(wing->members[i], WING_NEW_LEADER, seats[0].row->name);
    }
}

static void share_roster(const Wing *wing, int64_t id)
{
    remote_tell(wing->others, &(NodeMessage){NODE_WING_ROSTER, .wing = id, .roster = wing->roster});
}

/* Lists those who are online in the roster's order, with `arriving` and without `departing`. */
static void list_online(Wing *wing, Career *arriving, const Career *departing)
{
    Career *online[WING_SIZE_MAX];
    int count = 0;
    for (int i = 0; i < wing->roster.count; i++) {
        const WingMemberRow *row = &wing->roster.rows[i];
        bool arrives = arriving && public_key_equal(&arriving->key, &row->key);
        Career *member = arrives ? arriving : online_member(wing, row);
        if (member && member != departing)
            online[count++] = member;
    }
    for (wing->count = 0; wing->count < count; wing->count++)
        wing->members[wing->count] = online[wing->count];
    wing_note_leader(wing);
}

/* A client without the extension knows no absent members: to it they have left the wing. */
static void announce_presence(const Wing *wing, const Career *about, FriendNews news,
                              WingNews plain_news)
{
    for (int i = 0; i < wing->count; i++) {
        Career *member = wing->members[i];
        if (member == about)
            continue;
        if (player_has_extension(member->player, EXTENSION_FRIENDS))
            friend_send_news(member, news, about->player->name);
        else
            wing_send_news(member, plain_news, about);
    }
}

Wing *wing_find_in_memory(const Universe *universe, int64_t id)
{
    for (int i = 0; i < universe->career_count; i++) {
        Wing *wing = universe->careers[i]->wing.wing;
        if (wing && wing->roster.rows[0].wing == id)
            return wing;
    }
    return NULL;
}

static Wing *create_wing(Game *game, const WingRoster *roster)
{
    Wing *wing = allocate(1, sizeof *wing);
    *wing = (Wing){.side = game_new_id(game), .roster = *roster, .others = game->services.others};
    return wing;
}

static void resume_membership(Career *career, const WingRoster *stored)
{
    Wing *wing = wing_find_in_memory(career->universe, stored->rows[0].wing);
    if (!wing)
        wing = create_wing(career->universe->game, stored);
    hold(career, wing);
    if (!wing_find_row(wing, &career->key)) /* they were dismissed while they were logging in */
        wing_release(career);
}

/* Whom they were following is not carried between nodes, so they arrive beside any mate. */
static void rejoin_after_hand_over(Career *career, const Wing *wing)
{
    for (int i = wing->count - 1; career->whereabouts.entry == ENTRY_ARRIVAL && i >= 0; i--) {
        const Career *mate = wing->members[i];
        if (mate != career && mate->follows == NO_PILOT &&
            system_id_equal(mate->committed.system, career->committed.system))
            career->follows = mate->pilot.id;
    }
}

void wing_sign_on(Career *career, const WingRoster *stored)
{
    if (stored && stored->count > 1 && wings_are_stored(career))
        resume_membership(career, stored);
    Wing *wing = career->wing.wing;
    if (!wing)
        return;
    WingMemberRow *row = wing_find_row(wing, &career->key);
    if (strcmp(row->name, career->player->name) != 0) { /* the host has renamed them */
        memcpy(row->name, career->player->name, NAME_SIZE);
        store_change(career, SHARED_WING_MEMBER, row);
    }
    if (!remote_find(wing->others, &career->key))
        announce_presence(wing, career, FRIEND_SIGNED_ON, WING_JOINED);
    list_online(wing, career, NULL);
    if (wing->others && !career->committed.docked)
        rejoin_after_hand_over(career, wing);
}

void wing_sign_off(Career *career)
{
    Wing *wing = career->wing.wing;
    if (wing && career->handed_over) {
        list_online(wing, NULL, career);
        return;
    }
    if (!wing || !career->universe->community_rules.friends) {
        wing_leave(career);
        return;
    }
    announce_presence(wing, career, FRIEND_SIGNED_OFF, WING_LEFT);
    list_online(wing, NULL, career);
    forget_trails(career);
}

static void drop_row(Wing *wing, const PublicKey *key)
{
    WingMemberRow *row = wing_find_row(wing, key);
    if (!row)
        return;
    const WingMemberRow *end = &wing->roster.rows[--wing->roster.count];
    memmove(row, row + 1, (size_t)(end - row) * sizeof *row);
}

/* `cause` must hold the wing, so that it outlasts the call. */
static void remove_member(Career *cause, Wing *wing, PublicKey key)
{
    drop_row(wing, &key);
    store_change(cause, SHARED_WING_MEMBER, &(WingMemberRow){.key = key});
    list_online(wing, NULL, NULL);
    Career *removed = career_find_key(cause->universe, &key);
    if (removed && removed != cause && removed->wing.wing == wing) {
        forget_trails(removed);
        wing_release(removed);
    }
}

static void remove_and_tidy(Career *cause, PublicKey key)
{
    Wing *wing = cause->wing.wing;
    int64_t id = wing_id(cause);
    remove_member(cause, wing, key);
    if (wing->roster.count == 1)
        remove_member(cause, wing, wing->roster.rows[0].key);
    share_roster(wing, id);
    if (!wing_find_row(wing, &cause->key)) {
        forget_trails(cause);
        wing_release(cause);
    }
}

static void tell_others(const Wing *wing, WingNews news, const Career *about)
{
    for (int i = 0; i < wing->count; i++)
        if (wing->members[i] != about)
            wing_send_news(wing->members[i], news, about);
}

void wing_leave(Career *career)
{
    if (!career->wing.wing)
        return;
    tell_others(career->wing.wing, WING_LEFT, career);
    wing_send_news(career, WING_YOU_LEFT, NULL);
    remove_and_tidy(career, career->key);
}

/* The roster may still list them, if it was read before their leaving was stored, or if they logged
 * in while wings did not last. */
static void add_member(Wing *wing, Career *career, WingMemberRow row)
{
    drop_row(wing, &career->key);
    row.key = career->key;
    memcpy(row.name, career->player->name, NAME_SIZE);
    wing->roster.rows[wing->roster.count++] = row;
    store_change(career, SHARED_WING_MEMBER, &row);
    hold(career, wing);
    forget_trails(career);
    list_online(wing, career, NULL);
}

/* The id must differ from that of any wing that was ever stored, by any process. */
static void found_wing(Career *founder)
{
    Wing *wing = create_wing(founder->universe->game, &(WingRoster){0});
    int64_t moment[] = {universe_now_s(founder->universe), wing->side};
    WingMemberRow row = {0};
    crypto_shorthash((uint8_t *)&row.wing, (const uint8_t *)moment, sizeof moment,
                     founder->key.bytes);
    row.wing |= 1;
    snprintf(row.wing_name, NAME_SIZE, "%s Wing", system_at(founder->pilot.commander.system).name);
    add_member(wing, founder, row);
}

/* The row for whoever next joins the wing of `inviter`, which is formed if there is none. */
static WingMemberRow next_row(Career *inviter)
{
    if (!inviter->wing.wing)
        found_wing(inviter);
    const WingRoster *roster = &inviter->wing.wing->roster;
    WingMemberRow row = roster->rows[roster->count - 1];
    row.seniority++;
    return row;
}

static void welcome(Career *career)
{
    Wing *wing = career->wing.wing;
    wing_send_named_news(career, WING_YOU_JOINED, wing_find_row(wing, &wing->leader)->name);
}

void wing_join(Career *career, Career *inviter)
{
    wing_leave(career);
    WingMemberRow row = next_row(inviter);
    Wing *wing = inviter->wing.wing;
    add_member(wing, career, row);
    share_roster(wing, row.wing);
    tell_others(wing, WING_JOINED, career);
    welcome(career);
}

/* Tells the members here of each who is in `roster` and not in the wing `other`. */
static void tell_difference(const Wing *wing, const WingRoster *roster, Wing *other, WingNews news)
{
    for (const WingMemberRow *row = roster->rows; row < roster->rows + roster->count; row++)
        for (int i = 0; i < wing->count && !wing_find_row(other, &row->key); i++)
            if (!public_key_equal(&wing->members[i]->key, &row->key))
                wing_send_named_news(wing->members[i], news, row->name);
}

void wing_add_remote(Career *inviter, const Presence *pilot)
{
    WingMemberRow row = next_row(inviter);
    Wing *wing = inviter->wing.wing, before = *wing;
    row.key = pilot->key;
    memcpy(row.name, pilot->name, NAME_SIZE);
    wing->roster.rows[wing->roster.count++] = row;
    store_change(inviter, SHARED_WING_MEMBER, &row);
    share_roster(wing, row.wing);
    tell_difference(wing, &wing->roster, &before, WING_JOINED);
}

/* Their row is stored again, because leaving their old wing deletes it. */
static void take_place(Career *career, Wing *wing, const WingMemberRow *row)
{
    career->wing.awaits_roster = false;
    wing_leave(career);
    store_change(career, SHARED_WING_MEMBER, row);
    hold(career, wing);
    forget_trails(career);
    list_online(wing, career, NULL);
    welcome(career);
}

void wing_adopt_roster(Universe *universe, int64_t id, const WingRoster *roster)
{
    Wing *wing = wing_find_in_memory(universe, id);
    if (!wing)
        wing = create_wing(universe->game, roster);
    Wing before = *wing;
    wing->roster = *roster;
    tell_difference(wing, &before.roster, wing, WING_LEFT);
    tell_difference(wing, roster, &before, WING_JOINED);
    list_online(wing, NULL, NULL);
    for (int i = 0; i < universe->career_count; i++) {
        Career *career = universe->careers[i];
        const WingMemberRow *row = wing_find_row(wing, &career->key);
        if (career->wing.wing == wing && !row)
            detach(career);
        else if (career->wing.wing != wing && row && career->player && career->wing.awaits_roster)
            take_place(career, wing, row);
    }
    if (wing->holders == 0)
        free(wing);
}

void wing_change_key(Universe *universe, const PublicKey *from, const PublicKey *to)
{
    for (int i = 0; i < universe->career_count; i++) {
        Career *mate = universe->careers[i];
        WingMemberRow *row = mate->wing.wing ? wing_find_row(mate->wing.wing, from) : NULL;
        if (row && to) {
            row->key = *to;
            share_roster(mate->wing.wing, row->wing);
        } else if (row) {
            remove_and_tidy(mate, *from);
        }
    }
}

/* Their wing if they lead it. Otherwise they are told so. */
static Wing *wing_led_by(Career *career)
{
    Wing *wing = career->wing.wing;
    if (wing && wing_leader(wing) == career)
        return wing;
    friend_send_news(career, FRIEND_NOT_LEADER, "");
    return NULL;
}

static void tell_all(const Wing *wing, FriendNews news, const char *name)
{
    for (int i = 0; i < wing->count; i++)
        friend_send_news(wing->members[i], news, name);
}

void wing_rename(Career *leader, const char *typed)
{
    Wing *wing = wing_led_by(leader);
    char name[NAME_SIZE];
    if (!wing || !chat_rate_limit(leader->player))
        return;
    if (!name_clean(typed, name)) {
        friend_send_news(leader, FRIEND_BAD_NAME, "");
        return;
    }
    for (int i = 0; i < wing->roster.count; i++)
        memcpy(wing->roster.rows[i].wing_name, name, NAME_SIZE);
    store_change(leader, SHARED_WING_NAME, &wing->roster.rows[0]);
    share_roster(wing, wing_id(leader));
    tell_all(wing, FRIEND_RENAMED, name);
}

void wing_dismiss_absent(Career *leader, const char *name)
{
    const Wing *wing = wing_led_by(leader);
    for (int i = 0; wing && i < wing->roster.count; i++) {
        const WingMemberRow *row = &wing->roster.rows[i];
        if (wing_is_absent(wing, row) && strcmp(row->name, name) == 0) {
            tell_all(wing, FRIEND_DISMISSED, name);
            remove_and_tidy(leader, row->key);
            return;
        }
    }
}
