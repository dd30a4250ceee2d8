#include "server/admin/vote.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "server/admin/commands.h"
#include "server/admin/target_search.h"
#include "server/core/mode.h"
#include "server/instance/client_access.h"
#include "server/instance/node_messages.h"
#include "server/modes/match/cup.h"

#define KICK_LENGTH "10m"

enum { VOTE_SECONDS = 45, KICK_VOTES_MIN = 2, MINUTE_MS = 60 * 1000 };

static const RateLimit CALL_RATE = {.per_s = 1.0 / 120, .burst = 3};

/* It has a moderator's powers, so a kick cannot touch somebody who has since joined the staff. */
static const Actor VOTERS = {.role = STAFF_MODERATOR, .player_id = NO_PILOT, .name = "a vote"};

/* Scrambled commanders have no say, because the count would show that they are there. */
static bool has_say(const Admin *admin, const ClientSummary *person)
{
    const Vote *vote = &admin->vote;
    if (person->spectator || person->scrambled)
        return false;
    int minutes = (int)(person->connected_ms / MINUTE_MS);
    return !vote->is_kick ||
           (minutes >= admin->instance->options.settings->moderation.vote_after_minutes &&
            strcmp(who_of_key(&person->key).text, vote->subject.text) != 0);
}

typedef struct {
    Who voter;
    bool yes, no;
} Voice;

typedef struct {
    int yes, no, voters, needed;
} VoteCount;

static int compare_voices(const void *a, const void *b)
{
    return strcmp(((const Voice *)a)->voter.text, ((const Voice *)b)->voter.text);
}

/* Keys are free, so a kick counts each address once. One that is divided counts as no. */
static VoteCount count_votes(const Admin *admin)
{
    const Vote *vote = &admin->vote;
    const Clients *clients = &admin->instance->clients;
    Voice *voices =
        allocate(admin->instance->game->player_count + clients->remote.count + 1, sizeof *voices);
    int count = 0;
    for (PeopleCursor at = {0}; people_next(clients, &at);) {
        const ClientSummary *person = &at.summary;
        bool voted = person->ballot.vote == vote->number;
        if (has_say(admin, person))
            voices[count++] =
                (Voice){vote->is_kick ? who_of_address(person->ip) : who_of_key(&person->key),
                        voted && person->ballot.yes, voted && !person->ballot.yes};
    }
    qsort(voices, count, sizeof *voices, compare_voices);
    VoteCount tally = {0};
    for (int first = 0, end = 0; first < count; first = end) {
        bool yes = false, no = false;
        for (; end < count && who_equal(&voices[end].voter, &voices[first].voter); end++) {
            yes |= voices[end].yes;
            no |= voices[end].no;
        }
        tally.voters++;
        tally.yes += yes && !no;
        tally.no += no;
    }
    free(voices);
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
    if (succeeded)
        return;
    TextBuffer line = {0};
    text_buffer_printf(&line, "The vote cannot be carried out: %s.", reply->error.text);
    instance_announce_everywhere(reply->recipient, text_buffer_text(&line));
    text_buffer_free(&line);
}

static void close_vote(Admin *admin, VoteCount tally)
{
    Vote *vote = &admin->vote;
    bool passed = tally.yes >= tally.needed;
    vote->is_open = false;
    node_tell(admin->instance->node, &(NodeMessage){NODE_VOTE_CLOSED, .vote = vote->number});
    char line[2 * LINE_SIZE];
    snprintf(line, sizeof line, "The vote to %s has %s, with %d of %d in favour.",
             describe(vote).text, passed ? "passed" : "failed", tally.yes, tally.voters);
    instance_announce_everywhere(admin->instance, line);
    journal_add(admin->journal, JOURNAL_ACT, false, "%s", line);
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
    ClientSummary voter = people_summarise(request_client(request));
    if (has_say(request->admin, &voter))
        return true;
    if (!request->admin->vote.is_kick)
        return error_set(request->error, "only pilots vote");
    return error_set(request->error,
                     "a kick is decided by the other pilots who are unscrambled and have played "
                     "for %d minutes",
                     request->instance->options.settings->moderation.vote_after_minutes);
}

static bool is_decided(VoteCount tally)
{
    return tally.yes >= tally.needed || tally.voters - tally.no < tally.needed;
}

static bool cast(const Request *request, bool yes)
{
    Admin *admin = request->admin;
    if (!admin->vote.is_open)
        return error_set(request->error, "no vote is open");
    if (!check_say(request))
        return false;
    request_client(request)->ballot = (Ballot){admin->vote.number, yes};
    VoteCount tally = count_votes(admin);
    if (is_decided(tally) && !admin->vote.chair)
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
    for (PeopleCursor at = {0}; people_next(clients, &at);)
        if (!at.summary.scrambled)
            target_list_add(&list, who_of_key(&at.summary.key).text, at.summary.name);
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

static void open_vote(Admin *admin, uint32_t number, NodeEpoch chair)
{
    Vote *vote = &admin->vote;
    vote->is_open = true;
    vote->number = number;
    vote->chair = chair;
    vote->closes = admin->instance->game->tick + (Tick)VOTE_SECONDS * TICKS_PER_SECOND;
}

/* A universe has only votes to kick. */
static void tell_other_nodes(const Admin *admin)
{
    NodeMessage call = {NODE_VOTE_CALLED, .vote = admin->vote.number};
    memcpy(call.text, admin->vote.subject_name, NAME_SIZE);
    if (admin->vote.is_kick && public_key_from_text(&call.to, admin->vote.subject.text))
        node_tell(admin->instance->node, &call);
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

    open_vote(admin, 1 + randombytes_uniform(UINT32_MAX), 0); /* unlike any other node's */
    tell_other_nodes(admin);
    char line[2 * LINE_SIZE];
    snprintf(line, sizeof line, "%s calls a vote to %s. Say /yes or /no.", caller->name,
             describe(vote).text);
    instance_announce_everywhere(admin->instance, line);
    return cast(request, true);
}

void vote_receive(Admin *admin, const NodeMessage *message)
{
    Vote *vote = &admin->vote;
    if (message->kind == NODE_VOTE_CLOSED && message->vote == vote->number)
        vote->is_open = false;
    /* Of two that are called at the same moment, the older node's stands. */
    NodeEpoch chair = vote->chair ? vote->chair : node_epoch(admin->instance->node);
    if (message->kind != NODE_VOTE_CALLED || (vote->is_open && chair < message->sender))
        return;
    open_vote(admin, message->vote, message->sender);
    vote->is_kick = true;
    vote->subject = who_of_key(&message->to);
    text_make_plain(message->text, vote->subject_name, NAME_SIZE);
}

/* Ballots from other nodes arrive with their list of people, so a node's own vote is counted every
 * second. */
void vote_update(Admin *admin)
{
    Vote *vote = &admin->vote;
    Tick now = admin->instance->game->tick;
    bool is_over = now >= vote->closes;
    if (vote->chair)
        vote->is_open &= !is_over;
    if (!vote->is_open || vote->chair ||
        !(is_over || (node_is_member(admin->instance->node) && now >= vote->next_count)))
        return;
    vote->next_count = now + TICKS_PER_SECOND;
    VoteCount tally = count_votes(admin);
    if (is_over || is_decided(tally))
        close_vote(admin, tally);
}
