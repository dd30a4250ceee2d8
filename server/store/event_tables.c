#include "server/store/event_tables.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/text.h"
#include "common/base/util.h"
#include "server/store/headline_table.h"
#include "server/store/key_change.h"
#include "server/store/letter_tables.h"
#include "server/world/privacy.h"

#define EVENT(name, field) COLUMN(EventRow, name, event.field)

static const Column EVENT_COLUMNS[] = {
    EVENT("id", id),
    EVENT("kind", kind),
    EVENT("galaxy", system.galaxy),
    EVENT("system", system.index),
    EVENT("state", state),
    EVENT("ends_s", ends_s),
    EVENT("target_points", target_points),
    EVENT("progress_points", progress_points),
    EVENT("contributors", contributors),
    EVENT("first_leader", leaders[0]),
    EVENT("second_leader", leaders[1]),
    EVENT("third_leader", leaders[2]),
    COLUMN(EventRow, "revision", revision),
};
static const Table EVENTS = TABLE("events", EventRow, EVENT_COLUMNS, 1);

static const Column CONTRIBUTION_COLUMNS[] = {
    COLUMN(ContributionRow, "event", event),       COLUMN(ContributionRow, "key", key.bytes),
    COLUMN(ContributionRow, "points", points),     COLUMN(ContributionRow, "paid_s", paid_s),
    COLUMN(ContributionRow, "revision", revision),
};
static const Table CONTRIBUTIONS = TABLE("contributions", ContributionRow, CONTRIBUTION_COLUMNS, 2);

/* A contribution, and its commander as they are now. */
typedef struct {
    uint32_t event;
    PublicKey key;
    int32_t points;
    char name[NAME_SIZE];
    bool scrambled;
} Contributor;

static const Column CONTRIBUTOR_COLUMNS[] = {
    COLUMN(Contributor, "event", event),         COLUMN(Contributor, "key", key.bytes),
    COLUMN(Contributor, "points", points),       COLUMN(Contributor, "name", name),
    COLUMN(Contributor, "scrambled", scrambled),
};
static const Table CONTRIBUTORS =
    TABLE("contributions JOIN commanders USING (key)", Contributor, CONTRIBUTOR_COLUMNS, 0);

/* An event that has ended, or whose row makes no sense, counts as absent. */
static LoadResult find_open(SharedWriter *writer, uint32_t id, GalaxyEvent *event)
{
    EventRow row = {.event = {.id = id, .state = GALAXY_EVENT_OPEN}};
    LoadResult result = table_find(writer->database, &EVENTS, "WHERE id = :id AND state = :state",
                                   &row, writer->error);
    *event = row.event;
    return result == LOAD_FOUND && !galaxy_event_valid(event) ? LOAD_ABSENT : result;
}

static bool put_event(SharedWriter *writer, const GalaxyEvent *event)
{
    EventRow row = {*event, shared_next_revision(writer)};
    return table_put(writer->database, &EVENTS, &row, writer->error);
}

static bool report(SharedWriter *writer, const GalaxyEvent *event, HeadlineKind kind)
{
    Headline headline = {.kind = kind, .system = event->system};
    galaxy_event_describe(event, headline.text);
    return headline_table_add(writer, &headline, 0);
}

bool event_tables_start(SharedWriter *writer, const SharedChange *change)
{
    const GalaxyEvent *event = &change->start;
    EventRow rival = {.event = *event};
    LoadResult result =
        table_find(writer->database, &EVENTS,
                   "WHERE id = :id OR (galaxy = :galaxy AND system = :system AND state = :state)",
                   &rival, writer->error);
    if (result != LOAD_ABSENT)
        return result == LOAD_FOUND;
    return put_event(writer, event) &&
           (!change->with_news || report(writer, event, HEADLINE_EVENT_BEGUN));
}

bool event_tables_contribute(SharedWriter *writer, const SharedChange *change)
{
    GalaxyEvent event;
    LoadResult result = find_open(writer, change->contribution.event, &event);
    if (result != LOAD_FOUND)
        return result == LOAD_ABSENT;
    int points = min_int(change->contribution.points,
                         galaxy_event_points_wanted(&event, change->contribution.against_warlord));
    if (points <= 0)
        return true;

    ContributionRow row = {.event = event.id, .key = change->contribution.key};
    result = table_find(writer->database, &CONTRIBUTIONS, "WHERE event = :event AND key = :key",
                        &row, writer->error);
    event.contributors += result == LOAD_ABSENT;
    event.progress_points += points;
    row.points += points;
    row.revision = shared_next_revision(writer);
    return result != LOAD_FAILED &&
           table_put(writer->database, &CONTRIBUTIONS, &row, writer->error) &&
           put_event(writer, &event);
}

bool event_tables_forfeit(SharedWriter *writer, const PublicKey *key)
{
    ContributionRow row = {.key = *key, .revision = shared_next_revision(writer)};
    return table_execute(writer->database, &CONTRIBUTIONS,
                         "UPDATE contributions SET points = 0, revision = :revision"
                         " WHERE paid_s = 0 AND key = :key",
                         &row, writer->error) &&
           table_execute(writer->database, &CONTRIBUTIONS, /* so that their client is told */
                         "UPDATE events SET revision = :revision WHERE id IN"
                         " (SELECT event FROM contributions WHERE revision = :revision)",
                         &row, writer->error);
}

