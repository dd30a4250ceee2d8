/* One call of a command: its operands, what it acts on, and where its answer goes.
 *
 * A command never waits for the store. It is a chain of steps instead, each of which either answers
 * or ends by naming the next:
 *
 *     Lookup *lookup = request_new_state(request, sizeof *lookup, NULL);
 *     return request_await(request, ACCESS_READ, read_rows, print_rows);
 */
#pragma once

#include "server/admin/actor.h"
#include "server/admin/admin.h"

typedef struct cJSON cJSON;
typedef struct Call Call;

typedef struct {
    Admin *admin;                  /* null in witchspace-ctl */
    Instance *instance;            /* the same */
    const ProcessControl *process; /* the same */
    Store *store;                  /* null for RUNS_IN_CTL */
    Journal *journal;              /* the same */
    const char *data;              /* the data folder */
    Actor actor;
    char **operands; /* the words after the command's name, ending with null */
    TextBuffer *answer;
    Error *error;
    Call *call;
} Request;

/* Returns whether the command has succeeded, unless it has named a next step. */
typedef bool RequestStep(const Request *request);

/* Runs on the store's thread, so it may use only the operands, actor, answer and state. */
typedef bool RequestWork(Database *database, const Request *request, Error *error);

/* Runs a command on a copy of the operands, and sends the reply when it has finished. It fills in
 * the last three members of the request. */
void request_run(Request request, RequestStep *command, AdminReply *reply);

/* Zeroed memory that lasts until the command ends. `release` is then called, unless it is null. */
void *request_new_state(const Request *request, size_t size, void (*release)(void *state));
void *request_state(const Request *request);

/* Runs `work` as one transaction, and then `next` unless that failed. With no work, it waits for
 * the requests that are queued already. With no next step, the command then succeeds. */
bool request_await(const Request *request, Access access, RequestWork *work, RequestStep *next);

/* Runs `next` after the next tick. It needs a running server. */
bool request_await_tick(const Request *request, RequestStep *next);

/* For the list in Admin. The second fails each command. */
void requests_resume(List *waiting);
void requests_abandon(List *waiting);

/* For a command that sends its reply itself, later, with admin_reply_send(). What the command
 * returns is then ignored. */
AdminReply *request_defer(const Request *request);

static inline bool request_is_from_game(const Request *request)
{
    return request->actor.player_id != NO_PILOT;
}

/* Null unless the command came from a player who is still connected. */
Client *request_client(const Request *request);

/* Puts what the actor did in the journal and the log. */
void request_record(const Request *request, bool owners_only, const char *format, ...)
    PRINTF_LIKE(3);

void request_drop_operand(const Request *request, int index);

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
