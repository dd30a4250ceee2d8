#include "server/store/admin_edit.h"

#include <sodium.h>
#include <string.h>

#include "common/base/util.h"
#include "common/platform/clock.h"
#include "server/modes/universe/enrol.h"
#include "server/modes/universe/saved_game.h"
#include "server/store/acl_table.h"
#include "server/store/event_tables.h"
#include "server/store/key_tables.h"
#include "server/store/letter_tables.h"
#include "server/store/match_tables.h"
#include "server/store/sql_commander_store.h"
#include "server/store/wing_table.h"

LoadResult admin_edit_find(Database *database, const char *who, CommanderSummary *found,
                           Error *error)
{
    PublicKey key;
    char name[NAME_SIZE];
    LoadResult result = LOAD_ABSENT;
    if (public_key_from_text(&key, who))
        result = commander_table_find_key(database, &key, found, error);
    else if (name_clean(who, name))
        result = commander_table_find_name(database, name, found, error);
    if (result == LOAD_ABSENT)
        error_set(error, "no commander has the name or key '%.80s'", who);
    if (result == LOAD_FOUND)
        text_make_plain(found->name, found->name, sizeof found->name);
    return result;
}

/* Finds the one commander or rated pilot whom `who` can mean. */
static bool find_subject(Database *database, EditPlan *plan, Error *error)
{
    CommanderSummary *subject = &plan->subject;
    LoadResult commander = admin_edit_find(database, plan->who, subject, error);
    if (commander == LOAD_FAILED)
        return false;

    RatingRow ratings[MODE_COUNT + 1]; /* one more than a single key can have */
    PublicKey key;
    char name[NAME_SIZE];
    int count = 0;
    if (public_key_from_text(&key, plan->who))
        count = rating_table_of_key(database, &key, ratings, error);
    else if (name_clean(plan->who, name))
        count = rating_table_of_name(database, name, ratings, COUNT_OF(ratings), error);
    if (count < 0 || (count == 0 && commander == LOAD_ABSENT))
        return false;
    if (commander == LOAD_ABSENT) {
        subject->key = ratings[0].key;
        text_make_plain(ratings[0].name, subject->name, sizeof subject->name);
    }
    for (int i = 0; i < count; i++)
        if (!public_key_equal(&ratings[i].key, &subject->key))
            return error_set(error,
                             "several pilots are called %s: give the key, from `commanders` or "
                             "`ratings`",
                             subject->name);
    return true;
}

static bool check_name_is_free(Database *database, const EditPlan *plan, Error *error)
{
    CommanderSummary other;
    LoadResult result = commander_table_find_name(database, plan->new_name, &other, error);
    if (result == LOAD_FOUND && !public_key_equal(&other.key, &plan->subject.key))
        return error_set(error, "another commander is called %s", plan->new_name);
    return result != LOAD_FAILED;
}

static bool check_key_is_free(Database *database, const PublicKey *key, const char *advice,
                              Error *error)
{
    CommanderSummary other;
    LoadResult result = commander_table_find_key(database, key, &other, error);
    if (result == LOAD_FOUND)
        error_set(error, "that key has a commander already, %s: %s", other.name, advice);
    return result == LOAD_ABSENT;
}

bool admin_edit_check(Database *database, void *argument, Error *error)
{
    EditPlan *plan = argument;
    return plan->check(database, plan, error);
}

static bool check_not_in_play(Database *database, EditPlan *plan, const PublicKey *key,
                              Error *error)
{
    NodeEpoch holder;
    NodeRow nodes[NODES_MAX];
    int count = -1;
    if (!lease_find_commander(database, key, &holder, error) ||
        (count = node_tables_read(database, nodes, error)) < 0)
        return false;
    for (int i = 0; i < count; i++) {
        plan->held_elsewhere = nodes[i].epoch == holder && holder != plan->own_node;
        if (plan->held_elsewhere)
            return error_set(error, "that commander is in play on the node at %s: run this there",
                             nodes[i].address);
    }
    return true;
}

