/* What witchspace-ctl can ask of a running server. One table gives the server its dispatch, and
 * witchspace-ctl its help and its check of a call. */
#pragma once

#include <stdio.h>

#include "common/problem.h"

typedef struct Host Host;

typedef struct {
    Host *host;
    char **operands; /* the words after the command's name, ending with null */
    FILE *answer;
    Problem *problem;
} Request;

enum { OPERANDS_ANY = 1 << 16 };

typedef struct {
    const char *name;
    const char *usage;
    int operands_min, operands_max;
    bool (*run)(const Request *request);
    const char *help;
} Command;

extern const Command commands[];
extern const int command_count;

/* The command that these words call for, or null if they do not fit one. */
const Command *command_find(char *const *words, Problem *problem);

/* An AdminHandler. */
bool command_run(void *host, char **words, FILE *answer, Problem *problem);

/* Joins the operands from `first` on into one line of plain text. */
bool request_text(const Request *request, int first, char *text, size_t size);
