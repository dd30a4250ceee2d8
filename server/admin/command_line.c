#include "server/admin/command_line.h"

#include <string.h>

void command_line_add(CommandLine *line, const char *word, size_t length)
{
    if (length == 0 || line->count == COMMAND_WORDS_MAX || line->used + length >= sizeof line->text)
        return;
    line->words[line->count++] = memcpy(line->text + line->used, word, length);
    line->used += length + 1;
}

void command_line_split(CommandLine *line, const char *text)
{
    while (*(text += strspn(text, " "))) {
        const char *closing = *text == '"' ? strchr(text + 1, '"') : NULL;
        size_t length = closing ? (size_t)(closing - text - 1) : strcspn(text, " ");
        command_line_add(line, closing ? text + 1 : text, length);
        text = closing ? closing + 1 : text + length;
    }
}
