#include "client/profile/mutes.h"

#include <cJSON.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/platform/files.h"

#define MUTES_FILE "mutes.json"

enum { MUTES_VERSION = 1, MUTES_FILE_BYTES_MAX = 1 << 16 };

static int find_mute(const Mutes *mutes, const char *name)
{
    for (int i = 0; i < mutes->count; i++)
        if (strcmp(mutes->names[i], name) == 0)
            return i;
    return -1;
}

bool mutes_contain(const Mutes *mutes, const char *name)
{
    return find_mute(mutes, name) >= 0;
}

static void remove_mute(Mutes *mutes, int index)
{
    mutes->count--;
    memmove(mutes->names + index, mutes->names + index + 1,
            (mutes->count - index) * sizeof mutes->names[0]);
}

void mutes_toggle(Mutes *mutes, const char *name)
{
    int index = find_mute(mutes, name);
    if (index >= 0) {
        remove_mute(mutes, index);
        return;
    }
    if (mutes->count == MUTES_MAX)
        remove_mute(mutes, 0);
    snprintf(mutes->names[mutes->count++], NAME_SIZE, "%s", name);
}

bool mutes_filter(const Mutes *mutes, Message *message)
{
    switch (message->type) {
    case MSG_CHAT:
        return message->chat.own || !mutes_contain(mutes, message->chat.name);
    case MSG_WING_NEWS:
        return message->wing_news.news != WING_INVITED_BY ||
               !mutes_contain(mutes, message->wing_news.name);
    case MSG_WING:
        message->wing.invited &= !mutes_contain(mutes, message->wing.inviter);
        return true;
    case MSG_LETTER: /* a gift still shows, and the letter can still be used to block them */
        if (message->letter.letter.kind == LETTER_PERSONAL &&
            mutes_contain(mutes, message->letter.letter.from)) {
            message->letter.letter.text[0] = '\0';
            message->letter.is_new = false;
        }
        return true;
    default:
        return true;
    }
}

bool mutes_load(Mutes *mutes, const char *folder, Error *error)
{
    *mutes = (Mutes){0};
    char path[PATH_SIZE];
    if (!path_join(path, folder, MUTES_FILE, error))
        return false;
    if (!path_exists(path))
        return true;
    char *text = file_read(path, MUTES_FILE_BYTES_MAX, error);
    if (!text)
        return false;
    cJSON *json = cJSON_Parse(text);
    free(text);
    const cJSON *names = cJSON_GetObjectItem(json, "names");
    bool sound = cJSON_GetNumberValue(cJSON_GetObjectItem(json, "version")) == MUTES_VERSION &&
                 cJSON_IsArray(names);
    for (const cJSON *name = sound ? names->child : NULL; name; name = name->next)
        if (cJSON_IsString(name) && !mutes_contain(mutes, name->valuestring))
            mutes_toggle(mutes, name->valuestring);
    cJSON_Delete(json);
    return sound || error_set(error, "%s is damaged or from a newer version", MUTES_FILE);
}

bool mutes_save(const Mutes *mutes, const char *folder, Error *error)
{
    if (!mutes_load(&(Mutes){0}, folder, error))
        return false;
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "version", MUTES_VERSION);
    cJSON *names = cJSON_AddArrayToObject(json, "names");
    for (int i = 0; i < mutes->count; i++)
        cJSON_AddItemToArray(names, cJSON_CreateString(mutes->names[i]));
    char *text = cJSON_Print(json), path[PATH_SIZE];
    bool saved = path_join(path, folder, MUTES_FILE, error) && file_replace(path, text, error);
    cJSON_free(text);
    cJSON_Delete(json);
    return saved;
}
