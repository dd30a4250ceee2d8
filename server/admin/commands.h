/* The table of witchspace-ctl's commands. The server dispatches by it, and witchspace-ctl uses it
 * for its help and to check a call. game_commands.c opens some of them to players. */
#pragma once

#include "common/base/suggestion.h"
#include "server/admin/request.h"

enum { OPERANDS_ANY = 1 << 16 };

typedef struct {
    const char *name;
    const char *usage;
    int operands_min, operands_max;
    RequestStep *run;
    const char *help;
} Command;

typedef enum {
    RUNS_IN_SERVER,
    RUNS_AT_STORE, /* in the server if one is running, and otherwise in witchspace-ctl */
    RUNS_IN_CTL,
    COMMAND_PLACE_COUNT,
} CommandPlace;

typedef struct {
    const char *heading;
    const Command *rows;
    int count;
} CommandGroup;

extern const CommandGroup command_groups[COMMAND_PLACE_COUNT];

/* The command that `words` name, or null if there is none or it has too few or too many operands.
 */
const Command *command_find(char *const *words, CommandPlace *place, Error *error);

/* The same, for a caller that has already added its own commands to `suggestion`. */
const Command *command_find_beside(Suggestion suggestion, char *const *words, CommandPlace *place,
                                   Error *error);

/* Null if there is none. */
const Command *command_named(const char *name);

bool command_check_operands(const Command *command, char *const *operands, Error *error);

/* Each runs a command in the server, and sends the reply. Neither asks whether the actor may give
 * it. The second finds it by the first word. */
void command_run(Admin *admin, const Actor *actor, const Command *command, char **operands,
                 AdminReply *reply);
void command_serve(Admin *admin, const Actor *actor, char **words, AdminReply *reply);
