#include "server/admin/commands.h"

#include <string.h>

#include "common/base/options.h"
#include "common/base/util.h"
#include "server/admin/community.h"
#include "server/admin/edits.h"
#include "server/admin/match_export.h"
#include "server/admin/moderation.h"
#include "server/admin/offline.h"
#include "server/admin/status.h"
#include "server/admin/tournament.h"

enum { COUNTDOWN_SECONDS_DEFAULT = 10, COUNTDOWN_SECONDS_MAX = 24 * 60 * 60 };

static bool run_say(const Request *request)
{
    char text[SETTING_TEXT_SIZE];
    if (!request_text(request, 0, text, sizeof text))
        return false;
    instance_announce(request->instance, text, ANNOUNCE_IN_TURN);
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
    {"kick", "WHO", 1, OPERANDS_ANY, run_kick, "disconnect a name, key or address"},
    {"ban", "WHO [REASON]", 1, OPERANDS_ANY, run_ban, "disconnect them and keep them out"},
    {"unban", "WHO", 1, OPERANDS_ANY, run_unban, "lift a ban"},
    {"bans", "", 0, 0, run_bans, "list the bans"},
    {"mute", "WHO [REASON]", 1, OPERANDS_ANY, run_mute, "keep them off the radio"},
    {"unmute", "WHO", 1, OPERANDS_ANY, run_unmute, "lift a mute"},
    {"mutes", "", 0, 0, run_mutes, "list the mutes"},
    {"news", "[--json]", 0, 1, run_news, "show the universe's latest news"},
    {"events", "[--json]", 0, 1, run_events, "list its famines, sieges and other events"},
    {"start-event", "KIND SYSTEM [PILOTS]", 2, 3, run_start_event,
     "start a famine, plague, siege, incursion or rush"},
    {"stop-event", "NUMBER", 1, 1, run_stop_event, "end one, and pay for the work so far"},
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
    {"ratings", "", 0, 0, run_ratings, "export the best ratings as JSON"},
    {"reload", "", 0, 0, run_reload, "read the settings file again"},
    {"shutdown", "[SECONDS|cancel]", 0, 1, run_shutdown,
     "count down, then stop; alone, it waits for that"},
};

static const Command STORE_COMMANDS[] = {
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
    [RUNS_AT_STORE] = {"Changing commanders, with the server running or not", STORE_COMMANDS,
                       COUNT_OF(STORE_COMMANDS)},
    [RUNS_IN_CTL] = {"The data folder", CTL_COMMANDS, COUNT_OF(CTL_COMMANDS)},
};

static bool check_operands(const Command *command, char *const *operands, Error *error)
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

const Command *command_find_beside(Suggestion suggestion, char *const *words, CommandPlace *place,
                                   Error *error)
{
    for (*place = 0; *place < COMMAND_PLACE_COUNT; ++*place) {
        const CommandGroup *group = &command_groups[*place];
        for (const Command *command = group->rows; command < group->rows + group->count;
             command++) {
            if (strcmp(command->name, words[0]) == 0)
                return check_operands(command, words + 1, error) ? command : NULL;
            suggestion_consider(&suggestion, command->name);
        }
    }
    if (suggestion_is_likely(&suggestion))
        error_set(error, "there is no command '%.64s'; did you mean %s?", words[0],
                  suggestion.best);
    else
        error_set(error, "there is no command '%.64s'", words[0]);
    return NULL;
}

void command_serve(Instance *instance, const ProcessControl *process, char **words,
                   AdminReply *reply)
{
    CommandPlace place = RUNS_IN_SERVER;
    const Command *command = command_find(words, &place, &reply->error);
    if (command && place == RUNS_IN_CTL) {
        error_set(&reply->error, "witchspace-ctl does %s by itself", command->name);
        command = NULL;
    }
    AdminReply *undeferred = reply;
    Request request = {.instance = instance,
                       .process = process,
                       .store = instance->store,
                       .data = instance->options.folder,
                       .operands = words + 1,
                       .answer = &reply->text,
                       .error = &reply->error,
                       .reply = &undeferred};
    bool succeeded = command && command->run(&request);
    if (undeferred)
        admin_reply_send(reply, succeeded);
}
