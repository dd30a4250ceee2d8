#include "server/admin/edits.h"

#include <sodium.h>
#include <string.h>

#include "server/career/preset.h"
#include "server/host.h"
#include "server/log.h"
#include "server/store/clerk.h"

static Clerk clerk_for(const Request *request)
{
    const Host *host = request->host;
    Game *game = host && host->settings.server.mode == MODE_UNIVERSE ? host->game : NULL;
    return (Clerk){request->store, game, request->answer, request->problem};
}

static bool logged(const Request *request, const char *deed, const char *who, const char *detail)
{
    if (request->host)
        log_info("commander %s: %s%s%s", deed, who, *detail ? " to " : "", detail);
    return true;
}

bool run_rename(const Request *request)
{
    Clerk clerk = clerk_for(request);
    const char *who = request->operands[0], *name = request->operands[1];
    return clerk_rename(&clerk, who, name) && logged(request, "renamed", who, name);
}

bool run_delete(const Request *request)
{
    Clerk clerk = clerk_for(request);
    const char *who = request->operands[0];
    return clerk_delete(&clerk, who) && logged(request, "deleted", who, "");
}

bool run_give(const Request *request)
{
    Clerk clerk = clerk_for(request);
    const char *who = request->operands[0], *key = request->operands[1];
    return clerk_give(&clerk, who, key) && logged(request, "given", who, key);
}

bool run_import(const Request *request)
{
    Import import = {.who = request->operands[1], .rules = DEAL_RULES_DEFAULT};
    if (request->host)
        import.rules = preset_house_rules(&request->host->settings).deals;
    for (char **word = request->operands + 2; *word; word++) {
        if (strcmp(*word, "--replace") == 0)
            import.replace = true;
        else if (import.typed_name || strncmp(*word, "--", strlen("--")) == 0)
            return problem_set(request->problem, "unexpected '%.64s'", *word);
        else
            import.typed_name = *word;
    }
    const char *hex = request->operands[0], *extension = ""; /* as in 0014ad...00.bbc */
    uint8_t bytes[CLASSIC_BBC_SIZE];
    size_t size = 0;
    const char *cause =
        sodium_hex2bin(bytes, sizeof bytes, hex, strlen(hex), NULL, &size, &extension)
            ? "it did not arrive as hex"
            : classic_save_decode(&import.save, bytes, size, extension);
    if (cause)
        return problem_set(request->problem, "cannot read the file: %s", cause);
    Clerk clerk = clerk_for(request);
    return clerk_import(&clerk, &import) && logged(request, "imported", import.who, "");
}
