/* The administration of a running server. It takes commands from witchspace-ctl and from players,
 * and keeps what lasts between them: the journal, the feed and a vote. */
#pragma once

#include "proto/control/server_status.h"
#include "server/admin/feed.h"
#include "server/admin/journal.h"
#include "server/admin/shutdown_timer.h"
#include "server/admin/vote_state.h"
#include "server/instance/instance.h"

/* What commands may ask of the process that runs the server. */
typedef struct {
    const JoinAdvice *advice;
    ShutdownTimer *shutdown;
    /* Reads the settings again, and writes what changed to `report`. */
    bool (*reload)(void *context, TextBuffer *report, Error *error);
    void *context;
} ProcessControl;

typedef struct {
    Instance *instance;
    ProcessControl process;
    Journal *journal;
    Feed *feed;
    Vote vote;
    List waiting; /* commands that are in request_await_tick */
    double reports_full_at_s[ORIGIN_COUNT];
} Admin;

Admin *admin_open(Instance *instance, ProcessControl process, Webhook *webhook);

/* Finishes or fails every command that is under way. Call it before closing the instance. */
void admin_close(Admin *admin);

/* Whether it needs ticks, even on an empty server. */
bool admin_is_busy(const Admin *admin);
