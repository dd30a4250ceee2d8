#include "server/store/headline_table.h"

static const Column HEADLINE_COLUMNS[] = {
    COLUMN(Headline, "id", id),
    COLUMN(Headline, "kind", kind),
    COLUMN(Headline, "time_s", time_s),
    COLUMN(Headline, "galaxy", system.galaxy),
    COLUMN(Headline, "system", system.index),
    COLUMN(Headline, "words", text),
};
static const Table HEADLINES = TABLE("headlines", Headline, HEADLINE_COLUMNS, 1);

typedef struct {
    int32_t milestone;
    int64_t time_s;
} MilestoneRow;

static const Column MILESTONE_COLUMNS[] = {
    COLUMN(MilestoneRow, "milestone", milestone),
    COLUMN(MilestoneRow, "time_s", time_s),
};
static const Table MILESTONES = TABLE("milestones", MilestoneRow, MILESTONE_COLUMNS, 1);

bool headline_table_add(SharedWriter *writer, const Headline *headline, int32_t milestone)
{
    Database *database = writer->database;
    if (milestone != 0) {
        MilestoneRow reached = {milestone, writer->now_s};
        LoadResult earlier = table_find(database, &MILESTONES, "WHERE milestone = :milestone",
                                        &reached, writer->error);
        if (earlier != LOAD_ABSENT)
            return earlier == LOAD_FOUND;
        if (!table_put(database, &MILESTONES, &reached, writer->error))
            return false;
    }
    Headline row = *headline;
    row.id = shared_next_revision(writer);
    row.time_s = writer->now_s;
    return table_put(database, &HEADLINES, &row, writer->error) &&
           table_execute(database, &HEADLINES, "DELETE FROM headlines WHERE time_s < :time_s",
                         &(Headline){.time_s = writer->now_s - HEADLINES_KEPT_S}, writer->error);
}

bool headline_table_read(Database *database, SharedUpdate *update, Error *error)
{
    Query latest = {.clause = "WHERE id > :id ORDER BY id DESC",
                    .parameters = &(Headline){.id = update->since}};
    update->headlines = table_select_new(database, &HEADLINES, latest, HEADLINES_CACHED,
                                         &update->headline_count, error);
    return update->headlines != NULL;
}
