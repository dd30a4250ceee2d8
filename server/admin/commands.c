#include "server/admin/commands.h"

#include <string.h>

#include "common/base/options.h"
#include "common/base/util.h"
#include "server/admin/cluster.h"
#include "server/admin/community.h"
#include "server/admin/cup_commands.h"
#include "server/admin/edits.h"
#include "server/admin/listings.h"
#include "server/admin/match_export.h"
#include "server/admin/moderation.h"
#include "server/admin/offline.h"
#include "server/admin/status.h"
#include "server/admin/tournament.h"
#include "server/instance/node_messages.h"

enum { COUNTDOWN_SECONDS_DEFAULT = 10, COUNTDOWN_SECONDS_MAX = 24 * 60 * 60 };

static bool run_say(const Request *request)
{
    char text[SETTING_TEXT_SIZE];
    if (!actor_may_speak(&request->actor, request->error) ||
        !request_text(request, 0, text, sizeof text))
        return false;
    instance_announce_everywhere(request->instance, text);
    request_record(request, false, "said %s", text);
    return true;
}

static bool run_reload(const Request *request)
{
    if (!request->process->reload(request->process->context, request->answer, request->error))
        return false;
    text_buffer_puts(request->answer, "Settings reloaded.\n");
    return true;
}

static bool run_shutdown(const Request *request)
{
    const char *when = request->operands[0];
    if (when && strcmp(when, "cancel") == 0)
        return shutdown_timer_cancel(request->process->shutdown) ||
               error_set(request->error, "no shutdown is counting down");
    int seconds = clients_first(&request->instance->clients) ? COUNTDOWN_SECONDS_DEFAULT : 0;
    if (when && !parse_integer(when, 0, COUNTDOWN_SECONDS_MAX, &seconds, request->error))
        return false;
    shutdown_timer_start(request->process->shutdown, seconds);
    text_buffer_printf(request->answer, "Shutting down in %d s.\n", seconds);
    return true;
}

static const Command SERVER_COMMANDS[] = {
    {"status", "[--json]", 0, 1, run_status, "show the load, tick times and dropped packets"},
    {"invite", "", 0, 0, run_invite, "print the link that friends join by"},
    {"pilots", "[--json]", 0, 1, run_pilots, "list who is connected"},
    {"say", "TEXT", 1, OPERANDS_ANY, run_say, "show a line to everybody"},
    {"kick", "WHO [REASON]", 1, OPERANDS_ANY, run_kick, "disconnect a name, key or address"},
    {"knocks", "", 0, 0, run_knocks, "list who was lately turned away by the allow-list"},
    {"feed", "", 0, 0, run_feed, "print joins, chat, news and results as they happen"},
    {"news", "[--json]", 0, 1, run_news, "show the universe's latest news"},
    {"events", "[--json]", 0, 1, run_events, "list its famines, sieges and other events"},
    {"start-event", "KIND SYSTEM [PILOTS]", 2, 3, run_start_event,
     "start a famine, plague, siege, incursion or rush"},
    {"stop-event", "NUMBER", 1, 1, run_stop_event, "end one, and pay for the work so far"},
    {"mode", "MODE [--now]", 1, 2, run_mode, "change the kind of match after this round"},
    {"cup", "[ACTION ...|--json]", 0, OPERANDS_ANY, run_cup,
     "show it; or knockout, round-robin, start, award, replay, cancel"},
    {"lock", "[OPTION=CHOICE]...", 0, OPERANDS_ANY, run_lock, "give both duellists one loadout"},
    {"unlock", "", 0, 0, run_unlock, "let them choose their own"},
    {"seat", "[NAME [NAME]]", 0, 2, run_seat, "keep the duel's seats for them, or for nobody"},
    {"best-of", "ROUNDS", 1, 1, run_best_of, "start a series of duels"},
    {"pause", "", 0, 0, run_pause, "pause the round"},
    {"resume", "", 0, 0, run_resume, "go on with it"},
    {"restart-round", "", 0, 0, run_restart_round, "discard it and play it again"},
    {"void-round", "", 0, 0, run_void_round, "end it, and count it for nothing"},
    {"void-result", "NUMBER", 1, 1, run_void_result, "take back the last finished round"},
    {"results", "[FIRST]", 0, 1, run_results, "export rounds as JSON, from that number on"},
    {"ratings", "[MODE]", 0, 1, run_ratings, "export the best ratings as JSON"},
    {"records", "", 0, 0, run_records, "export the best invasions as JSON"},
    {"nodes", "[--json]", 0, 1, run_nodes, "list the servers that share this universe"},
    {"drain", "[cancel]", 0, 1, run_drain,
     "move this node's pilots to the others, and wait for that"},
    {"reload", "", 0, 0, run_reload, "read the settings file again"},
    {"shutdown", "[SECONDS|cancel]", 0, 1, run_shutdown,
     "count down, then stop; alone, it waits for that"},
};

