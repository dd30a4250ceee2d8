#include "server/admin/game_commands.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/rate_limit.h"
#include "common/base/text.h"
#include "common/base/util.h"
#include "server/admin/command_line.h"
#include "server/admin/commands.h"
#include "server/admin/report.h"
#include "server/admin/vote.h"
#include "server/core/mode.h"
#include "server/instance/client_access.h"

enum { REPLY_LINES_MAX = 40 };

static const char REPLY_CUT[] = "There is more, which the host can list with witchspace-ctl.";

static const RateLimit REQUEST_RATE = {.per_s = 1, .burst = 5};

typedef struct {
    const char *command;
    StaffRole least;
    bool journals; /* false if it changes nothing, or writes a better line to the journal itself */
} Permission;

/* A command that is not here cannot be given in the game, by anybody. */
static const Permission PERMISSIONS[] = {
    {"help", STAFF_NONE, false},
    {"key", STAFF_NONE, false},
    {"report", STAFF_NONE, false},
    {"vote", STAFF_NONE, false},
    {"yes", STAFF_NONE, false},
    {"no", STAFF_NONE, false},

    {"say", STAFF_MODERATOR, false},
    {"kick", STAFF_MODERATOR, false},
    {"ban", STAFF_MODERATOR, false},
    {"unban", STAFF_MODERATOR, false},
    {"bans", STAFF_MODERATOR, false},
    {"mute", STAFF_MODERATOR, false},
    {"unmute", STAFF_MODERATOR, false},
    {"mutes", STAFF_MODERATOR, false},
    {"allow", STAFF_MODERATOR, false},
    {"disallow", STAFF_MODERATOR, false},
    {"allowed", STAFF_MODERATOR, false},
    {"knocks", STAFF_MODERATOR, false},
    {"roles", STAFF_MODERATOR, false},
    {"log", STAFF_MODERATOR, false},
    {"reports", STAFF_MODERATOR, false},
    {"mode", STAFF_MODERATOR, true},
    {"cup", STAFF_MODERATOR, false},
    {"pause", STAFF_MODERATOR, true},
    {"resume", STAFF_MODERATOR, true},
    {"restart-round", STAFF_MODERATOR, true},
    {"void-round", STAFF_MODERATOR, true},
    {"seat", STAFF_MODERATOR, true},
    {"best-of", STAFF_MODERATOR, true},
    {"lock", STAFF_MODERATOR, true},
    {"unlock", STAFF_MODERATOR, true},

    {"role", STAFF_OWNER, false},
    {"pilots", STAFF_OWNER, false},
    {"status", STAFF_OWNER, false},
    {"void-result", STAFF_OWNER, true},
    {"start-event", STAFF_OWNER, true},
    {"stop-event", STAFF_OWNER, true},
};

static bool run_help(const Request *request);

static bool run_key(const Request *request)
{
    text_buffer_printf(request->answer, "Your public key is %s\n",
                       request_client(request)->key.text);
    return true;
}

static const Command PLAYER_COMMANDS[] = {
    {"help", "[COMMAND]", 0, 1, run_help, "list your commands, or explain one"},
    {"key", "", 0, 0, run_key, "show the key that this server knows you by"},
    {"report", "NAME [REASON]", 1, OPERANDS_ANY, run_report, "tell the staff about somebody"},
    {"vote", "mode MODE, or kick NAME", 2, OPERANDS_ANY, run_vote, "call a vote"},
    {"yes", "", 0, 0, run_yes, "vote in favour"},
    {"no", "", 0, 0, run_no, "vote against"},
};

static const Command *command_of(const Permission *permission)
{
    for (int i = 0; i < COUNT_OF(PLAYER_COMMANDS); i++)
        if (strcmp(PLAYER_COMMANDS[i].name, permission->command) == 0)
            return &PLAYER_COMMANDS[i];
    return command_named(permission->command);
}

static const Permission *find_permission(const char *name, StaffRole role, Error *error)
{
    Suggestion suggestion = {.typed = name};
    for (const Permission *row = PERMISSIONS; row < PERMISSIONS + COUNT_OF(PERMISSIONS); row++) {
        bool is_named = strcmp(row->command, name) == 0;
        if (is_named && role >= row->least)
            return row;
        if (is_named) {
            error_set(error, "/%s is only for %ss", name, STAFF_ROLE_NAMES[row->least]);
            return NULL;
        }
        if (role >= row->least)
            suggestion_consider(&suggestion, row->command);
    }
    error_set(error, "there is no command /%.32s; try /%s", name,
              suggestion_is_likely(&suggestion) ? suggestion.best : "help");
    return NULL;
}

static bool run_help(const Request *request)
{
    const char *name = request->operands[0];
    if (name) {
        const Permission *permission =
            find_permission(name + (*name == COMMAND_PREFIX), request->actor.role, request->error);
        const Command *command = permission ? command_of(permission) : NULL;
        if (command)
            text_buffer_printf(request->answer, "/%s%s%s: %s.\n", command->name,
                               *command->usage ? " " : "", command->usage, command->help);
        return command != NULL;
    }
    for (StaffRole role = 0; role <= request->actor.role; role++) {
        text_buffer_printf(request->answer, "For %ss:", STAFF_ROLE_NAMES[role]);
        for (int i = 0; i < COUNT_OF(PERMISSIONS); i++)
            if (PERMISSIONS[i].least == role)
                text_buffer_printf(request->answer, " /%s", PERMISSIONS[i].command);
        text_buffer_puts(request->answer, "\n");
    }
    return true;
}

