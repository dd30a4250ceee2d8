/* The life of one command: its steps, the waits between them, and its reply. */
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "server/admin/request.h"

struct Call {
    StoreRequest store_request;
    Request request;
    AdminReply *reply; /* null after request_defer */
    void *state;
    void (*release)(void *state);
    RequestWork *work;
    RequestStep *next; /* null unless it is waiting */
    ListNode node;
};

static char **copy_words(char *const *words)
{
    int count = 0;
    while (words[count])
        count++;
    char **copy = allocate(count + 1, sizeof *copy);
    for (int i = 0; i < count; i++)
        copy[i] = memcpy(allocate(strlen(words[i]) + 1, 1), words[i], strlen(words[i]));
    return copy;
}

static void finish(Call *call, bool succeeded)
{
    if (call->release)
        call->release(call->state);
    if (call->reply)
        admin_reply_send(call->reply, succeeded);
    for (char **word = call->request.operands; *word; word++)
        free(*word);
    free(call->request.operands);
    free(call->state);
    free(call);
}

static void run_next_step(Call *call)
{
    RequestStep *step = call->next;
    call->next = NULL;
    bool succeeded = step(&call->request);
    if (!call->next)
        finish(call, succeeded);
}

void request_run(Request request, RequestStep *command, AdminReply *reply)
{
    Call *call = allocate(1, sizeof *call);
    request.operands = copy_words(request.operands);
    request.answer = &reply->text;
    request.error = &reply->error;
    request.call = call;
    *call = (Call){.request = request, .reply = reply, .next = command};
    run_next_step(call);
}

AdminReply *request_defer(const Request *request)
{
    AdminReply *reply = request->call->reply;
    request->call->reply = NULL;
    return reply;
}

void *request_new_state(const Request *request, size_t size, void (*release)(void *state))
{
    request->call->release = release;
    return request->call->state = allocate(1, size);
}

void *request_state(const Request *request)
{
    return request->call->state;
}

static bool run_work(Database *database, void *argument, Error *error)
{
    const Call *call = argument;
    return call->work(database, &call->request, error);
}

static void on_work_done(StoreRequest *store_request)
{
    Call *call = store_request->owner;
    if (store_request->ok) {
        run_next_step(call);
        return;
    }
    *call->request.error = store_request->error;
    finish(call, false);
}

static bool succeed(UNUSED const Request *request)
{
    return true;
}

bool request_await(const Request *request, Access access, RequestWork *work, RequestStep *next)
{
    Call *call = request->call;
    call->store_request = (StoreRequest){.on_done = on_work_done, .owner = call};
    call->work = work;
    call->next = next ? next : succeed;
    store_submit_aside(request->store, access, work ? run_work : NULL, &call->store_request);
    return true;
}

bool request_await_tick(const Request *request, RequestStep *next)
{
    request->call->next = next;
    list_append(&request->admin->waiting, &request->call->node);
    return true;
}

void requests_resume(List *waiting)
{
    List due = {0}; /* a step may wait again */
    list_append_all(&due, waiting);
    while (due.first)
        run_next_step(LIST_ITEM(list_pop(&due), Call, node));
}

void requests_abandon(List *waiting)
{
    while (waiting->first) {
        Call *call = LIST_ITEM(list_pop(waiting), Call, node);
        finish(call, error_set(call->request.error, "the server is stopping"));
    }
}
