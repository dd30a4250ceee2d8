#include "proto/control/server_status.h"

#include <cJSON.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include "common/base/text_buffer.h"
#include "common/base/util.h"

static const char *const PHASE_NAMES[SERVER_PHASE_COUNT] = {
    [SERVER_STARTING] = "starting",
    [SERVER_RUNNING] = "running",
    [SERVER_FINISHED] = "finished",
    [SERVER_FAILED] = "failed",
};

char *server_status_encode(const ServerStatus *status)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "state", PHASE_NAMES[status->phase]);
    cJSON_AddNumberToObject(json, "port", status->port);
    cJSON_AddStringToObject(json, "link", status->advice.link);
    cJSON *lines = cJSON_AddArrayToObject(json, "invitation");
    for (int i = 0; i < ADVICE_LINES_MAX; i++)
        if (status->advice.lines[i][0])
            cJSON_AddItemToArray(lines, cJSON_CreateString(status->advice.lines[i]));
    cJSON_AddStringToObject(json, "message", status->message);

    char *text = cJSON_PrintUnformatted(json);
    TextBuffer line = {0};
    text_buffer_printf(&line, "%s\n", text);
    cJSON_free(text);
    cJSON_Delete(json);
    return line.bytes;
}

static const char *text_of(const cJSON *item)
{
    return cJSON_IsString(item) ? item->valuestring : "";
}

static bool read_status(ServerStatus *status, const cJSON *json)
{
    const char *state = text_of(cJSON_GetObjectItem(json, "state"));
    ServerPhase phase = 0;
    while (phase < SERVER_PHASE_COUNT && strcmp(state, PHASE_NAMES[phase]) != 0)
        phase++;
    double port = cJSON_GetNumberValue(cJSON_GetObjectItem(json, "port"));
    if (phase == SERVER_PHASE_COUNT || !(port >= 0 && port <= UINT16_MAX))
        return false;

    *status = (ServerStatus){.phase = phase, .port = (int)port};
    snprintf(status->advice.link, sizeof status->advice.link, "%s",
             text_of(cJSON_GetObjectItem(json, "link")));
    const cJSON *lines = cJSON_GetObjectItem(json, "invitation");
    for (int i = 0; i < ADVICE_LINES_MAX; i++)
        snprintf(status->advice.lines[i], ADVICE_LINE_SIZE, "%s",
                 text_of(cJSON_GetArrayItem(lines, i)));
    snprintf(status->message, sizeof status->message, "%s",
             text_of(cJSON_GetObjectItem(json, "message")));
    return true;
}

bool server_status_decode(ServerStatus *status, const char *line)
{
    cJSON *json = cJSON_Parse(line);
    bool valid = read_status(status, json);
    cJSON_Delete(json);
    return valid;
}
