/* The last lines of chat that each player received. A report quotes this copy, so that nobody can
 * put words in another's mouth. Listeners share one copy of a line. */
#pragma once

#include "proto/link/identity.h"
#include "proto/messages/radio.h"

enum { CHAT_HISTORY_LINES = 12 };

typedef struct {
    int references;
    PublicKey speaker;
    char name[NAME_SIZE];
    bool scrambled; /* so the name is not for the public */
    Audience audience;
    char text[LINE_SIZE];
} ChatLine;

/* It starts as all zeros. */
typedef struct {
    ChatLine *lines[CHAT_HISTORY_LINES]; /* a ring */
    int next;
} ChatHistory;

void chat_line_release(ChatLine *line);

void chat_history_add(ChatHistory *history, ChatLine *line);

/* Counting from the oldest place. NULL for a place that has not been filled yet. */
const ChatLine *chat_history_line(const ChatHistory *history, int index);

void chat_history_free(ChatHistory *history);
