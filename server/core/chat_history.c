#include "server/core/chat_history.h"

#include <stdlib.h>

void chat_line_release(ChatLine *line)
{
    if (line && --line->references == 0)
        free(line);
}

void chat_history_add(ChatHistory *history, ChatLine *line)
{
    line->references++;
    chat_line_release(history->lines[history->next]);
    history->lines[history->next] = line;
    history->next = (history->next + 1) % CHAT_HISTORY_LINES;
}

const ChatLine *chat_history_line(const ChatHistory *history, int index)
{
    return history->lines[(history->next + index) % CHAT_HISTORY_LINES];
}

void chat_history_free(ChatHistory *history)
{
    for (int i = 0; i < CHAT_HISTORY_LINES; i++)
        chat_line_release(history->lines[i]);
}
