#include "server/admin/request.h"

#include <cJSON.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/text.h"
#include "common/platform/log.h"

bool request_text(const Request *request, int first, char *text, size_t size)
{
    size_t used = 0;
    text[0] = '\0';
    for (char **word = request->operands + first; *word; word++) {
        used += (size_t)snprintf(text + used, size - used, "%s%s", used ? " " : "", *word);
        if (used >= size)
            return error_set(request->error, "the text is longer than %zu bytes", size - 1);
    }
    text_make_plain(text, text, size);
    return true;
}

void request_answer_json(const Request *request, const cJSON *json)
{
    char *text = cJSON_PrintUnformatted(json);
    text_buffer_printf(request->answer, "%s\n", text);
    cJSON_free(text);
}

Client *request_client(const Request *request)
{
    return request_is_from_game(request)
               ? clients_find_player(&request->instance->clients, request->actor.player_id)
               : NULL;
}

void request_record(const Request *request, bool owners_only, const char *format, ...)
{
    char act[JOURNAL_TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(act, sizeof act, format, arguments);
    va_end(arguments);
    const Actor *actor = &request->actor;
    if (request->instance)
        log_info("%s (by %s)", act, actor->name);
    journal_add(request->journal, JOURNAL_ACT,
                owners_only || !privacy_reveals(actor->privacy, PRIVACY_PUBLIC), "%s: %s",
                actor->name, act);
}

void request_drop_operand(const Request *request, int index)
{
    char **word = request->operands + index;
    free(*word);
    while ((word[0] = word[1]))
        word++;
}

double member_number(const cJSON *json, const char *name)
{
    return cJSON_GetNumberValue(cJSON_GetObjectItem(json, name));
}

const char *member_text(const cJSON *json, const char *name)
{
    return cJSON_GetStringValue(cJSON_GetObjectItem(json, name));
}

bool request_answer_either(const Request *request, cJSON *json,
                           void (*print)(const cJSON *, TextBuffer *))
{
    const char *form = request->operands[0];
    bool understood = !form || strcmp(form, "--json") == 0;
    if (!form)
        print(json, request->answer);
    else if (understood)
        request_answer_json(request, json);
    cJSON_Delete(json);
    return understood || error_set(request->error, "expected --json, not '%.64s'", form);
}
