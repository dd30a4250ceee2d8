#include "server/store/admin_edit.h"

#include <sodium.h>
#include <string.h>
#include <time.h>

#include "common/base/util.h"
#include "server/modes/universe/enrol.h"
#include "server/modes/universe/universe.h"
#include "server/store/rounds.h"
#include "server/store/sql_commander_store.h"

enum { REGISTRATION_DRAWS_MAX = 100 };

bool admin_edit_find(Database *database, const char *who, Holder *holder, Error *error)
{
    PublicKey key;
    char name[NAME_SIZE];
    LoadResult result = LOAD_ABSENT;
    if (public_key_from_text(&key, who))
        result = holder_of_key(database, &key, holder, error);
    else if (name_clean(who, name))
        result = holder_of_name(database, name, holder, error);
    if (result == LOAD_ABSENT)
        error_set(error, "no commander has the name or key '%.80s'", who);
    if (result != LOAD_FOUND)
        return false;
    text_make_plain(holder->name, holder->name, sizeof holder->name);
    return true;
}

static bool find(const AdminEdit *admin_edit, const char *who, Holder *holder)
{
    return admin_edit_find(store_reader(admin_edit->store), who, holder, admin_edit->error);
}

static bool evict(const AdminEdit *admin_edit, const PublicKey *key)
{
    return !admin_edit->game || universe_evict(admin_edit->game, key) ||
           error_set(admin_edit->error, "the server cannot save just now: see its log");
}

/* All that the store holds for one key. Somebody who has only played matches has no commander. */
typedef struct {
    bool has_commander;
    CommanderRecord record;
    Ratings ratings;
} Estate;

static bool load(const AdminEdit *admin_edit, const PublicKey *key, Estate *estate)
{
    LoadResult result = commander_record_load(store_reader(admin_edit->store), key, &estate->record,
                                              admin_edit->error);
    estate->has_commander = result == LOAD_FOUND;
    return (result == LOAD_FOUND || result == LOAD_ABSENT) &&
           rounds_ratings_of(admin_edit->store, key, &estate->ratings, admin_edit->error);
}

/* A commander, or failing that a rated pilot. */
static bool find_anybody(const AdminEdit *admin_edit, const char *who, Holder *holder)
{
    if (find(admin_edit, who, holder))
        return true;
    Ratings found = {0};
    PublicKey key;
    char name[NAME_SIZE];
    if (public_key_from_text(&key, who)) {
        if (!rounds_ratings_of(admin_edit->store, &key, &found, admin_edit->error))
            return false;
    } else if (name_clean(who, name)) {
        found.count =
            rounds_rated_as(admin_edit->store, name, found.rows, MODE_COUNT, admin_edit->error);
        if (found.count > 1)
            return error_set(admin_edit->error,
                             "several rated pilots are called %s: give the key, from `ratings`",
                             name);
    }
    holder->key = found.rows[0].key;
    text_make_plain(found.rows[0].name, holder->name, sizeof holder->name);
    return found.count > 0;
}

/* Takes away all of one key's, and saves an estate, together. Either may be null. */
static bool commit(const AdminEdit *admin_edit, const PublicKey *removed, const Estate *saved)
{
    CommanderRow old_row = {0}, new_row;
    RatingRow old_ratings[MODE_COUNT];
    RowChange changes[2 * (1 + MODE_COUNT)];
    int count = 0;
    if (removed) {
        old_row.record.key = *removed;
        changes[count++] = (RowChange){&commander_table, &old_row, COMMANDER_BY_KEY};
        for (ServerMode mode = 0; mode < MODE_COUNT; mode++) {
            old_ratings[mode] = (RatingRow){.mode = mode, .key = *removed};
            changes[count++] = rounds_rating_change(&old_ratings[mode], true);
        }
    }
    if (saved && saved->has_commander) {
        new_row = commander_row(&saved->record);
        changes[count++] = (RowChange){&commander_table, &new_row, NULL};
    }
    for (int i = 0; saved && i < saved->ratings.count; i++)
        changes[count++] = rounds_rating_change(&saved->ratings.rows[i], false);
    return store_commit_now(admin_edit->store, changes, count, admin_edit->error);
}

static bool read_name(const AdminEdit *admin_edit, const char *typed, char name[NAME_SIZE])
{
    return name_clean(typed, name) ||
           error_set(admin_edit->error, "a name is 1 to %d visible characters",
                     NAME_CHARACTERS_MAX);
}

static bool name_is_free(const AdminEdit *admin_edit, const char *name, const PublicKey *for_key)
{
    Holder holder;
    LoadResult result =
        holder_of_name(store_reader(admin_edit->store), name, &holder, admin_edit->error);
    if (result == LOAD_FOUND && !public_key_equal(&holder.key, for_key))
        return error_set(admin_edit->error, "another commander is called %s", name);
    return result != LOAD_FAILED;
}

static bool key_is_free(const AdminEdit *admin_edit, const PublicKey *key, const char *advice)
{
    Holder holder;
    LoadResult result =
        holder_of_key(store_reader(admin_edit->store), key, &holder, admin_edit->error);
    if (result == LOAD_FOUND)
        error_set(admin_edit->error, "that key has a commander already, %s: %s", holder.name,
                  advice);
    return result == LOAD_ABSENT;
}