static const Command STORE_COMMANDS[] = {
    {"ban", "WHO [REASON] [--for TIME]", 1, OPERANDS_ANY, run_ban,
     "keep them out, for good or for such as 90s, 2h or 7d"},
    {"unban", "WHO", 1, OPERANDS_ANY, run_unban, "lift a ban"},
    {"bans", "[--json] [TEXT]", 0, OPERANDS_ANY, run_bans, "list or search the bans"},
    {"mute", "WHO [REASON] [--for TIME]", 1, OPERANDS_ANY, run_mute, "keep them off the radio"},
    {"unmute", "WHO", 1, OPERANDS_ANY, run_unmute, "lift a mute"},
    {"mutes", "[--json] [TEXT]", 0, OPERANDS_ANY, run_mutes, "list or search the mutes"},
    {"allow", "WHO", 1, OPERANDS_ANY, run_allow, "add them to the allow-list"},
    {"disallow", "WHO", 1, OPERANDS_ANY, run_disallow, "take them off it"},
    {"allowed", "[--json] [TEXT]", 0, OPERANDS_ANY, run_allowed, "list or search it"},
    {"role", "WHO ROLE", 2, OPERANDS_ANY, run_role, "make them an owner, moderator or player"},
    {"roles", "[--json] [TEXT]", 0, OPERANDS_ANY, run_roles, "list the staff"},
    {"log", "[TEXT]", 0, OPERANDS_ANY, run_log, "show or search public chat and the staff's acts"},
    {"reports", "[TEXT]", 0, OPERANDS_ANY, run_reports, "show or search the players' reports"},
    {"rename", "WHO NAME", 2, 2, run_rename, "rename a commander"},
    {"give", "WHO KEY", 2, 2, run_give, "give a commander to a new key"},
    {"delete", "WHO", 1, 1, run_delete, "delete a commander for good"},
    {"import", "FILE WHO [NAME]", 2, 4, run_import,
     "bring in a C64 or BBC save; --replace overwrites"},
};

static const Command CTL_COMMANDS[] = {
    {"commanders", "[TEXT]", 0, 1, run_commanders,
     "list commanders, or those with TEXT in the name"},
    {"commander", "WHO", 1, 1, run_commander, "show one, by name or key"},
    {"backup", "[FOLDER]", 0, 1, run_backup, "copy the commanders, key, bans and settings"},
    {"restore", "FOLDER", 1, 1, run_restore, "put a backup in place, once the server has stopped"},
};

const CommandGroup command_groups[COMMAND_PLACE_COUNT] = {
    [RUNS_IN_SERVER] = {"Commands for a running server", SERVER_COMMANDS,
                        COUNT_OF(SERVER_COMMANDS)},
    [RUNS_AT_STORE] = {"Moderating and changing commanders, with the server running or not",
                       STORE_COMMANDS, COUNT_OF(STORE_COMMANDS)},
    [RUNS_IN_CTL] = {"The data folder", CTL_COMMANDS, COUNT_OF(CTL_COMMANDS)},
};

bool command_check_operands(const Command *command, char *const *operands, Error *error)
{
    int count = 0;
    while (operands[count])
        count++;
    return (count >= command->operands_min && count <= command->operands_max) ||
           error_set(error, "%s takes %s", command->name,
                     *command->usage ? command->usage : "nothing after it");
}

const Command *command_find(char *const *words, CommandPlace *place, Error *error)
{
    return command_find_beside((Suggestion){.typed = words[0]}, words, place, error);
}

static const Command *look_up(const char *name, CommandPlace *place, Suggestion *suggestion)
{
    for (*place = 0; *place < COMMAND_PLACE_COUNT; ++*place) {
        const CommandGroup *group = &command_groups[*place];
        for (const Command *command = group->rows; command < group->rows + group->count;
             command++) {
            if (strcmp(command->name, name) == 0)
                return command;
            suggestion_consider(suggestion, command->name);
        }
    }
    return NULL;
}

const Command *command_named(const char *name)
{
    return look_up(name, &(CommandPlace){0}, &(Suggestion){.typed = name});
}

const Command *command_find_beside(Suggestion suggestion, char *const *words, CommandPlace *place,
                                   Error *error)
{
    const Command *command = look_up(words[0], place, &suggestion);
    if (command)
        return command_check_operands(command, words + 1, error) ? command : NULL;
    if (suggestion_is_likely(&suggestion))
        error_set(error, "there is no command '%.64s'; did you mean %s?", words[0],
                  suggestion.best);
    else
        error_set(error, "there is no command '%.64s'", words[0]);
    return NULL;
}

void command_run(Admin *admin, const Actor *actor, const Command *command, char **operands,
                 AdminReply *reply)
{
    Instance *instance = admin->instance;
    request_run((Request){.admin = admin,
                          .instance = instance,
                          .process = &admin->process,
                          .store = instance->store,
                          .journal = admin->journal,
                          .data = instance->options.folder,
                          .actor = *actor,
                          .operands = operands},
                command->run, reply);
}

void command_serve(Admin *admin, const Actor *actor, char **words, AdminReply *reply)
{
    CommandPlace place = RUNS_IN_SERVER;
    const Command *command = command_find(words, &place, &reply->error);
    if (command && place == RUNS_IN_CTL)
        error_set(&reply->error, "witchspace-ctl does %s by itself", command->name);
    if (command && place != RUNS_IN_CTL)
        command_run(admin, actor, command, words + 1, reply);
    else
        admin_reply_send(reply, false);
}