static void send_line(Player *player, bool succeeded, const char *text, size_t length)
{
    char line[2 * REPLY_LINE_SIZE];
    snprintf(line, sizeof line, "%.*s", (int)length, text);
    Message message = {MSG_COMMAND_REPLY, .command_reply.succeeded = succeeded};
    if (player_has_extension(player, EXTENSION_MODERATION)) {
        text_make_plain(line, message.command_reply.text, sizeof message.command_reply.text);
    } else {
        message = (Message){.type = MSG_ANNOUNCEMENT};
        text_make_plain(line, message.announcement.text, sizeof message.announcement.text);
    }
    player_send_now(player, &message);
}

static void send_answer(Player *player, const char *text)
{
    for (int sent = 0; *text && sent < REPLY_LINES_MAX; sent++) {
        size_t length = strcspn(text, "\n");
        send_line(player, true, text, length);
        text += length + (text[length] == '\n');
    }
    if (*text)
        send_line(player, true, REPLY_CUT, strlen(REPLY_CUT));
}

static void send_refusal(Player *player, const char *cause)
{
    TextBuffer line = {0};
    text_buffer_printf(&line, "Not done: %s.", cause);
    send_line(player, false, text_buffer_text(&line), line.length);
    text_buffer_free(&line);
}

void game_commands_tell_staff(const Clients *clients, StaffRole least, const char *text)
{
    for (const Client *client = clients_first(clients); client; client = client_next(client))
        if (client->player->role >= least)
            send_answer(client->player, text);
}

/* Who is waiting for an answer. */
typedef struct {
    Admin *admin;
    Actor actor;
    TextBuffer act; /* for the journal, or empty */
} Asker;

static void deliver(AdminReply *reply, bool succeeded)
{
    Asker *asker = reply->recipient;
    if (succeeded && asker->act.length > 0)
        journal_add(asker->admin->journal, JOURNAL_ACT,
                    !privacy_reveals(asker->actor.privacy, PRIVACY_PUBLIC), "%s",
                    text_buffer_text(&asker->act));
    Client *client = clients_find_player(&asker->admin->instance->clients, asker->actor.player_id);
    if (client && succeeded)
        send_answer(client->player, text_buffer_text(&reply->text));
    else if (client)
        send_refusal(client->player, reply->error.text);
    text_buffer_free(&asker->act);
    free(asker);
}

static void run_line(Admin *admin, const Client *client, CommandLine *line)
{
    if (line->count == 0)
        command_line_split(line, "help");
    for (char *letter = line->words[0]; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    Error error;
    const Permission *permission = find_permission(line->words[0], client->player->role, &error);
    const Command *command = permission ? command_of(permission) : NULL;
    if (!command || !command_check_operands(command, line->words + 1, &error)) {
        send_refusal(client->player, error.text);
        return;
    }
    Asker *asker = allocate(1, sizeof *asker);
    *asker = (Asker){.admin = admin, .actor = actor_of_client(client)};
    if (permission->journals) {
        text_buffer_printf(&asker->act, "%s: /%s", asker->actor.name, line->words[0]);
        for (int i = 1; i < line->count; i++)
            text_buffer_printf(&asker->act, " %s", line->words[i]);
    }
    command_run(admin, &asker->actor, command, line->words + 1, admin_reply_new(deliver, asker));
}

static void run_command_on(Admin *admin, const Client *client, const MsgCommandOn *order)
{
    Actor actor = actor_of_client(client);
    PeopleCursor subject = {0};
    bool found = false;
    while (!found && people_next(client->clients, &subject))
        found = subject.id == order->id && actor_sees(&actor, &subject);
    if (!found) {
        send_refusal(client->player, "they are not connected");
        return;
    }
    CommandLine line = {0};
    command_line_split(&line, order->command);
    Who key = who_of_key(&subject.summary.key);
    command_line_add(&line, key.text, strlen(key.text));
    command_line_add(&line, order->text, strlen(order->text));
    run_line(admin, client, &line);
}

static void send_people(const Client *asker, int page)
{
    Actor actor = actor_of_client(asker);
    Message message = {MSG_PEOPLE, .people.page = (uint16_t)page};
    MsgPeople *people = &message.people;
    for (PeopleCursor at = {0}; people->total < UINT16_MAX && people_next(asker->clients, &at);) {
        if (!actor_sees(&actor, &at) || people->total++ / PEOPLE_ROWS != page)
            continue;
        Who key = who_of_key(&at.summary.key);
        Person *person = &people->rows[people->row_count++];
        *person = (Person){.id = at.id,
                           .role = clients_role_of(asker->clients, &key),
                           .spectator = at.summary.spectator,
                           .you = at.client == asker,
                           .muted = at.summary.muted && actor.role != STAFF_NONE};
        text_make_plain(at.summary.name, person->name, NAME_SIZE);
    }
    player_send_now(asker->player, &message);
}

bool game_commands_receive(Admin *admin, Client *client, const Message *message)
{
    double now_s = game_time_s(client->player->game);
    if (message->type == MSG_ASK_PEOPLE) {
        if (rate_take(REQUEST_RATE, &client->lists_full_at_s, now_s))
            send_people(client, message->ask_people.page);
        return true;
    }
    const char *said = message->type == MSG_SAY ? command_in(message->say.text) : NULL;
    if (!said && message->type != MSG_COMMAND_ON)
        return false;
    if (!rate_take(REQUEST_RATE, &client->commands_full_at_s, now_s)) {
        send_refusal(client->player, "too many commands; wait a second");
    } else if (said) {
        CommandLine line = {0};
        command_line_split(&line, said);
        run_line(admin, client, &line);
    } else {
        run_command_on(admin, client, &message->command_on);
    }
    return true;
}
