#include <assert.h>

#include "proto/messages/message.h"

static void describe_percents(Wire *w, int8_t percents[GOOD_COUNT])
{
    wire_begin(w);
    for (Good good = 0; good < GOOD_COUNT; good++)
        WIRE_INT(w, percents[good], SHIFT_PERCENT_MIN, SHIFT_PERCENT_MAX);
    wire_end(w);
}

void describe_finances(Wire *w, MsgFinances *m)
{
    WIRE_INT(w, m->earnings.net_tenths, -CASH_TENTHS_MAX, CASH_TENTHS_MAX);
    WIRE_INT(w, m->earnings.given_tenths, 0, CASH_TENTHS_MAX);
    describe_percents(w, m->shift.buy_percent);
    describe_percents(w, m->shift.sell_percent);
    WIRE_INT(w, m->shift.relief_event, 0, UINT32_MAX);
    wire_require(w, market_shift_valid(&m->shift));
}

void describe_community(Wire *w, MsgCommunity *m)
{
    wire_bool(w, &m->rules.markets);
    wire_bool(w, &m->rules.events);
    wire_bool(w, &m->rules.news);
    wire_bool(w, &m->rules.gifts);
    wire_bool(w, &m->rules.mail);
    wire_bool(w, &m->rules.friends);
    WIRE_INT(w, m->now_s, 0, TIME_S_MAX);
    WIRE_INT(w, m->news_read, 0, INT64_MAX);
}

void describe_galaxy_event(Wire *w, MsgGalaxyEvent *m)
{
    GalaxyEvent *event = &m->event;
    WIRE_INT(w, event->id, 1, UINT32_MAX);
    WIRE_INT(w, event->kind, 0, GALAXY_EVENT_KINDS - 1);
    wire_system(w, &event->system);
    WIRE_INT(w, event->state, 0, GALAXY_EVENT_STATES - 1);
    WIRE_INT(w, event->ends_s, 0, TIME_S_MAX);
    WIRE_INT(w, event->target_points, 1, INT32_MAX);
    WIRE_INT(w, event->progress_points, 0, INT32_MAX);
    WIRE_INT(w, event->contributors, 0, INT32_MAX);
    for (int i = 0; i < EVENT_LEADERS_MAX; i++)
        wire_text(w, event->leaders[i], NAME_SIZE);
    WIRE_INT(w, m->own_points, 0, INT32_MAX);
    wire_require(w, galaxy_event_valid(event));
}

void describe_headline(Wire *w, Headline *m)
{
    WIRE_INT(w, m->id, 0, INT64_MAX);
    WIRE_INT(w, m->kind, 0, HEADLINE_KINDS - 1);
    WIRE_INT(w, m->time_s, 0, TIME_S_MAX);
    wire_system(w, &m->system);
    wire_text(w, m->text, sizeof m->text);
}

void describe_ask_honours(Wire *w, MsgAskHonours *m)
{
    wire_system(w, &m->system);
}

static void describe_parcel(Wire *w, Parcel *m)
{
    WIRE_INT(w, m->cash_tenths, 0, CASH_TENTHS_MAX);
    WIRE_INT(w, m->good, 0, GOOD_COUNT - 1);
    WIRE_INT(w, m->units, 0, UINT8_MAX);
}

void describe_letter(Wire *w, MsgLetter *m)
{
    Letter *letter = &m->letter;
    WIRE_INT(w, letter->id, 0, INT64_MAX);
    WIRE_INT(w, letter->kind, 0, LETTER_KINDS - 1);
    WIRE_INT(w, letter->sent_s, 0, TIME_S_MAX);
    wire_text(w, letter->from, sizeof letter->from);
    wire_text(w, letter->text, sizeof letter->text);
    describe_parcel(w, &letter->parcel);
    wire_system(w, &letter->station);
    wire_bool(w, &letter->collected);
    wire_bool(w, &letter->blocked);
    wire_bool(w, &m->is_new);
}

void describe_post(Wire *w, MsgPost *m)
{
    wire_text(w, m->to, sizeof m->to);
    wire_text(w, m->text, sizeof m->text);
    describe_parcel(w, &m->parcel);
}

void describe_post_answer(Wire *w, MsgPostAnswer *m)
{
    WIRE_INT(w, m->result, 0, POST_RESULT_COUNT - 1);
}

void describe_block(Wire *w, MsgBlock *m)
{
    WIRE_INT(w, m->letter, 0, INT64_MAX);
    wire_bool(w, &m->blocked);
}

const char *headline_kind_word(HeadlineKind kind)
{
    static const char *const words[HEADLINE_KINDS] = {"event_begun", "event_ended", "promotion",
                                                      "murder", "record"};
    assert(kind < HEADLINE_KINDS);
    return words[kind];
}

const char *post_result_text(PostResult result)
{
    static const char *const texts[POST_RESULT_COUNT] = {
        [POST_SENT] = "Posted.",
        [POST_MALFORMED] = "A letter needs a name, and some words, cash or cargo.",
        [POST_NOT_DOCKED] = "You must be docked to post a letter.",
        [POST_NO_MAIL] = "This server carries no mail.",
        [POST_NO_GIFTS] = "This server carries no gifts.",
        [POST_MUTED] = "You are muted, so you can send a gift but no words.",
        [POST_TOO_FAST] = "The clerk cannot stamp them that fast. Wait a moment.",
        [POST_NOT_EARNED] = "You can give only what you have earned.",
        [POST_NOT_ABOARD] = "You do not have that to give.",
        [POST_CONTRABAND] = "The post office will not touch contraband.",
        [POST_CANNOT_SAVE] = "The server cannot save just now, so nothing was posted.",
    };
    assert(result < POST_RESULT_COUNT);
    return texts[result];
}
