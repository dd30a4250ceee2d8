/* What only the PostgreSQL backend has to get right. unit_store runs on both. */
#include <string.h>

#include "common/base/util.h"
#include "common/platform/clock.h"
#include "server/cluster/leased_save.h"
#include "server/cluster/login_claims.h"
#include "server/store/commander_table.h"
#include "server/store/data_folder.h"
#include "server/store/node_tables.h"
#include "server/store/postgres_backend.h"
#include "server/store/schema.h"
#include "tests/support/career.h"
#include "tests/support/ctl.h"
#include "tests/support/populated_game.h"
#include "tests/support/store_tools.h"
#include "tests/support/test_postgres.h"

typedef struct {
    StoreRequest request;
    CommanderSave save;
    NodeEpoch node; /* 0 to save under no lease */
    int linger_ms;  /* before the commit */
} Saving;

static bool save(Database *database, void *argument, Error *error)
{
    Saving *saving = argument;
    bool saved = (!saving->node || node_tables_check(database, saving->node, error)) &&
                 commander_table_save(database, &saving->save, error);
    sleep_ms(saving->linger_ms);
    return saved;
}

static Saving saving_of(uint8_t number, const char *name)
{
    Saving saving = {.request.on_done = ignore_answer,
                     .save = {{.key = {{number}}, .commander = career_jameson()}, true}};
    snprintf(saving.save.record.commander.name, NAME_SIZE, "%s", name);
    return saving;
}

static void save_side_by_side(const char *folder, Saving savings[2])
{
    Store *stores[] = {test_store_open(folder), test_store_open(folder)};
    for (int i = 0; i < 2; i++) {
        savings[i].linger_ms = 200;
        store_submit(stores[i], ACCESS_WRITE_CONCURRENT, save, &savings[i].request);
    }
    for (int i = 0; i < 2; i++)
        store_close(stores[i]);
}

TEST(two_writers_cannot_share_a_name_or_a_registration)
{
    const char *folder = scratch_folder();
    test_postgres_use_in(folder);
    Saving twins[] = {saving_of(1, "Ann"), saving_of(2, "Bob")};
    save_side_by_side(folder, twins);
    assert_true(twins[0].request.ok && twins[1].request.ok);
    assert_false(registration_equal(twins[0].save.record.commander.registration,
                                    twins[1].save.record.commander.registration));
    Saving namesakes[] = {saving_of(3, "Cyd"), saving_of(4, "CYD")};
    save_side_by_side(folder, namesakes);
    assert_int_equal(namesakes[0].request.ok + namesakes[1].request.ok, 1);
}

static bool join(Database *database, void *node, Error *error)
{
    return node_tables_join(database, node, error);
}

TEST(a_node_whose_lease_has_run_out_can_commit_nothing)
{
    const char *folder = scratch_folder(), *url = test_postgres_use_in(folder);
    Store *store = test_store_open(folder);
    NodeRow node = {.lease_ms = 3600 * 1000};
    Error error;
    assert_true(store_transact(store, ACCESS_WRITE, join, &node, &error));
    Saving saving = saving_of(1, "Ann");
    saving.node = node.epoch;
    assert_true(store_transact(store, ACCESS_WRITE_CONCURRENT, save, &saving, &error));
    test_postgres_execute(url, "UPDATE nodes SET renewed_ms = renewed_ms - lease_ms");
    assert_false(store_transact(store, ACCESS_WRITE_CONCURRENT, save, &saving, &error));
    assert_contains(error.text, "lease has run out");
    store_close(store);
}

static bool reap(Database *database, UNUSED void *argument, Error *error)
{
    return node_tables_reap(database, error);
}

/* The session is as one whose node froze halfway through a statement: no time-out is running. */
TEST(a_node_that_is_stuck_in_a_write_loses_its_leases_all_the_same)
{
    const char *folder = scratch_folder(), *url = test_postgres_use_in(folder);
    Store *store = test_store_open(folder);
    NodeRow nodes[] = {{.lease_ms = 3600 * 1000}, {.lease_ms = 3600 * 1000}};
    Database *writers[COUNT_OF(nodes)];
    Error error;
    for (int i = 0; i < COUNT_OF(nodes); i++) {
        assert_true(store_transact(store, ACCESS_WRITE, join, &nodes[i], &error));
        Database *writer = writers[i] = postgres_open(url, &store_schema, ACCESS_WRITE, &error);
        assert_true(writer->backend->execute(writer, "SET idle_in_transaction_session_timeout = 0",
                                             &error) &&
                    writer->backend->begin(writer, ACCESS_WRITE_CONCURRENT, &error) &&
                    node_tables_check(writer, nodes[i].epoch, &error));
    }
    test_postgres_execute(
        url, scratch_text("UPDATE nodes SET renewed_ms = 0 WHERE epoch = %d", (int)nodes[0].epoch));
    for (double began_s = monotonic_s();
         test_postgres_integer(url, "SELECT COUNT(*) FROM nodes") == COUNT_OF(nodes);) {
        assert_true(monotonic_s() - began_s < TIMEOUT_SECONDS);
        assert_true(store_transact(store, ACCESS_WRITE, reap, NULL, &error));
    }
    for (int i = 0; i < COUNT_OF(nodes); i++) {
        assert_int_equal(writers[i]->backend->commit(writers[i], ACCESS_WRITE_CONCURRENT, &error),
                         i > 0);
        database_close(writers[i]);
    }
    store_close(store);
}