static bool post_pay(SharedWriter *writer, const GalaxyEvent *event, const Contributor *contributor)
{
    static const char *const remarks[GALAXY_EVENT_STATES] = {
        [GALAXY_EVENT_WON] = "We won, and we shall not forget it.",
        [GALAXY_EVENT_LOST] = "It was not enough, and we can afford only half.",
        [GALAXY_EVENT_STOPPED] = "It has been called off, but a promise is a promise.",
    };
    LetterRow row = {.letter = {.kind = LETTER_REWARD, .station = event->system},
                     .recipient = contributor->key};
    Letter *letter = &row.letter;
    letter->parcel.cash_tenths = galaxy_event_pay_tenths(event, contributor->points);
    snprintf(letter->from, sizeof letter->from, "%s", system_at(event->system).name);
    snprintf(letter->text, sizeof letter->text, "%s: your pay for %.0f%% of the task. %s",
             galaxy_event_spec(event->kind)->title,
             100.0 * contributor->points / event->target_points, remarks[event->state]);
    return letter_tables_deliver(writer, &row);
}

/* Also fills in the event's leaders. */
static bool pay_contributors(SharedWriter *writer, GalaxyEvent *event)
{
    Query best_first = {.clause =
                            "WHERE event = :event AND points > 0 ORDER BY points DESC, revision",
                        .parameters = &(Contributor){.event = event->id}};
    int count = 0, leaders = 0;
    Contributor *contributors = table_select_new(writer->database, &CONTRIBUTORS, best_first,
                                                 ROWS_ALL, &count, writer->error);
    bool ok = contributors != NULL;
    for (int i = 0; ok && i < count; i++) {
        const Contributor *contributor = &contributors[i];
        ok = post_pay(writer, event, contributor);
        if (leaders < EVENT_LEADERS_MAX && event->state != GALAXY_EVENT_STOPPED &&
            privacy_is_stored_public(contributor->scrambled))
            text_make_plain(contributor->name, event->leaders[leaders++], NAME_SIZE);
    }
    free(contributors);
    return ok && table_execute(writer->database, &CONTRIBUTIONS,
                               "UPDATE contributions SET paid_s = :paid_s WHERE event = :event",
                               &(ContributionRow){.event = event->id, .paid_s = writer->now_s},
                               writer->error);
}

/* An event with leaders is history, and stays for good. The one with the highest id stays too, so
 * that no id is used twice. */
static bool prune(SharedWriter *writer)
{
    return table_execute(writer->database, &CONTRIBUTIONS,
                         "DELETE FROM contributions WHERE paid_s > 0 AND paid_s < :paid_s",
                         &(ContributionRow){.paid_s = writer->now_s - CONTRIBUTIONS_KEPT_S},
                         writer->error) &&
           table_execute(writer->database, &EVENTS,
                         "DELETE FROM events WHERE first_leader = '' AND ends_s < :ends_s"
                         " AND state != :state AND id < (SELECT MAX(id) FROM events)",
                         &(EventRow){.event = {.state = GALAXY_EVENT_OPEN,
                                               .ends_s = writer->now_s - EVENT_AFTERMATH_S}},
                         writer->error);
}

bool event_tables_settle(SharedWriter *writer, const SharedChange *change)
{
    GalaxyEvent event;
    LoadResult result = find_open(writer, change->settle.event, &event);
    if (result != LOAD_FOUND)
        return result == LOAD_ABSENT;
    event.state = event.progress_points == event.target_points ? GALAXY_EVENT_WON
                  : change->settle.stopped                     ? GALAXY_EVENT_STOPPED
                                                               : GALAXY_EVENT_LOST;
    if (writer->now_s < event.ends_s)
        event.ends_s = writer->now_s;
    return pay_contributors(writer, &event) && put_event(writer, &event) &&
           (!change->with_news || report(writer, &event, HEADLINE_EVENT_ENDED)) && prune(writer);
}

bool event_tables_read(Database *database, SharedUpdate *update, Error *error)
{
    Query changed = {.clause = "WHERE revision > :revision",
                     .parameters = &(EventRow){.revision = update->since}};
    update->events =
        table_select_new(database, &EVENTS, changed, ROWS_ALL, &update->event_count, error);
    if (!update->events)
        return false;
    changed.parameters = &(ContributionRow){.revision = update->since};
    update->contributions = table_select_new(database, &CONTRIBUTIONS, changed, ROWS_ALL,
                                             &update->contribution_count, error);
    return update->contributions != NULL;
}

bool event_tables_change_key(Database *database, const PublicKey *from, const PublicKey *to,
                             Error *error)
{
    return key_change_run(database,
                          to ? "UPDATE contributions SET key = :new_key WHERE key = :old_key"
                             : "DELETE FROM contributions WHERE key = :old_key",
                          from, to, error);
}
