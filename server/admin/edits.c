#include "server/admin/edits.h"

#include <sodium.h>
#include <string.h>

#include "common/base/util.h"
#include "common/platform/clock.h"
#include "server/instance/client_access.h"
#include "server/modes/universe/preset.h"
#include "server/modes/universe/universe.h"
#include "server/modes/universe/wing_roster.h"
#include "server/store/admin_edit.h"

/* Another node is asked seldom, so that a late request does not evict somebody who is back. */
static const double RETRY_GAP_S = 0.25, ASKING_GAP_S = 3, OTHER_NODE_LIMIT_S = 20;

/* A commander who is online lives in the game's memory, and their next save would overwrite an
 * edit. So an edit is checked, their logins are held off, they are evicted and saved, and only then
 * is it applied. The check comes first so that a mistake disconnects nobody. If they are on
 * another node, that one is asked to evict them, and the edit is tried until it has let go. */
typedef struct {
    EditPlan plan;
    const char *verb;
    bool vacates_key;
    Import import;
    Clients *holding; /* null until the hold is in place */
    LoginHold hold;
    double retry_at_s, ask_at_s, give_up_at_s;
} Edit;

static void release_hold(void *state)
{
    Edit *edit = state;
    if (edit->holding)
        list_remove(&edit->holding->holds, &edit->hold.node);
}

static Edit *begin_edit(const Request *request, const char *verb)
{
    Edit *edit = request_new_state(request, sizeof *edit, release_hold);
    edit->verb = verb;
    return edit;
}

static bool check(Database *database, const Request *request, Error *error)
{
    return admin_edit_check(database, &((Edit *)request_state(request))->plan, error);
}

static bool apply(Database *database, const Request *request, Error *error)
{
    Edit *edit = request_state(request);
    return admin_edit_apply(database, &edit->plan, error) ||
           (edit->plan.held_elsewhere && monotonic_s() < edit->give_up_at_s);
}

static bool evict(const Request *request);

static bool await_retry(const Request *request)
{
    const Edit *edit = request_state(request);
    return monotonic_s() < edit->retry_at_s ? request_await_tick(request, await_retry)
                                            : evict(request);
}

static bool evict_elsewhere(const Request *request)
{
    Edit *edit = request_state(request);
    Node *node = request->instance->node;
    if (monotonic_s() >= edit->ask_at_s) {
        edit->ask_at_s = monotonic_s() + ASKING_GAP_S;
        node_tell(node, &(NodeMessage){NODE_EVICT, .to = edit->plan.subject.key});
        if (edit->plan.has_new_key)
            node_tell(node, &(NodeMessage){NODE_EVICT, .to = edit->plan.new_key});
    }
    edit->retry_at_s = monotonic_s() + RETRY_GAP_S;
    return await_retry(request);
}

static bool on_applied(const Request *request)
{
    const Edit *edit = request_state(request);
    const EditPlan *plan = &edit->plan;
    if (plan->held_elsewhere)
        return evict_elsewhere(request);
    const char *outcome = plan->has_new_key ? edit->hold.keys[1].text : plan->new_name;
    admin_edit_describe(plan, request->answer);
    request_record(request, true, "commander %s: %s%s%s", edit->verb,
                   plan->import ? plan->import->who : plan->who, *outcome ? " to " : "", outcome);
    if (request->instance && plan->has_new_key) {
        clients_reload_acl(&request->instance->clients);
        node_tell(request->instance->node, &(NodeMessage){.kind = NODE_ACCESS_CHANGED});
    }
    if (request->instance && edit->holding && edit->vacates_key)
        wing_change_key(request->instance->game->state, &plan->subject.key,
                        plan->has_new_key ? &plan->new_key : NULL);
    if (request->instance && edit->vacates_key) /* their wing may be in another node's memory */
        node_tell(request->instance->node,
                  &(NodeMessage){plan->has_new_key ? NODE_COMMANDER_GIVEN : NODE_COMMANDER_DELETED,
                                 .from.key = plan->subject.key, .to = plan->new_key});
    /* The hold must outlast any login that read the commander before the change. */
    return request_await(request, ACCESS_READ, NULL, NULL);
}