static bool take_system(Database *database, void *argument, Error *error)
{
    const LoginClaims *batch = argument;
    return lease_take_system(database, SYSTEM_DISO, batch->self.epoch, error);
}

TEST(logins_that_share_a_transaction_are_each_decided_on_their_own)
{
    enum { STORED, DAMAGED, AT_DISO, NEW, NAMESAKE, STORED_AGAIN, LOGINS };
    const char *folder = scratch_folder(), *url = test_postgres_use_in(folder);
    Store *store = test_store_open(folder);
    static LoginLookup lookups[LOGINS];
    LoginClaims ours = {.self.lease_ms = 3600 * 1000, .count = LOGINS}, theirs = ours;
    for (int i = 0; i < LOGINS; i++) {
        CommanderRecord record =
            saving_of((uint8_t)(i % STORED_AGAIN), scratch_text("Pilot %d", i)).save.record;
        record.commander.registration.number += (uint8_t)i;
        if (i == AT_DISO)
            record.commander.system = SYSTEM_DISO;
        if (i < NEW)
            test_store_put(store, &record, 1);
        lookups[i] = (LoginLookup){.key = record.key, .name = "Newcomer"};
        ours.claims[i].lookup = &lookups[i];
    }
    test_postgres_execute(url, "UPDATE commanders SET system = 1000 WHERE name = 'Pilot 1'");
    Error error;
    assert_true(store_transact(store, ACCESS_WRITE, join, &ours.self, &error) &&
                store_transact(store, ACCESS_WRITE, join, &theirs.self, &error) &&
                store_transact(store, ACCESS_WRITE, take_system, &theirs, &error));
    test_postgres_execute(url, "UPDATE nodes SET renewed_ms = renewed_ms + lease_ms");
    assert_true(store_transact(store, ACCESS_WRITE, login_claims_decide, &ours, &error));

    const LoginClaim *claims = ours.claims;
    assert_true(claims[STORED].took_lease && lookups[STORED].found);
    assert_true(claims[DAMAGED].is_damaged && !claims[DAMAGED].took_lease);
    assert_true(!claims[AT_DISO].is_ours && claims[AT_DISO].elsewhere.epoch == theirs.self.epoch);
    assert_true(claims[NEW].took_lease && !lookups[NEW].name_taken);
    assert_true(lookups[NAMESAKE].name_taken);
    assert_true(claims[STORED_AGAIN].is_ours && !claims[STORED_AGAIN].took_lease);
    store_close(store);
}

/* The trigger runs during COMMIT, and is slower than the backend will wait for an answer. */
TEST(a_commit_whose_answer_never_comes_is_settled_by_its_id)
{
    const char *folder = scratch_folder(), *url = test_postgres_use_in(folder);
    test_postgres_execute(
        url, "CREATE FUNCTION meddle() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN"
             "  IF NEW.name = 'Slow' THEN PERFORM pg_sleep(7);"
             "  ELSE PERFORM pg_terminate_backend(pg_backend_pid()); PERFORM pg_sleep(1); END IF;"
             "  RETURN NULL; END $$;"
             "CREATE CONSTRAINT TRIGGER meddle AFTER INSERT ON commanders INITIALLY DEFERRED"
             "  FOR EACH ROW EXECUTE FUNCTION meddle()");
    Store *store = test_store_open(folder);
    Saving savings[] = {saving_of(1, "Slow"), saving_of(2, "Doomed")};
    for (int i = 0; i < COUNT_OF(savings); i++)
        store_submit(store, ACCESS_WRITE, save, &savings[i].request);
    store_close(store);
    assert_true(savings[0].request.ok);
    assert_false(savings[1].request.ok || savings[1].request.in_doubt);
    assert_int_equal(test_postgres_integer(url, "SELECT COUNT(*) FROM commanders"), 1);
}

static void ignore_batch(UNUSED void *context, UNUSED SaveBatch *batch)
{
}

