/* The answer to a command, on its way to whoever asked: witchspace-ctl, or a player in the game. */
#pragma once

#include "common/base/error.h"
#include "common/base/text_buffer.h"

typedef struct AdminReply AdminReply;

struct AdminReply {
    TextBuffer text; /* sent on success */
    Error error;     /* sent on failure */

    void (*deliver)(AdminReply *reply, bool succeeded);
    /* Sends part of an answer that has no end. It is null if the recipient cannot take one. */
    void (*stream)(AdminReply *reply, const char *text);
    void *recipient; /* null once they have gone, and then neither function is called */
};

AdminReply *admin_reply_new(void (*deliver)(AdminReply *, bool), void *recipient);

/* Frees the reply. */
void admin_reply_send(AdminReply *reply, bool succeeded);

/* Returns false if the recipient has gone. */
bool admin_reply_stream(AdminReply *reply, const char *text);
