/* What witchspace-ctl can do to a server or its data folder. One table gives the server its
 * dispatch, and witchspace-ctl its help and its check of a call. */
#pragma once

#include <stdio.h>

#include "common/base/error.h"
#include "common/base/nearest.h"

typedef struct cJSON cJSON;
typedef struct Host Host;
typedef struct Store Store;

typedef struct {
    Host *host;   /* null in witchspace-ctl */
    Store *store; /* null for RUNS_IN_CTL */
    const char *data;
    char **operands; /* the words after the command's name, ending with null */
    FILE *answer;
    Error *error;
} Request;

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

/* The command that these words call for, or null if they do not fit one. */
const Command *command_find(char *const *words, CommandPlace *place, Error *error);

/* The same for a caller with commands of its own, which it has offered to `nearest`. */
const Command *command_find_beside(Nearest nearest, char *const *words, CommandPlace *place,
                                   Error *error);

/* An AdminHandler, whose context is the Host. */
bool command_run(void *context, char **words, FILE *answer, Error *error);

/* Answers with one line of JSON. */
void request_answer_json(const Request *request, const cJSON *json);

/* Joins the operands from `first` on into one line of plain text. */
bool request_text(const Request *request, int first, char *text, size_t size);
