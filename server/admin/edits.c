#include "server/admin/edits.h"

#include <sodium.h>
#include <string.h>

#include "common/platform/log.h"
#include "server/modes/universe/preset.h"
#include "server/store/admin_edit.h"

static AdminEdit admin_edit_for(const Request *request)
{
    const Instance *instance = request->instance;
    bool in_universe = instance && instance->options.settings->server.mode == MODE_UNIVERSE;
    Game *game = in_universe ? instance->game : NULL;
    return (AdminEdit){request->store, game, request->answer, request->error};
}

static bool log_edit(const Request *request, const char *action, const char *who,
                     const char *detail)
{
    if (request->instance)
        log_info("commander %s: %s%s%s", action, who, *detail ? " to " : "", detail);
    return true;
}

bool run_rename(const Request *request)
{
    AdminEdit admin_edit = admin_edit_for(request);
    const char *who = request->operands[0], *name = request->operands[1];
    return admin_edit_rename(&admin_edit, who, name) && log_edit(request, "renamed", who, name);
}

bool run_delete(const Request *request)
{
    AdminEdit admin_edit = admin_edit_for(request);
    const char *who = request->operands[0];
    return admin_edit_delete(&admin_edit, who) && log_edit(request, "deleted", who, "");
}

bool run_give(const Request *request)
{
    AdminEdit admin_edit = admin_edit_for(request);
    const char *who = request->operands[0], *key = request->operands[1];
    return admin_edit_give(&admin_edit, who, key) && log_edit(request, "given", who, key);
}

/* WHO and NAME together could instead be one commander whose name has a space in it. */
static bool check_two_names(const Request *request, const Import *import)
{
    char joined[SETTING_TEXT_SIZE];
    snprintf(joined, sizeof joined, "%s %s", import->who, import->typed_name);
    CommanderSummary found;
    return !admin_edit_find_now(request->store, joined, &found) ||
           error_set(request->error,
                     "that could mean the commander %s: put that name in quotes, or give a key",
                     found.name);
}

bool run_import(const Request *request)
{
    Import import = {.who = request->operands[1], .rules = DEAL_RULES_DEFAULT};
    if (request->instance)
        import.rules = preset_house_rules(request->instance->options.settings).deals;
    for (char **word = request->operands + 2; *word; word++) {
        if (strcmp(*word, "--replace") == 0)
            import.replace = true;
        else if (import.typed_name || strncmp(*word, "--", strlen("--")) == 0)
            return error_set(request->error, "unexpected '%.64s'", *word);
        else
            import.typed_name = *word;
    }
    if (import.typed_name && !check_two_names(request, &import))
        return false;
    const char *hex = request->operands[0], *extension = ""; /* as in 0014ad...00.bbc */
    uint8_t bytes[CLASSIC_BBC_SIZE];
    size_t size = 0;
    const char *cause =
        sodium_hex2bin(bytes, sizeof bytes, hex, strlen(hex), NULL, &size, &extension)
            ? "it did not arrive as hex"
            : classic_save_decode(&import.save, bytes, size, extension);
    if (cause)
        return error_set(request->error, "cannot read the file: %s", cause);
    AdminEdit admin_edit = admin_edit_for(request);
    return admin_edit_import(&admin_edit, &import) && log_edit(request, "imported", import.who, "");
}
