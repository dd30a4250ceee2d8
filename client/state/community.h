/* The client's copy of a universe's events, its news, and the player's mail. */
#pragma once

#include <cJSON.h>

#include "client/state/career_state.h"
#include "client/state/format.h"
#include "client/state/radio.h"

enum { COMMUNITY_EVENTS_MAX = 128, COMMUNITY_HEADLINES_MAX = 60 };

typedef struct {
    CommunityRules rules;
    int64_t greeted_s; /* on the server's clock */
    double greeted_local_s;

    MsgGalaxyEvent events[COMMUNITY_EVENTS_MAX]; /* newest first */
    int event_count;
    bool honours_asked;
    SystemId honours_system; /* the last whose honours were asked for */

    Headline headlines[COMMUNITY_HEADLINES_MAX]; /* newest first */
    int headline_count;
    int64_t news_read; /* as the last visit ended */
    int64_t news_seen; /* as the news page was last open */

    Letter letters[MAILBOX_SIZE]; /* newest first */
    int letter_count, letters_unseen;
    MsgPostAnswer post_answer;
    int post_answers; /* how many have come */
} Community;

/* What is new is also announced at the station, or on the radio. */
void community_apply(Community *community, CareerState *career_state, Radio *radio,
                     const Message *message, double now_s);

/* The server's calendar, given the client's clock. */
int64_t community_time_s(const Community *community, double now_s);

/* The event that is affecting a system, or NULL. */
const MsgGalaxyEvent *community_event_at(const Community *community, SystemId system, double now_s);

/* Whether a headline came out between the player's last visit and this one. */
bool community_was_missed(const Community *community, const Headline *headline);

int community_unseen_news(const Community *community);

/* "12 of 40 tonnes", or the warlord's name once only they are left. */
ShortText community_progress_text(const GalaxyEvent *event);

/* "120.0 Cr", "3 t of Food", or nothing. */
ShortText community_parcel_text(const Parcel *parcel);

/* Adds fields to a script's `state`. */
void community_describe(const Community *community, cJSON *json);
