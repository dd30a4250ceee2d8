#include "server/instance/webhook_format.h"

#include <cJSON.h>
#include <string.h>

#define ZERO_WIDTH_SPACE "\xe2\x80\x8b"

enum { FLAG_SUPPRESS_EMBEDS = 1 << 2 };

static bool is_printable_ascii(const char *text)
{
    while (*text > ' ' && *text <= '~')
        text++;
    return !*text;
}

bool webhook_url_parse(WebTarget *target, const char *url, Error *error)
{
    bool is_web = strncmp(url, "https://", strlen("https://")) == 0 ||
                  strncmp(url, "http://", strlen("http://")) == 0;
    const char *path = is_web ? server_address_read(&target->server, url, HTTPS_PORT) : NULL;
    if (!path || (*path && *path != '/') || !is_printable_ascii(url))
        return error_set(error, "it must be a URL such as https://discord.com/api/webhooks/...");
    target->path = *path ? path : "/";
    target->ip = NULL;
    return true;
}

void webhook_escape(TextBuffer *out, const char *text)
{
    for (; *text; text++) {
        if (strchr("\\*_~`|<>[]#", *text))
            text_buffer_puts(out, "\\");
        text_buffer_append(out, text, 1);
        /* Other services take this format too, and may not honour allowed_mentions. */
        if (*text == '@' || *text == '<' || (*text == ':' && text[1] == '/'))
            text_buffer_puts(out, ZERO_WIDTH_SPACE);
    }
}

char *webhook_body(const char *content)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "content", content);
    cJSON_AddArrayToObject(cJSON_AddObjectToObject(json, "allowed_mentions"), "parse");
    cJSON_AddNumberToObject(json, "flags", FLAG_SUPPRESS_EMBEDS);
    char *text = cJSON_PrintUnformatted(json);
    cJSON_Delete(json);
    return text;
}