/* Another node's next save would undo the edit. Its logins wait for this transaction's turn. */
static bool check_other_nodes(Database *database, EditPlan *plan, Error *error)
{
    LoadResult namesake = lease_find_namesake(database, &plan->subject.key, plan->new_name, error);
    if (namesake == LOAD_FOUND)
        error_set(error, "another commander is called %s", plan->new_name);
    return namesake == LOAD_ABSENT &&
           check_not_in_play(database, plan, &plan->subject.key, error) &&
           (!plan->has_new_key || check_not_in_play(database, plan, &plan->new_key, error));
}

bool admin_edit_apply(Database *database, void *argument, Error *error)
{
    EditPlan *plan = argument;
    PublicKey evicted = plan->subject.key;
    plan->held_elsewhere = false;
    if (!plan->check(database, plan, error))
        return false;
    if (!public_key_equal(&evicted, &plan->subject.key))
        return error_set(error, "somebody has just taken the name %s", plan->subject.name);
    return (!database_is_shared(database) || check_other_nodes(database, plan, error)) &&
           plan->apply(database, plan, error);
}

/* Stores the subject's ratings again, under `key`, and under `name` unless that is null. */
static bool restate_ratings(Database *database, const EditPlan *plan, const PublicKey *key,
                            const char *name, Error *error)
{
    RatingRow ratings[MODE_COUNT];
    int count = rating_table_of_key(database, &plan->subject.key, ratings, error);
    for (RatingRow *rating = ratings; rating < ratings + count; rating++) {
        rating->key = *key;
        if (name)
            memcpy(rating->name, name, NAME_SIZE);
        if (!rating_table_put(database, rating, error))
            return false;
    }
    return count >= 0;
}

/* Leaves nothing under the subject's key. Their commander, wing, letters and unpaid contributions
 * go to the key `to`, or are deleted if that is null. It reads nothing, so it also works on a
 * commander whose row is damaged. */
static bool vacate_key(Database *database, const EditPlan *plan, const PublicKey *to, Error *error)
{
    const PublicKey *key = &plan->subject.key;
    for (ServerMode mode = 0; mode < MODE_COUNT; mode++)
        if (!rating_table_delete(database, &(RatingRow){.mode = mode, .key = *key}, error))
            return false;
    return key_tables_forget(database, key, error) &&
           commander_table_change_key(database, key, to, error) &&
           wing_table_change_key(database, key, to, error) &&
           letter_tables_change_key(database, key, to, error) &&
           event_tables_change_key(database, key, to, error);
}

static bool apply_delete(Database *database, EditPlan *plan, Error *error)
{
    return vacate_key(database, plan, NULL, error);
}

void admin_edit_plan_delete(EditPlan *plan, const char *who)
{
    *plan = (EditPlan){.check = find_subject, .apply = apply_delete, .who = who};
}

static bool read_name(const char *typed, char name[NAME_SIZE], Error *error)
{
    return name_clean(typed, name) ||
           error_set(error, "a name is 1 to %d visible characters", NAME_CHARACTERS_MAX);
}

static bool check_rename(Database *database, EditPlan *plan, Error *error)
{
    return find_subject(database, plan, error) && check_name_is_free(database, plan, error);
}

static bool apply_rename(Database *database, EditPlan *plan, Error *error)
{
    const PublicKey *key = &plan->subject.key;
    return commander_table_rename(database, key, plan->new_name, error) &&
           restate_ratings(database, plan, key, plan->new_name, error);
}

bool admin_edit_plan_rename(EditPlan *plan, const char *who, const char *typed_name, Error *error)
{
    *plan = (EditPlan){.check = check_rename, .apply = apply_rename, .who = who};
    return read_name(typed_name, plan->new_name, error);
}

