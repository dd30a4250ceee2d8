#include "server/admin/vote.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "common/platform/clock.h"
#include "server/admin/commands.h"
#include "server/admin/target_search.h"
#include "server/core/mode.h"
#include "server/instance/client_access.h"
#include "server/modes/match/cup.h"

#define KICK_LENGTH "10m"

enum { VOTE_SECONDS = 45, KICK_VOTES_MIN = 2, MINUTE_S = 60 };

static const RateLimit CALL_RATE = {.per_s = 1.0 / 120, .burst = 3};

/* It has a moderator's powers, so a kick cannot touch somebody who has since joined the staff. */
static const Actor VOTERS = {.role = STAFF_MODERATOR, .player_id = NO_PILOT, .name = "a vote"};

/* Scrambled commanders have no say, because the count would show that they are there. */
static bool has_say(const Admin *admin, const Client *client)
{
    const Vote *vote = &admin->vote;
    if (client->player->spectator || !privacy_is_public(client->player->pilot))
        return false;
    uint64_t minutes = (monotonic_ns() - client->joined_ns) / NS_PER_SECOND / MINUTE_S;
    return !vote->is_kick ||
           ((int)minutes >= admin->instance->options.settings->moderation.vote_after_minutes &&
            !who_equal(&client->key, &vote->subject));
}

typedef struct {
    const Who *voter;
    bool yes, no;
} Ballot;

typedef struct {
    int yes, no, voters, needed;
} VoteCount;

static int compare_ballots(const void *a, const void *b)
{
    return strcmp(((const Ballot *)a)->voter->text, ((const Ballot *)b)->voter->text);
}

/* Keys are free, so a kick counts each address once. One that is divided counts as no. */
static VoteCount count_votes(const Admin *admin)
{
    const Vote *vote = &admin->vote;
    Ballot *ballots = allocate(admin->instance->game->player_count + 1, sizeof *ballots);
    int count = 0;
    for (const Client *client = clients_first(&admin->instance->clients); client;
         client = client_next(client)) {
        bool voted = client->vote_number == vote->number;
        if (has_say(admin, client))
            ballots[count++] = (Ballot){vote->is_kick ? &client->address : &client->key,
                                        voted && client->voted_yes, voted && !client->voted_yes};
    }
    qsort(ballots, count, sizeof *ballots, compare_ballots);
    VoteCount tally = {0};
    for (int first = 0, end = 0; first < count; first = end) {
        bool yes = false, no = false;
        for (; end < count && who_equal(ballots[end].voter, ballots[first].voter); end++) {
            yes |= ballots[end].yes;
            no |= ballots[end].no;
        }
        tally.voters++;
        tally.yes += yes && !no;
        tally.no += no;
    }
    free(ballots);
    tally.needed = max_int(tally.voters / 2 + 1, vote->is_kick ? KICK_VOTES_MIN : 1);
    return tally;
}

typedef struct {
    char text[LINE_SIZE];
} Question;

static Question describe(const Vote *vote)
{
    Question question;
    snprintf(question.text, sizeof question.text, "%s %s", vote->is_kick ? "kick" : "play",
             vote->is_kick ? vote->subject_name : MODE_TITLES[vote->mode]);
    return question;
}

static void on_carried_out(AdminReply *reply, bool succeeded)
{
    Error line;
    if (succeeded)
        return;
    error_set(&line, "The vote cannot be carried out: %s.", reply->error.text);
    instance_announce(reply->recipient, line.text, ANNOUNCE_IN_TURN);
}

static void close_vote(Admin *admin, VoteCount tally)
{
    Vote *vote = &admin->vote;
    bool passed = tally.yes >= tally.needed;
    vote->is_open = false;
    Error line;
    error_set(&line, "The vote to %s has %s, with %d of %d in favour.", describe(vote).text,
              passed ? "passed" : "failed", tally.yes, tally.voters);
    instance_announce(admin->instance, line.text, ANNOUNCE_IN_TURN);
    journal_add(admin->journal, JOURNAL_ACT, false, "%s", line.text);
    /* Staff may have banned them during the vote, and that ban must not be cut short. */
    if (!passed ||
        (vote->is_kick && acl_find(&admin->instance->clients.acl, ACL_BANS, &vote->subject)))
        return;
    const char *kick[] = {"ban", vote->subject.text, "--for", KICK_LENGTH, "voted out", NULL};
    const char *change_mode[] = {"mode", MODE_KEYS[vote->mode], NULL};
    command_serve(admin, &VOTERS, (char **)(vote->is_kick ? kick : change_mode),
                  admin_reply_new(on_carried_out, admin->instance));
}