static bool key_is_unrated(const AdminEdit *admin_edit, const PublicKey *key, const char *advice)
{
    Ratings ratings;
    return rounds_ratings_of(admin_edit->store, key, &ratings, admin_edit->error) &&
           (ratings.count == 0 ||
            error_set(admin_edit->error, "that key has a match rating already: %s", advice));
}

/* A name is checked before an eviction, so that a mistake disturbs nobody, and again after it,
 * when any newcomer has been saved too. */
static bool evict_to_name(const AdminEdit *admin_edit, const PublicKey *key, const char *name)
{
    return name_is_free(admin_edit, name, key) && evict(admin_edit, key) &&
           name_is_free(admin_edit, name, key);
}

bool admin_edit_rename(const AdminEdit *admin_edit, const char *who, const char *typed_name)
{
    Holder holder;
    Estate estate;
    char name[NAME_SIZE] = {0};
    if (!find_anybody(admin_edit, who, &holder) || !read_name(admin_edit, typed_name, name) ||
        !evict_to_name(admin_edit, &holder.key, name) || !load(admin_edit, &holder.key, &estate))
        return false;
    memcpy(estate.record.commander.name, name, sizeof name);
    for (int i = 0; i < estate.ratings.count; i++)
        memcpy(estate.ratings.rows[i].name, name, sizeof name);
    if (!commit(admin_edit, NULL, &estate))
        return false;
    text_buffer_printf(admin_edit->answer, "%s is now called %s.\n", holder.name, name);
    return true;
}

bool admin_edit_delete(const AdminEdit *admin_edit, const char *who)
{
    Holder holder;
    if (!find_anybody(admin_edit, who, &holder) || !evict(admin_edit, &holder.key) ||
        !commit(admin_edit, &holder.key, NULL))
        return false;
    text_buffer_printf(admin_edit->answer, "%s is deleted.\n", holder.name);
    return true;
}

bool admin_edit_give(const AdminEdit *admin_edit, const char *who, const char *typed_key)
{
    static const char advice[] = "delete that one first";
    Holder holder;
    Estate estate;
    PublicKey key;
    if (!public_key_from_text(&key, typed_key))
        return error_set(admin_edit->error, "'%.80s' is not a key (64 hex digits)", typed_key);
    if (!find_anybody(admin_edit, who, &holder) || !key_is_free(admin_edit, &key, advice) ||
        !key_is_unrated(admin_edit, &key, advice) || !evict(admin_edit, &key) ||
        !key_is_free(admin_edit, &key, advice) || !evict(admin_edit, &holder.key) ||
        !load(admin_edit, &holder.key, &estate))
        return false;
    estate.record.key = key;
    for (int i = 0; i < estate.ratings.count; i++)
        estate.ratings.rows[i].key = key;
    if (!commit(admin_edit, &holder.key, &estate))
        return false;
    char text[PUBLIC_KEY_TEXT_SIZE];
    text_buffer_printf(admin_edit->answer, "%s now belongs to %s.\n", holder.name,
                       public_key_to_text(&key, text));
    return true;
}

/* Settles whose the import will be, and under what name. */
static bool choose_holder(const AdminEdit *admin_edit, const Import *import, Holder *holder)
{
    bool only_key = import->typed_name && public_key_from_text(&holder->key, import->who);
    if (!only_key && !find(admin_edit, import->who, holder))
        return error_set(admin_edit->error, "%s; a new commander needs a key and then a name",
                         admin_edit->error->text);
    return (!import->typed_name || read_name(admin_edit, import->typed_name, holder->name)) &&
           (import->replace ||
            key_is_free(admin_edit, &holder->key, "add --replace to overwrite them"));
}

static Registration draw_registration(const CommanderStore *commander_store)
{
    Rng rng;
    randombytes_buf(&rng, sizeof rng);
    Registration registration = REGISTRATION_FIRST;
    for (int i = 0; i < REGISTRATION_DRAWS_MAX &&
                    commander_store->registration_taken(commander_store->context, registration);
         i++)
        registration = registration_draw(&rng);
    return registration;
}

bool admin_edit_import(const AdminEdit *admin_edit, const Import *import)
{
    Holder holder = {0};
    CommanderStore commander_store;
    if (!choose_holder(admin_edit, import, &holder) ||
        !evict_to_name(admin_edit, &holder.key, holder.name) ||
        !sql_commander_store_open(&commander_store, admin_edit->store, randombytes_random(),
                                  admin_edit->error))
        return false;
    SystemId system = import->save.commander.system;
    MarketDraw market = market_at(commander_store.universe_seed, system, time(NULL));
    char notes[CLASSIC_NOTES_SIZE];
    CommanderRecord record = {
        .key = holder.key,
        .commander = classic_save_import(&import->save, holder.name,
                                         draw_registration(&commander_store), market, notes),
    };
    record.leaderboard_row = leaderboard_row_of(&record.commander, &import->rules);
    if (!commit(admin_edit, NULL, &(Estate){.has_commander = true, .record = record}))
        return false;
    text_buffer_printf(admin_edit->answer, "%s is docked at %s.\n%s", holder.name,
                       system_at(system).name, notes);
    return true;
}
