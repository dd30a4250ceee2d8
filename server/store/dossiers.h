/* The table of commanders, and the questions that are asked of it. Each is answered from an index,
 * but for dossiers_list. */
#pragma once

#include "proto/text.h"
#include "server/game/archive.h"
#include "server/store/table.h"

typedef struct {
    Dossier dossier;
    char folded_name[FOLDED_NAME_SIZE];
} DossierRow;

extern const Table dossier_table;

/* The clause that picks a DossierRow's own row. */
extern const char DOSSIER_BY_KEY[];

DossierRow dossier_row(const Dossier *dossier);

/* As it is stored: not yet mended or checked. */
LoadResult dossier_load(Database *database, const PublicKey *key, Dossier *dossier,
                        Problem *problem);

/* Who somebody is. It can be read even when the rest of their row makes no sense. */
typedef struct {
    PublicKey key;
    char name[NAME_SIZE];
    char folded_name[FOLDED_NAME_SIZE];
    Registration registration;
} Holder;

LoadResult holder_of_key(Database *database, const PublicKey *key, Holder *holder,
                         Problem *problem);

/* `name` is clean, and is compared folded. */
LoadResult holder_of_name(Database *database, const char *name, Holder *holder, Problem *problem);

LoadResult holder_of_registration(Database *database, Registration registration, Holder *holder,
                                  Problem *problem);

/* The rest return how many, or -1. */

int dossiers_count(Database *database, Problem *problem);

int dossiers_best(Database *database, BestOrder order, int skip, BestRow *rows, int capacity,
                  Problem *problem);

/* Those whose names contain the clean text `part`, by name. */
int dossiers_list(Database *database, const char *part, Holder *holders, int capacity,
                  Problem *problem);