static bool check_give(Database *database, EditPlan *plan, Error *error)
{
    static const char ADVICE[] = "delete that one first";
    if (!find_subject(database, plan, error) ||
        !check_key_is_free(database, &plan->new_key, ADVICE, error))
        return false;
    RatingRow ratings[MODE_COUNT];
    int count = rating_table_of_key(database, &plan->new_key, ratings, error);
    if (count > 0)
        error_set(error, "that key has a match rating already: %s", ADVICE);
    return count == 0;
}

/* Past results move too, so that voiding one finds the rating that it changed. */
static bool apply_give(Database *database, EditPlan *plan, Error *error)
{
    return restate_ratings(database, plan, &plan->new_key, NULL, error) &&
           vacate_key(database, plan, &plan->new_key, error) &&
           key_tables_forget(database, &plan->new_key, error) &&
           acl_table_change_key(database, ACL_STAFF, &plan->subject.key, &plan->new_key, error) &&
           acl_table_change_key(database, ACL_ALLOWED, &plan->subject.key, &plan->new_key, error) &&
           result_table_change_key(database, &plan->subject.key, &plan->new_key, error);
}

bool admin_edit_plan_give(EditPlan *plan, const char *who, const char *typed_key, Error *error)
{
    *plan = (EditPlan){.check = check_give, .apply = apply_give, .who = who, .has_new_key = true};
    return public_key_from_text(&plan->new_key, typed_key) ||
           error_set(error, "'%.80s' is not a key (64 hex digits)", typed_key);
}

static bool check_import(Database *database, EditPlan *plan, Error *error)
{
    const Import *import = plan->import;
    CommanderSummary *subject = &plan->subject;
    bool key_and_name = import->typed_name && public_key_from_text(&subject->key, import->who);
    if (!key_and_name && admin_edit_find(database, import->who, subject, error) != LOAD_FOUND)
        return error_set(error, "%s; a new commander needs a key and then a name", error->text);
    if (!import->typed_name)
        memcpy(plan->new_name, subject->name, NAME_SIZE);
    else if (!read_name(import->typed_name, plan->new_name, error))
        return false;
    return (import->replace ||
            check_key_is_free(database, &subject->key, "add --replace to overwrite them", error)) &&
           check_name_is_free(database, plan, error);
}

static bool apply_import(Database *database, EditPlan *plan, Error *error)
{
    uint64_t seed = randombytes_random();
    if (!sql_commander_store_seed(database, &seed, error))
        return false;
    MarketDraw market = market_at(seed, plan->import->save.commander.system, unix_time_s());
    CommanderSave save = {.record.key = plan->subject.key, .registration_is_new = true};
    CommanderRecord *record = &save.record;
    record->commander =
        classic_save_import(&plan->import->save, plan->new_name, market, plan->notes);
    if (plan->import->as_saved_game)
        saved_game_write(&record->saved_game, &record->commander);
    record->leaderboard_row = leaderboard_row_of(&record->commander, &plan->import->rules);
    return commander_table_save(database, &save, error) &&
           commander_table_rename(database, &record->key, plan->new_name, error);
}

void admin_edit_plan_import(EditPlan *plan, const Import *import)
{
    *plan = (EditPlan){.check = check_import, .apply = apply_import, .import = import};
}

void admin_edit_describe(const EditPlan *plan, TextBuffer *out)
{
    char key[PUBLIC_KEY_TEXT_SIZE];
    if (plan->import)
        text_buffer_printf(out, "%s is docked at %s.\n%s", plan->new_name,
                           system_at(plan->import->save.commander.system).name, plan->notes);
    else if (plan->has_new_key)
        text_buffer_printf(out, "%s now belongs to %s.\n", plan->subject.name,
                           public_key_to_text(&plan->new_key, key));
    else if (plan->new_name[0])
        text_buffer_printf(out, "%s is now called %s.\n", plan->subject.name, plan->new_name);
    else
        text_buffer_printf(out, "%s is deleted.\n", plan->subject.name);
}
