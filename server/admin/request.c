#include "server/admin/request.h"

#include <cJSON.h>
#include <stdio.h>
#include <string.h>

#include "common/base/text.h"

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

AdminReply *request_defer(const Request *request)
{
    AdminReply *reply = *request->reply;
    *request->reply = NULL;
    return reply;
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