/* The trigger refuses both the commit's number and every attempt to settle it. */
TEST(a_batch_that_only_reads_is_never_in_doubt)
{
    const char *folder = scratch_folder(), *url = test_postgres_use_in(folder);
    Store *store = test_store_open(folder);
    test_postgres_execute(
        url, "CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN"
             "  RAISE 'refused'; END $$;"
             "CREATE CONSTRAINT TRIGGER refuse AFTER INSERT OR UPDATE ON commits INITIALLY DEFERRED"
             "  FOR EACH ROW EXECUTE FUNCTION refuse()");
    SaveBatch batch = {.shared.wants_update = true};
    leased_save(store, 1, &batch, ignore_batch, NULL);
    store_close(store);
    assert_false(batch.request.ok || batch.request.in_doubt);
    shared_batch_free_answers(&batch.shared);
}

TEST(text_that_is_cut_inside_a_character_does_not_fail_a_batch)
{
    const char *folder = scratch_folder();
    test_postgres_use_in(folder);
    Store *store = test_store_open(folder);
    CommanderRecord record = {.commander = career_jameson()};
    strcpy(record.commander.work.job.title, "Caf\xc3");
    test_store_put(store, &record, 1);
    assert_string_equal(test_store_get(store, &record.key).commander.work.job.title, "Caf");
    store_close(store);
}

TEST(a_database_from_a_newer_version_is_refused)
{
    const char *folder = scratch_folder();
    test_postgres_execute(test_postgres_use_in(folder),
                          "UPDATE witchspace SET format = format + 1");
    Error error;
    assert_null(store_open(folder, STORE_PUMPED, &error));
    assert_contains(error.text, "from a newer version");
}

TEST(the_password_is_never_shown)
{
    const char *nowhere = scratch_folder();
    const char *urls[] = {
        scratch_text("postgresql://ann:hunter2@/game?host=%s", nowhere),
        scratch_text("postgresql://ann:a@hunter2@/game?host=%s&port=x@", nowhere),
        "postgresql://ann:hunter2%zz@/game",
        "password=hunter2",
    };
    for (int i = 0; i < COUNT_OF(urls); i++) {
        const char *data = scratch_folder();
        scratch_write(data, "witchspace.ini", scratch_text("[store]\nurl = %s\n", urls[i]));
        Outcome outcome = program_run("witchspace-server",
                                      ARGS("--data", data, "--bind", "127.0.0.1", "--port", "0"));
        assert_int_not_equal(outcome.status, 0);
        assert_contains(outcome.errors, i == 0 ? "the database 'game'" : "store.url");
        assert_null(strstr(scratch_text("%s%s", outcome.output, outcome.errors), "hunter2"));
    }
    Outcome outcome = program_run("witchspace-server", ARGS("--check-config", "--set",
                                                            scratch_text("store.url=%s", urls[0])));
    assert_contains(outcome.errors, "WITCHSPACE_STORE_URL");
}

static Outcome copy(const char *data, const char *url, const char *to)
{
    return program_run("witchspace-server", ARGS("--data", data, "--copy-to", to, "--set",
                                                 scratch_text("store.url=%s", url)));
}

static const char *describe(const char *data)
{
    const TestServer stopped = {.data = data};
    return scratch_text("%s%s%s", ctl(&stopped, ARGS("commanders")),
                        ctl(&stopped, ARGS("commander", "Pilot 7")), ctl(&stopped, ARGS("bans")));
}

TEST(a_universe_is_copied_to_postgres_and_back_with_its_key)
{
    const char *first = scratch_folder(), *second = scratch_folder();
    const char *url = test_postgres_new_database();
    populate_store(first, 1200, 5);
    ctl(&(TestServer){.data = first}, ARGS("ban", "Pilot 9", "Trumbles"));
    const char *original = describe(first);
    assert_contains(copy(first, url, "postgres").output, "Copied");
    assert_true(data_folder_has_url(first));
    assert_string_equal(describe(first), original);
    assert_contains(ctl_refusal(&(TestServer){.data = first}, ARGS("backup")), "pg_dump");
    assert_contains(copy(first, url, "postgres").errors, "already holds a game");

    assert_contains(copy(second, url, "sqlite").output, "Copied");
    assert_string_equal(describe(second), original);
    assert_string_equal(scratch_read(scratch_text("%s/" DATA_KEY_FILE, second)),
                        scratch_read(scratch_text("%s/" DATA_KEY_FILE, first)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_writers_cannot_share_a_name_or_a_registration),
        cmocka_unit_test(a_node_whose_lease_has_run_out_can_commit_nothing),
        cmocka_unit_test(a_node_that_is_stuck_in_a_write_loses_its_leases_all_the_same),
        cmocka_unit_test(logins_that_share_a_transaction_are_each_decided_on_their_own),
        cmocka_unit_test(a_commit_whose_answer_never_comes_is_settled_by_its_id),
        cmocka_unit_test(a_batch_that_only_reads_is_never_in_doubt),
        cmocka_unit_test(text_that_is_cut_inside_a_character_does_not_fail_a_batch),
        cmocka_unit_test(a_database_from_a_newer_version_is_refused),
        program_test(the_password_is_never_shown),
        program_test(a_universe_is_copied_to_postgres_and_back_with_its_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
