#include "server/admin/feed.h"

#include <cJSON.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/base/text.h"
#include "common/base/util.h"
#include "common/platform/clock.h"
#include "server/instance/webhook_format.h"
#include "server/modes/universe/universe.h"
#include "server/spectate/spectators.h"

enum { SUBSCRIBERS_MAX = 32, HELD_ITEMS_MAX = 20000, TEXT_SIZE = HEADLINE_SIZE + LINE_SIZE };

static const char *const KIND_NAMES[FEED_KIND_COUNT] = {"join", "chat", "news", "result"};

typedef struct {
    ListNode node;
    double due_s;
    int64_t time_s;
    FeedKind kind;
    char name[NAME_SIZE];
    char text[TEXT_SIZE];
} Item;

struct Feed {
    const Instance *instance;
    Webhook *webhook;
    List held;
    int held_count;
    int64_t opened_s, last_headline;
    AdminReply *subscribers[SUBSCRIBERS_MAX];
    int subscriber_count;
};

Feed *feed_open(const Instance *instance, Webhook *webhook)
{
    Feed *feed = allocate(1, sizeof *feed);
    *feed = (Feed){.instance = instance, .webhook = webhook, .opened_s = unix_time_s()};
    return feed;
}

void feed_close(Feed *feed)
{
    while (feed->held.first)
        free(LIST_ITEM(list_pop(&feed->held), Item, node));
    for (int i = 0; i < feed->subscriber_count; i++)
        admin_reply_send(feed->subscribers[i], true);
    free(feed);
}

void feed_publish(Feed *feed, FeedKind kind, const char *name, const char *text)
{
    const Settings *settings = feed->instance->options.settings;
    bool is_followed = feed->subscriber_count > 0 || settings->moderation.webhook[0];
    if (!is_followed || feed->held_count == HELD_ITEMS_MAX)
        return;
    Item *item = allocate(1, sizeof *item);
    *item = (Item){.due_s = monotonic_s() + spectators_delay_seconds(settings),
                   .time_s = unix_time_s(),
                   .kind = kind};
    text_make_plain(name, item->name, sizeof item->name);
    text_make_plain(text, item->text, sizeof item->text);
    list_append(&feed->held, &item->node);
    feed->held_count++;
}

static void take_news(Feed *feed)
{
    const SharedCache *cache = universe_shared(feed->instance->game);
    for (int i = cache ? cache->headline_count - 1 : -1; i >= 0; i--) {
        const Headline *headline = &cache->headlines[i];
        if ((int64_t)headline->id <= feed->last_headline)
            continue;
        feed->last_headline = (int64_t)headline->id;
        if (headline->time_s >= feed->opened_s)
            feed_publish(feed, FEED_NEWS, "", headline->text);
    }
}

static void write_json(const Item *item, TextBuffer *out)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "time", time_format_utc(item->time_s, TIME_ISO).text);
    cJSON_AddStringToObject(json, "kind", KIND_NAMES[item->kind]);
    cJSON_AddStringToObject(json, "name", item->name);
    cJSON_AddStringToObject(json, "text", item->text);
    char *text = cJSON_PrintUnformatted(json);
    text_buffer_printf(out, "%s\n", text);
    cJSON_free(text);
    cJSON_Delete(json);
}

/* Each line starts with words of ours, so that no typed text can pass for news or a result. */
static void post(Webhook *webhook, const Item *item)
{
    TextBuffer line = {0};
    text_buffer_printf(&line, "`%s` ", KIND_NAMES[item->kind]);
    if (item->kind == FEED_CHAT) {
        text_buffer_puts(&line, "**");
        webhook_escape(&line, item->name);
        text_buffer_puts(&line, "**: ");
    }
    webhook_escape(&line, item->text);
    webhook_add_line(webhook, text_buffer_text(&line));
    text_buffer_free(&line);
}

static void send_to_subscribers(Feed *feed, const char *text)
{
    int kept = 0;
    for (int i = 0; i < feed->subscriber_count; i++) {
        if (admin_reply_stream(feed->subscribers[i], text))
            feed->subscribers[kept++] = feed->subscribers[i];
        else
            admin_reply_send(feed->subscribers[i], false);
    }
    feed->subscriber_count = kept;
}

void feed_update(Feed *feed)
{
    take_news(feed);
    TextBuffer lines = {0};
    for (Item *item; (item = LIST_ITEM(feed->held.first, Item, node));) {
        if (item->due_s > monotonic_s())
            break;
        write_json(item, &lines);
        if (node_speaks_for_all(feed->instance->node))
            post(feed->webhook, item);
        list_pop(&feed->held);
        feed->held_count--;
        free(item);
    }
    if (lines.length > 0)
        send_to_subscribers(feed, text_buffer_text(&lines));
    text_buffer_free(&lines);
}

bool feed_is_busy(const Feed *feed)
{
    return feed->held.first != NULL;
}

void feed_subscribe(Feed *feed, AdminReply *reply)
{
    /* Only a write shows that a subscriber has gone. witchspace-ctl leaves out empty lines. */
    send_to_subscribers(feed, "\n");
    if (feed->subscriber_count == SUBSCRIBERS_MAX) {
        admin_reply_send(reply,
                         error_set(&reply->error, "%d programs are following the feed already",
                                   SUBSCRIBERS_MAX));
        return;
    }
    feed->subscribers[feed->subscriber_count++] = reply;
    admin_reply_stream(reply, "\n");
}
