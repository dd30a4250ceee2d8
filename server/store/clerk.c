#include "server/store/clerk.h"

#include <sodium.h>
#include <string.h>
#include <time.h>

#include "common/util.h"
#include "server/career/enrol.h"
#include "server/career/universe.h"
#include "server/store/rounds.h"
#include "server/store/vault.h"

enum { REGISTRATION_DRAWS_MAX = 100 };

bool clerk_find(Database *database, const char *who, Holder *holder, Problem *problem)
{
    PublicKey key;
    char name[NAME_SIZE];
    LoadResult result = LOAD_ABSENT;
    if (public_key_from_text(&key, who))
        result = holder_of_key(database, &key, holder, problem);
    else if (name_clean(who, name))
        result = holder_of_name(database, name, holder, problem);
    if (result == LOAD_ABSENT)
        problem_set(problem, "no commander has the name or key '%.80s'", who);
    if (result != LOAD_FOUND)
        return false;
    text_make_plain(holder->name, holder->name, sizeof holder->name);
    return true;
}

static bool find(const Clerk *clerk, const char *who, Holder *holder)
{
    return clerk_find(store_reader(clerk->store), who, holder, clerk->problem);
}

static bool evict(const Clerk *clerk, const PublicKey *key)
{
    return !clerk->game || universe_evict(clerk->game, key) ||
           problem_set(clerk->problem, "the server cannot save just now: see its log");
}

/* All that the store holds for one key. Somebody who has only played matches has no commander. */
typedef struct {
    bool has_commander;
    Dossier dossier;
    Ratings ratings;
} Estate;

static bool load(const Clerk *clerk, const PublicKey *key, Estate *estate)
{
    LoadResult result =
        dossier_load(store_reader(clerk->store), key, &estate->dossier, clerk->problem);
    estate->has_commander = result == LOAD_FOUND;
    return (result == LOAD_FOUND || result == LOAD_ABSENT) &&
           rounds_ratings_of(clerk->store, key, &estate->ratings, clerk->problem);
}

/* A commander, or failing that a rated pilot. */
static bool find_anybody(const Clerk *clerk, const char *who, Holder *holder)
{
    if (find(clerk, who, holder))
        return true;
    Ratings found = {0};
    PublicKey key;
    char name[NAME_SIZE];
    if (public_key_from_text(&key, who)) {
        if (!rounds_ratings_of(clerk->store, &key, &found, clerk->problem))
            return false;
    } else if (name_clean(who, name)) {
        found.count = rounds_rated_as(clerk->store, name, found.rows, MODE_COUNT, clerk->problem);
        if (found.count > 1)
            return problem_set(clerk->problem,
                               "several rated pilots are called %s: give the key, from `ratings`",
                               name);
    }
    holder->key = found.rows[0].key;
    text_make_plain(found.rows[0].name, holder->name, sizeof holder->name);
    return found.count > 0;
}

/* Takes away all of one key's, and saves an estate, together. Either may be null. */
static bool commit(const Clerk *clerk, const PublicKey *removed, const Estate *saved)
{
    DossierRow old_row = {0}, new_row;
    RatingRow old_ratings[MODE_COUNT];
    RowChange changes[2 * (1 + MODE_COUNT)];
    int count = 0;
    if (removed) {
        old_row.dossier.key = *removed;
        changes[count++] = (RowChange){&dossier_table, &old_row, DOSSIER_BY_KEY};
        for (ServerMode mode = 0; mode < MODE_COUNT; mode++) {
            old_ratings[mode] = (RatingRow){.mode = mode, .key = *removed};
            changes[count++] = rounds_rating_change(&old_ratings[mode], true);
        }
    }
    if (saved && saved->has_commander) {
        new_row = dossier_row(&saved->dossier);
        changes[count++] = (RowChange){&dossier_table, &new_row, NULL};
    }
    for (int i = 0; saved && i < saved->ratings.count; i++)
        changes[count++] = rounds_rating_change(&saved->ratings.rows[i], false);
    return store_commit_now(clerk->store, changes, count, clerk->problem);
}

static bool read_name(const Clerk *clerk, const char *typed, char name[NAME_SIZE])
{
    return name_clean(typed, name) ||
           problem_set(clerk->problem, "a name is 1 to %d visible characters", NAME_CHARACTERS_MAX);
}

static bool name_is_free(const Clerk *clerk, const char *name, const PublicKey *for_key)
{
    Holder holder;
    LoadResult result = holder_of_name(store_reader(clerk->store), name, &holder, clerk->problem);
    if (result == LOAD_FOUND && !public_key_equal(&holder.key, for_key))
        return problem_set(clerk->problem, "another commander is called %s", name);
    return result != LOAD_FAILED;
}

static bool key_is_free(const Clerk *clerk, const PublicKey *key, const char *advice)
{
    Holder holder;
    LoadResult result = holder_of_key(store_reader(clerk->store), key, &holder, clerk->problem);
    if (result == LOAD_FOUND)
        problem_set(clerk->problem, "that key has a commander already, %s: %s", holder.name,
                    advice);
    return result == LOAD_ABSENT;
}

