/* The table of witchspace-ctl's commands. The server dispatches by it, and witchspace-ctl uses it
 * for its help and to check a call. */
#pragma once

#include "common/base/suggestion.h"
#include "server/admin/request.h"

enum { OPERANDS_ANY = 1 << 16 };

typedef struct {
    const char *name;
    const char *usage;
    int operands_min, operands_max;
    bool (*run)(const Request *request);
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

/* Runs a command that came over the admin socket, and sends the reply. */
void command_serve(Instance *instance, const ProcessControl *process, char **words,
                   AdminReply *reply);
