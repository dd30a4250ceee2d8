/* The host's edits to stored commanders and ratings. An edit is planned, checked and then applied.
 * Between the last two, a running server takes the commander out of play: see server/admin/edits.c.
 *
 * A `who` is a key, or a name in any letter case. It must outlast the plan. */
#pragma once

#include "common/base/text_buffer.h"
#include "common/rules/career/classic_save.h"
#include "common/rules/career/deal.h"
#include "server/store/commander_table.h"
#include "server/store/node_tables.h"

typedef struct {
    ClassicSave save;
    bool as_saved_game; /* death is to return the commander to how they were imported */
    const char *who;
    const char *typed_name; /* null keeps the name of the commander who is replaced */
    bool replace;           /* whether an existing commander may be overwritten */
    DealRules rules;        /* for working out their wealth on the leaderboard */
} Import;

typedef struct EditPlan EditPlan;
typedef bool EditStep(Database *database, EditPlan *plan, Error *error);

struct EditPlan {
    EditStep *check; /* finds the subject, and refuses the edit if it cannot be made */
    EditStep *apply;
    const char *who;
    CommanderSummary subject; /* as found; of a pilot with no commander, only the key and name */

    char new_name[NAME_SIZE];
    bool has_new_key;
    PublicKey new_key;
    NodeEpoch own_node;  /* whose lease on the commander is no obstacle, because it has let go */
    bool held_elsewhere; /* it failed only because another node has the commander in play */
    const Import *import;
    char notes[CLASSIC_NOTES_SIZE]; /* on an import */
};

/* If it is LOAD_ABSENT, the error says that there is no such commander. */
LoadResult admin_edit_find(Database *database, const char *who, CommanderSummary *found,
                           Error *error);

/* These three also apply to match ratings, and to a pilot who has a rating but no commander. */
bool admin_edit_plan_rename(EditPlan *plan, const char *who, const char *typed_name, Error *error);
void admin_edit_plan_delete(EditPlan *plan, const char *who);

/* The key must have no commander and no rating. It is credited with their past results too, and
 * takes over their role and their place on the allow-list. */
bool admin_edit_plan_give(EditPlan *plan, const char *who, const char *typed_key, Error *error);

void admin_edit_plan_import(EditPlan *plan, const Import *import);

/* Each is a DatabaseWork on an EditPlan. The second checks again. */
bool admin_edit_check(Database *database, void *plan, Error *error);
bool admin_edit_apply(Database *database, void *plan, Error *error);

/* Says what was done. */
void admin_edit_describe(const EditPlan *plan, TextBuffer *out);