static bool evict(const Request *request)
{
    const Edit *edit = request_state(request);
    const EditPlan *plan = &edit->plan;
    const PublicKey keys[] = {plan->subject.key, plan->new_key};
    Eviction eviction = EVICTION_DONE;
    if (request->instance && edit->holding)
        eviction =
            universe_evict(request->instance->game, keys, 1 + plan->has_new_key, plan->new_name);
    if (eviction == EVICTION_FAILED)
        return error_set(request->error, "the server cannot save just now: see its log");
    if (eviction == EVICTION_PENDING)
        return request_await_tick(request, evict);
    return request_await(request, ACCESS_WRITE, apply, on_applied);
}

static bool on_checked(const Request *request)
{
    Edit *edit = request_state(request);
    const EditPlan *plan = &edit->plan;
    edit->plan.own_node = request->instance ? node_epoch(request->instance->node) : 0;
    edit->hold.keys[0] = who_of_key(&plan->subject.key);
    edit->hold.keys[1] = who_of_key(plan->has_new_key ? &plan->new_key : &plan->subject.key);
    memcpy(edit->hold.name, plan->new_name, NAME_SIZE);
    edit->give_up_at_s = request->instance ? monotonic_s() + OTHER_NODE_LIMIT_S : 0;
    if (request->instance && universe_shared(request->instance->game)) {
        edit->holding = &request->instance->clients;
        list_append(&edit->holding->holds, &edit->hold.node);
    }
    return evict(request);
}

/* The check queues behind the saves, so that it finds a commander who has only just joined. */
static bool make(const Request *request)
{
    return request_await(request, ACCESS_WRITE, check, on_checked);
}

bool run_rename(const Request *request)
{
    return admin_edit_plan_rename(&begin_edit(request, "renamed")->plan, request->operands[0],
                                  request->operands[1], request->error) &&
           make(request);
}

bool run_delete(const Request *request)
{
    Edit *edit = begin_edit(request, "deleted");
    edit->vacates_key = true;
    admin_edit_plan_delete(&edit->plan, request->operands[0]);
    return make(request);
}

bool run_give(const Request *request)
{
    Edit *edit = begin_edit(request, "given");
    edit->vacates_key = true;
    return admin_edit_plan_give(&edit->plan, request->operands[0], request->operands[1],
                                request->error) &&
           make(request);
}

/* WHO and NAME together could instead be one commander whose name has a space in it. */
static bool check_two_names(Database *database, const Request *request, Error *error)
{
    const Import *import = &((Edit *)request_state(request))->import;
    if (!import->typed_name)
        return true;
    char joined[SETTING_TEXT_SIZE];
    snprintf(joined, sizeof joined, "%s %s", import->who, import->typed_name);
    CommanderSummary found;
    LoadResult result = admin_edit_find(database, joined, &found, error);
    if (result == LOAD_FOUND)
        error_set(error, "that could mean the commander %s: put that name in quotes, or give a key",
                  found.name);
    return result == LOAD_ABSENT;
}

bool run_import(const Request *request)
{
    Edit *edit = begin_edit(request, "imported");
    Import *import = &edit->import;
    *import = (Import){.who = request->operands[1], .rules = DEAL_RULES_DEFAULT};
    if (request->instance) {
        const Settings *settings = request->instance->options.settings;
        import->rules = preset_house_rules(settings).deals;
        import->as_saved_game = preset_hard_rules(settings).saved_games;
    }
    for (char **word = request->operands + 2; *word; word++) {
        if (strcmp(*word, "--replace") == 0)
            import->replace = true;
        else if (import->typed_name || strncmp(*word, "--", strlen("--")) == 0)
            return error_set(request->error, "unexpected '%.64s'", *word);
        else
            import->typed_name = *word;
    }
    const char *hex = request->operands[0], *extension = ""; /* as in 0014ad...00.bbc */
    uint8_t bytes[CLASSIC_BBC_SIZE];
    size_t size = 0;
    const char *cause =
        sodium_hex2bin(bytes, sizeof bytes, hex, strlen(hex), NULL, &size, &extension)
            ? "it did not arrive as hex"
            : classic_save_decode(&import->save, bytes, size, extension);
    if (cause)
        return error_set(request->error, "cannot read the file: %s", cause);
    admin_edit_plan_import(&edit->plan, import);
    return request_await(request, ACCESS_READ, check_two_names, make);
}
