#include "server/modes/universe/wing_roster.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "server/core/chat.h"
#include "server/modes/universe/save_queue.h"

static bool wings_last(const Career *career)
{
    return career->universe->community_rules.friends;
}

/* The career is saved too, which keeps it and its wing in memory until the change is committed. */
static void store_change(Career *cause, SharedChangeKind kind, const WingMemberRow *row)
{
    if (!wings_last(cause))
        return;
    save_queue_share(cause->universe, (SharedChange){kind, .wing_member = *row});
    cause->urgent = true;
}

static WingMemberRow *find_row(Wing *wing, const PublicKey *key)
{
    for (int i = 0; i < wing->roster.count; i++)
        if (public_key_equal(&wing->roster.rows[i].key, key))
            return &wing->roster.rows[i];
    return NULL;
}

Career *wing_online_member(const Wing *wing, const WingMemberRow *row)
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

void wing_release(Career *career)
{
    Wing *wing = career->wing.wing;
    career->wing.wing = NULL;
    career->pilot.side = NO_SIDE;
    if (wing && --wing->holders == 0)
        free(wing);
}

/* Lists those who are online in the roster's order, with `arriving` and without `departing`. */
static void list_online(Wing *wing, Career *arriving, const Career *departing)
{
    const Career *old_leader = wing->count > 0 ? wing->members[0] : NULL;
    Career *online[WING_SIZE_MAX];
    int count = 0;
    for (int i = 0; i < wing->roster.count; i++) {
        const WingMemberRow *row = &wing->roster.rows[i];
        bool arrives = arriving && public_key_equal(&arriving->key, &row->key);
        Career *member = arrives ? arriving : wing_online_member(wing, row);
        if (member && member != departing)
            online[count++] = member;
    }
    for (wing->count = 0; wing->count < count; wing->count++)
        wing->members[wing->count] = online[wing->count];
    if (!old_leader || count == 0 || online[0] == old_leader)
        return;
    wing->trail.ends = 0;
    for (int i = 0; i < count; i++) {
        forget_trails(online[i]);
        if (count > 1)
            wing_send_news(online[i], WING_NEW_LEADER, online[0]);
    }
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

static Wing *find_in_memory(const Universe *universe, int64_t id)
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
    *wing = (Wing){.side = game_new_id(game), .roster = *roster};
    return wing;
}

static void resume_membership(Career *career, const WingRoster *stored)
{
    Wing *wing = find_in_memory(career->universe, stored->rows[0].wing);
    if (!wing)
        wing = create_wing(career->universe->game, stored);
    hold(career, wing);
    if (!find_row(wing, &career->key)) /* they were dismissed while they were logging in */
        wing_release(career);
}

void wing_sign_on(Career *career, const WingRoster *stored)
{
    if (stored && stored->count > 1 && wings_last(career))
        resume_membership(career, stored);
    Wing *wing = career->wing.wing;
    if (!wing)
        return;
    WingMemberRow *row = find_row(wing, &career->key);
    if (strcmp(row->name, career->player->name) != 0) { /* the host has renamed them */
        memcpy(row->name, career->player->name, NAME_SIZE);
        store_change(career, SHARED_WING_MEMBER, row);
    }
    announce_presence(wing, career, FRIEND_SIGNED_ON, WING_JOINED);
    list_online(wing, career, NULL);
}

void wing_sign_off(Career *career)
{
    Wing *wing = career->wing.wing;
    if (!wing || !wings_last(career)) {
        wing_leave(career);
        return;
    }
    announce_presence(wing, career, FRIEND_SIGNED_OFF, WING_LEFT);
    list_online(wing, NULL, career);
    forget_trails(career);
}

/* `cause` must hold the wing, so that it outlasts the call. */
static void remove_member(Career *cause, Wing *wing, PublicKey key)
{
    WingMemberRow *row = find_row(wing, &key), *end = &wing->roster.rows[--wing->roster.count];
    memmove(row, row + 1, (size_t)(end - row) * sizeof *row);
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
    remove_member(cause, wing, key);
    if (wing->roster.count == 1)
        remove_member(cause, wing, wing->roster.rows[0].key);
    if (!find_row(wing, &cause->key)) {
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

static void add_member(Wing *wing, Career *career, WingMemberRow row)
{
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

void wing_join(Career *career, Career *inviter)
{
    wing_leave(career);
    if (!inviter->wing.wing)
        found_wing(inviter);
    Wing *wing = inviter->wing.wing;
    WingMemberRow row = wing->roster.rows[wing->roster.count - 1];
    row.seniority++;
    add_member(wing, career, row);
    tell_others(wing, WING_JOINED, career);
    wing_send_news(career, WING_YOU_JOINED, wing->members[0]);
}

/* Their wing if they lead it. Otherwise they are told so. */
static Wing *wing_led_by(Career *career)
{
    Wing *wing = career->wing.wing;
    if (wing && wing->members[0] == career)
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
    tell_all(wing, FRIEND_RENAMED, name);
}

void wing_dismiss_absent(Career *leader, const char *name)
{
    const Wing *wing = wing_led_by(leader);
    for (int i = 0; wing && i < wing->roster.count; i++) {
        const WingMemberRow *row = &wing->roster.rows[i];
        if (!wing_online_member(wing, row) && strcmp(row->name, name) == 0) {
            tell_all(wing, FRIEND_DISMISSED, name);
            remove_and_tidy(leader, row->key);
            return;
        }
    }
}
