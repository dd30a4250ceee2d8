/* The feed of what happens in public: joins, chat, news and results. It goes to `witchspace-ctl
 * feed` and to the webhook, and is held back for as long as spectators are. */
#pragma once

#include "server/admin/reply.h"
#include "server/admin/webhook.h"
#include "server/instance/instance.h"

typedef struct Feed Feed;

Feed *feed_open(const Instance *instance, Webhook *webhook);

/* Ends each subscriber's answer. What is still held back is dropped. */
void feed_close(Feed *feed);

void feed_publish(Feed *feed, FeedKind kind, const char *name, const char *text);

/* Takes in the latest news, and sends what is due. */
void feed_update(Feed *feed);

bool feed_is_busy(const Feed *feed);

/* Takes over the reply, and streams JSON lines to it. */
void feed_subscribe(Feed *feed, AdminReply *reply);
