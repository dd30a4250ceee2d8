/* How the match stands, as the server last told it. Zeroed, it is no match at all. */
#pragma once

#include <cJSON.h>

#include "client/app/wording.h"
#include "proto/messages/message.h"

typedef struct {
    MsgMatch state;
    double heard_s;
    bool duelling;
    MsgDuel duel;
} MatchNews;

void match_news_hear(MatchNews *news, const Message *message, double now_s);

/* On the phase's clock, rounded up; 0 when there is none. */
int match_news_seconds_left(const MatchNews *news, double now_s);

/* A few words on how the last round ended, such as "Cyan wins on time"; "" if none has. */
Words match_news_verdict(const MatchNews *news);

/* Adds fields to a script's `state`. */
void match_news_describe(const MatchNews *news, double now_s, cJSON *json);