static bool check_say(const Request *request)
{
    const Client *client = request_client(request);
    if (has_say(request->admin, client))
        return true;
    if (!request->admin->vote.is_kick)
        return error_set(request->error, "only pilots vote");
    return error_set(request->error,
                     "a kick is decided by the other pilots who are unscrambled and have played "
                     "for %d minutes",
                     request->instance->options.settings->moderation.vote_after_minutes);
}

static bool cast(const Request *request, bool yes)
{
    Admin *admin = request->admin;
    if (!admin->vote.is_open)
        return error_set(request->error, "no vote is open");
    if (!check_say(request))
        return false;
    Client *client = request_client(request);
    client->vote_number = admin->vote.number;
    client->voted_yes = yes;
    VoteCount tally = count_votes(admin);
    if (tally.yes >= tally.needed || tally.voters - tally.no < tally.needed)
        close_vote(admin, tally);
    else
        text_buffer_printf(request->answer, "Counted. So far %d in favour, of the %d needed.\n",
                           tally.yes, tally.needed);
    return true;
}

bool run_yes(const Request *request)
{
    return cast(request, true);
}

bool run_no(const Request *request)
{
    return cast(request, false);
}

static bool kick_votes_are_on(const Instance *instance)
{
    const Settings *settings = instance->options.settings;
    if (settings->moderation.kick_votes != KICK_VOTES_AUTO)
        return settings->moderation.kick_votes == KICK_VOTES_ON;
    return settings->server.mode != MODE_UNIVERSE && !cup_is_running(instance->game);
}

static bool move_to_kick(const Request *request, Vote *vote)
{
    if (!kick_votes_are_on(request->instance))
        return error_set(request->error, "there are no kick votes here: try /report");
    TargetList list = {0};
    const Clients *clients = &request->instance->clients;
    for (const Client *client = clients_first(clients); client; client = client_next(client))
        if (privacy_is_public(client->player->pilot))
            target_list_add(&list, client->key.text, client->login.name);
    Target target;
    bool found = target_find(&target, request->operands + 1, TARGET_LISTED, &list, "not connected",
                             request->error);
    free(list.items);
    if (!found)
        return false;
    if (clients_role_of(clients, &target.who) != STAFF_NONE)
        return error_set(request->error, "staff cannot be voted out");
    vote->subject = target.who;
    memcpy(vote->subject_name, target.name, NAME_SIZE);
    return true;
}

static bool move_to_change_mode(const Request *request, Vote *vote)
{
    const Settings *settings = request->instance->options.settings;
    if (!settings->moderation.mode_votes || settings->server.mode == MODE_UNIVERSE)
        return error_set(request->error, "there are no votes on the mode here");
    if (cup_is_running(request->instance->game))
        return error_set(request->error, "a cup is being played");
    error_set(request->error, "the modes are:");
    for (vote->mode = 0; vote->mode < MODE_COUNT; vote->mode++) {
        if (vote->mode == MODE_UNIVERSE)
            continue;
        if (strcmp(request->operands[1], MODE_KEYS[vote->mode]) == 0)
            return true;
        error_set(request->error, "%s %s", request->error->text, MODE_KEYS[vote->mode]);
    }
    return false;
}

bool run_vote(const Request *request)
{
    Admin *admin = request->admin;
    Vote *vote = &admin->vote;
    const Player *caller = request_client(request)->player;
    if (vote->is_open)
        return error_set(request->error, "the vote to %s is still open", describe(vote).text);
    if (!actor_may_speak(&request->actor, request->error))
        return false;
    vote->is_kick = strcmp(request->operands[0], "kick") == 0;
    if (!vote->is_kick && strcmp(request->operands[0], "mode") != 0)
        return error_set(request->error, "type /vote mode MODE, or /vote kick NAME");
    if (!(vote->is_kick ? move_to_kick : move_to_change_mode)(request, vote) || !check_say(request))
        return false;
    VoteCount tally = count_votes(admin);
    if (tally.voters < tally.needed)
        return error_set(request->error, "a kick needs other pilots at %d addresses or more",
                         KICK_VOTES_MIN);
    if (!rate_take(CALL_RATE, &vote->calls_full_at_s[caller->origin], game_time_s(caller->game)))
        return error_set(request->error, "that is enough votes for now: wait two minutes");

    vote->is_open = true;
    vote->number++;
    vote->closes = caller->game->tick + (Tick)VOTE_SECONDS * TICKS_PER_SECOND;
    Error line;
    error_set(&line, "%s calls a vote to %s. Say /yes or /no.", caller->name, describe(vote).text);
    instance_announce(admin->instance, line.text, ANNOUNCE_IN_TURN);
    return cast(request, true);
}

void vote_update(Admin *admin)
{
    if (admin->vote.is_open && admin->instance->game->tick >= admin->vote.closes)
        close_vote(admin, count_votes(admin));
}
