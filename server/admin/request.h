/* One call of a command: its operands, what it acts on, and where its answer goes. */
#pragma once

#include "common/base/error.h"
#include "common/base/text_buffer.h"
#include "proto/control/server_status.h"
#include "server/admin/admin_socket.h"
#include "server/admin/shutdown_timer.h"
#include "server/instance/instance.h"

typedef struct cJSON cJSON;

/* What commands may ask of the process that runs the server. */
typedef struct {
    const JoinAdvice *advice;
    ShutdownTimer *shutdown;
    /* Reads the settings again, and writes what changed to `report`. */
    bool (*reload)(void *context, TextBuffer *report, Error *error);
    void *context;
} ProcessControl;

typedef struct {
    Instance *instance;            /* null in witchspace-ctl */
    const ProcessControl *process; /* the same */
    Store *store;                  /* null for RUNS_IN_CTL */
    const char *data;              /* the data folder */
    char **operands;               /* the words after the command's name, ending with null */
    TextBuffer *answer;
    Error *error;
    AdminReply **reply; /* for request_defer(); null in witchspace-ctl */
} Request;

/* For a command in the server that cannot answer yet. What the command returns is then ignored, and
 * it must fill in the reply and call admin_reply_send() later. */
AdminReply *request_defer(const Request *request);

/* Answers with one line of JSON. */
void request_answer_json(const Request *request, const cJSON *json);

/* Answers with the JSON if the first operand is --json, or else with what `print` makes of it.
 * Frees `json`. */
bool request_answer_either(const Request *request, cJSON *json,
                           void (*print)(const cJSON *, TextBuffer *));

/* A member of an object, for those `print` functions. */
double member_number(const cJSON *json, const char *name);
const char *member_text(const cJSON *json, const char *name);

/* Joins the operands from `first` on into one line of plain text. */
bool request_text(const Request *request, int first, char *text, size_t size);
