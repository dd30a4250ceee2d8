#include "server/admin/reply.h"

#include <stdlib.h>

#include "common/base/util.h"

AdminReply *admin_reply_new(void (*deliver)(AdminReply *, bool), void *recipient)
{
    AdminReply *reply = allocate(1, sizeof *reply);
    *reply = (AdminReply){.deliver = deliver, .recipient = recipient};
    return reply;
}

void admin_reply_send(AdminReply *reply, bool succeeded)
{
    if (reply->recipient)
        reply->deliver(reply, succeeded);
    text_buffer_free(&reply->text);
    free(reply);
}

bool admin_reply_stream(AdminReply *reply, const char *text)
{
    if (reply->recipient)
        reply->stream(reply, text);
    return reply->recipient != NULL;
}