static bool key_is_unrated(const Clerk *clerk, const PublicKey *key, const char *advice)
{
    Ratings ratings;
    return rounds_ratings_of(clerk->store, key, &ratings, clerk->problem) &&
           (ratings.count == 0 ||
            problem_set(clerk->problem, "that key has a match rating already: %s", advice));
}

/* A name is checked before an eviction, so that a mistake disturbs nobody, and again after it,
 * when any newcomer has been saved too. */
static bool evict_to_name(const Clerk *clerk, const PublicKey *key, const char *name)
{
    return name_is_free(clerk, name, key) && evict(clerk, key) && name_is_free(clerk, name, key);
}

bool clerk_rename(const Clerk *clerk, const char *who, const char *typed_name)
{
    Holder holder;
    Estate estate;
    char name[NAME_SIZE] = {0};
    if (!find_anybody(clerk, who, &holder) || !read_name(clerk, typed_name, name) ||
        !evict_to_name(clerk, &holder.key, name) || !load(clerk, &holder.key, &estate))
        return false;
    memcpy(estate.dossier.commander.name, name, sizeof name);
    for (int i = 0; i < estate.ratings.count; i++)
        memcpy(estate.ratings.rows[i].name, name, sizeof name);
    if (!commit(clerk, NULL, &estate))
        return false;
    fprintf(clerk->answer, "%s is now called %s.\n", holder.name, name);
    return true;
}

bool clerk_delete(const Clerk *clerk, const char *who)
{
    Holder holder;
    if (!find_anybody(clerk, who, &holder) || !evict(clerk, &holder.key) ||
        !commit(clerk, &holder.key, NULL))
        return false;
    fprintf(clerk->answer, "%s is deleted.\n", holder.name);
    return true;
}

bool clerk_give(const Clerk *clerk, const char *who, const char *typed_key)
{
    static const char advice[] = "delete that one first";
    Holder holder;
    Estate estate;
    PublicKey key;
    if (!public_key_from_text(&key, typed_key))
        return problem_set(clerk->problem, "'%.80s' is not a key (64 hex digits)", typed_key);
    if (!find_anybody(clerk, who, &holder) || !key_is_free(clerk, &key, advice) ||
        !key_is_unrated(clerk, &key, advice) || !evict(clerk, &key) ||
        !key_is_free(clerk, &key, advice) || !evict(clerk, &holder.key) ||
        !load(clerk, &holder.key, &estate))
        return false;
    estate.dossier.key = key;
    for (int i = 0; i < estate.ratings.count; i++)
        estate.ratings.rows[i].key = key;
    if (!commit(clerk, &holder.key, &estate))
        return false;
    char text[PUBLIC_KEY_TEXT_SIZE];
    fprintf(clerk->answer, "%s now belongs to %s.\n", holder.name, public_key_to_text(&key, text));
    return true;
}

/* Settles whose the import will be, and under what name. */
static bool choose_holder(const Clerk *clerk, const Import *import, Holder *holder)
{
    bool only_key = import->typed_name && public_key_from_text(&holder->key, import->who);
    if (!only_key && !find(clerk, import->who, holder))
        return problem_set(clerk->problem, "%s; a new commander needs a key and then a name",
                           clerk->problem->text);
    return (!import->typed_name || read_name(clerk, import->typed_name, holder->name)) &&
           (import->replace || key_is_free(clerk, &holder->key, "add --replace to overwrite them"));
}

static Registration draw_registration(const Archive *archive)
{
    Rng rng;
    randombytes_buf(&rng, sizeof rng);
    Registration registration = REGISTRATION_FIRST;
    for (int i = 0;
         i < REGISTRATION_DRAWS_MAX && archive->registration_taken(archive->context, registration);
         i++)
        registration = registration_draw(&rng);
    return registration;
}

bool clerk_import(const Clerk *clerk, const Import *import)
{
    Holder holder = {0};
    Archive archive;
    if (!choose_holder(clerk, import, &holder) || !evict_to_name(clerk, &holder.key, holder.name) ||
        !vault_open(&archive, clerk->store, randombytes_random(), clerk->problem))
        return false;
    SystemId system = import->save.commander.system;
    MarketDraw market = market_draw(archive.universe_seed, system, time(NULL) * TICKS_PER_SECOND);
    char notes[CLASSIC_NOTES_SIZE];
    Dossier dossier = {
        .key = holder.key,
        .commander = classic_save_import(&import->save, holder.name, draw_registration(&archive),
                                         market, notes),
    };
    dossier.fame = fame_of(&dossier.commander, &import->rules);
    if (!commit(clerk, NULL, &(Estate){.has_commander = true, .dossier = dossier}))
        return false;
    fprintf(clerk->answer, "%s is docked at %s.\n%s", holder.name, system_at(system).name, notes);
    return true;
}
