/* Real servers that are killed, starved of disk and backed up while pilots trade and fight. They
 * check what they were told against their commanders at every login. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/options.h"
#include "common/base/util.h"
#include "tests/support/disk.h"
#include "tests/support/fight_clients.h"
#include "tests/support/trade_clients.h"

static int kill_rounds(void)
{
    int rounds = 4;
    const char *given = getenv("WITCHSPACE_KILL_ROUNDS");
    if (given)
        assert_true(parse_integer(given, 1, 100000, &rounds, &(Error){0}));
    return rounds;
}

/* Every other round ends as the first word of a death arrives, when it is the most easily lost. */
static void play_round(TradeClients *trade_clients, FightClients *fights, int round, Rng *rng)
{
    int reported = fights->reported;
    double end_s =
        program_clock_seconds() + (round % 2 ? rng_real(rng, 0.3, 1.2) : TIMEOUT_SECONDS);
    while (program_clock_seconds() < end_s && (round % 2 || fights->reported == reported)) {
        trade_clients_step(trade_clients, true);
        fight_clients_step(fights);
    }
    assert_true(round % 2 || fights->reported > reported);
}

TEST(after_a_kill_every_deal_death_and_bounty_that_was_told_is_there_once)
{
    const char *data = scratch_folder();
    Rng rng = {9};
    int rounds = kill_rounds();
    TradeClients trade_clients = {0};
    FightClients fights = fight_clients_prepare(data, rounds);
    for (int round = 0; round < rounds; round++) {
        TestServer server = trade_clients_server(data);
        fight_clients_audit(&fights, &server);
        trade_clients_open(&trade_clients, &server);
        trade_clients_trade(&trade_clients, 1);
        fight_clients_open(&fights, &server, &rng, 0.4);
        play_round(&trade_clients, &fights, round, &rng);
        program_signal(server.program, SIGKILL);
        assert_int_equal(program_wait(server.program), 128 + SIGKILL);
        trade_clients_close(&trade_clients);
        fight_clients_close(&fights);
    }
    TestServer server = trade_clients_server(data);
    fight_clients_audit(&fights, &server);
    trade_clients_open(&trade_clients, &server);
    trade_clients_close(&trade_clients);
    test_server_stop(&server);
    fight_clients_finish(&fights, data);
    Trader total = trade_clients_total(&trade_clients);
    print_message("%d kills, %d traders, %d deals told and found, %d more saved but untold\n",
                  rounds, trade_clients.traders_ever, total.done, total.found_unreported);
    print_message("%d fights, %d deaths and bounties told and found, %d more saved but untold\n",
                  fights.fought, fights.reported, fights.found_unreported);
}

TEST(with_a_full_disk_deals_are_refused_the_host_is_told_and_the_old_save_loads)
{
    TradeClients trade_clients = {0};
    TestServer server = trade_clients_server(scratch_folder());
    trade_clients_open(&trade_clients, &server);
    trade_clients_trade(&trade_clients, 20);
    trade_clients_settle(&trade_clients);
    struct stat log;
    assert_int_equal(stat(scratch_text("%s/witchspace.db-wal", server.data), &log), 0);
    disk_fill(server.program, log.st_size + 5000); /* so that a batch is cut off in the middle */

    int done = trade_clients_total(&trade_clients).done;
    trade_clients_step(&trade_clients, true);
    trade_clients_settle(&trade_clients);
    assert_int_equal(trade_clients_total(&trade_clients).done, done);
    assert_true(trade_clients_total(&trade_clients).unsaved >= TRADE_CLIENTS_MAX);
    assert_contains(program_await(server.program, "cannot save"), "the disk is full");

    disk_clear(server.program);
    program_await(server.program, "saved again");
    trade_clients_trade(&trade_clients, 10);
    trade_clients_settle(&trade_clients);

    disk_fill(server.program, log.st_size);
    trade_clients_step(&trade_clients, true);
    trade_clients_settle(&trade_clients);
    trade_clients_close(&trade_clients);
    program_signal(server.program, SIGTERM);
    program_wait(server.program);
    server = trade_clients_server(server.data);
    trade_clients_open(&trade_clients, &server);
    trade_clients_close(&trade_clients);
    assert_int_equal(trade_clients_total(&trade_clients).found_unreported, 0);
}

static Outcome ctl_in(const char *data, const char *command, const char *operand)
{
    return program_run("witchspace-ctl", ARGS("--data", data, command, operand));
}

/* It only ever grows, by one with each deal. */
static int progress(const Commander *commander)
{
    int steps = 0;
    for (Good good = 0; good < GOOD_COUNT; good++)
        steps -= 2 * commander->stock[good] + commander->cargo[good];
    return steps;
}

TEST(a_backup_taken_under_load_restores_whole)
{
    const char *data = scratch_folder(), *backup = scratch_text("%s/copy", scratch_folder());
    scratch_write(data, "witchspace.ini", "[server]\nname = Tionisla\n");
    TestServer server = trade_clients_server(data);
    assert_int_equal(ctl_in(data, "ban", "192.0.2.7").status, 0);
    TradeClients trade_clients = {0};
    trade_clients_open(&trade_clients, &server);
    trade_clients_trade(&trade_clients, 30);
    TradeClients before = trade_clients;
    Program *copier = program_start("witchspace-ctl", ARGS("--data", data, "backup", backup));
    while (program_running(copier))
        trade_clients_step(&trade_clients, true);
    assert_int_equal(program_wait(copier), 0);
    trade_clients_trade(&trade_clients, 60);
    trade_clients_settle(&trade_clients);
    trade_clients_close(&trade_clients);
    assert_contains(ctl_in(data, "restore", backup).errors, "shut it down first");
    program_signal(server.program, SIGKILL); /* which leaves a log that must not be replayed */
    program_wait(server.program);
    const char *key = scratch_read(scratch_text("%s/server.key", data));

    const char *elsewhere = scratch_text("%s/new", scratch_folder());
    assert_string_equal(ctl_in(elsewhere, "restore", backup).output, "Restored.\n");
    assert_string_equal(scratch_read(scratch_text("%s/server.key", elsewhere)), key);
    assert_contains(ctl_in(elsewhere, "bans", NULL).output, "192.0.2.7");
    assert_contains(scratch_read(scratch_text("%s/witchspace.ini", elsewhere)), "Tionisla");

    const char *kept = strstr(ctl_in(data, "restore", backup).output, data);
    assert_non_null(kept);
    server = trade_clients_server(data);
    for (int i = 0; i < TRADE_CLIENTS_MAX; i++) {
        Commander restored = test_link_commander(&server, &trade_clients.clients[i].identity,
                                                 trade_clients.clients[i].name);
        assert_int_equal(trader_worth(&restored), trade_clients.clients[i].trader.worth_tenths);
        assert_true(progress(&restored) >= progress(&before.clients[i].trader.expected_state));
        assert_true(progress(&restored) <
                    progress(&trade_clients.clients[i].trader.expected_state));
    }
    test_server_stop(&server);

    kept = scratch_text("%.*s", (int)strcspn(kept, "\n"), kept);
    assert_int_equal(ctl_in(data, "restore", kept).status, 0);
    server = trade_clients_server(data);
    trade_clients_open(&trade_clients, &server);
    trade_clients_close(&trade_clients);
}

TEST(a_bad_backup_is_refused_and_nothing_is_replaced)
{
    TestServer server = trade_clients_server(scratch_folder());
    const char *backup = scratch_text("%s/copy/", scratch_folder());
    assert_int_equal(ctl_in(server.data, "backup", backup).status, 0);
    assert_contains(ctl_in(server.data, "backup", backup).errors, "exists already");
    test_server_stop(&server);
    assert_contains(ctl_in(server.data, "restore", scratch_folder()).errors, "is not a backup");
    scratch_write(backup, "witchspace.db", "What is left of it.");
    assert_contains(ctl_in(server.data, "restore", backup).errors, "is damaged");
    assert_string_equal(ctl_in(server.data, "commanders", NULL).output, "There are none.\n");
}

TEST(a_damaged_store_stops_the_start_and_a_backup_mends_it)
{
    TestServer server = trade_clients_server(scratch_folder());
    const char *backup = scratch_text("%s/copy", scratch_folder());
    assert_int_equal(ctl_in(server.data, "backup", backup).status, 0);
    test_server_stop(&server);
    scratch_write(server.data, "witchspace.db", "What is left of it.");
    Outcome start = program_run("witchspace-server",
                                ARGS("--data", server.data, "--bind=127.0.0.1", "--port=0"));
    assert_int_equal(start.status, 1);
    assert_contains(start.errors, "witchspace.db is damaged");
    assert_contains(ctl_in(server.data, "restore", backup).output, "What it replaced is in");
    server = trade_clients_server(server.data);
    test_server_stop(&server);
}

static bool has_backup(const char *data, const char *name)
{
    return stat(scratch_text("%s/backups/%s", data, name), &(struct stat){0}) == 0;
}

TEST(automatic_backups_hold_the_settings_and_rotate)
{
    static const char *const old[] = {"auto-2020-01-01T000000Z", "auto-2021-01-01T000000Z",
                                      "auto-2022-01-01T000000Z.unfinished",
                                      "manual-2019-01-01T000000Z"};
    TestServer server = trade_clients_server(scratch_folder());
    test_server_stop(&server);
    assert_false(has_backup(server.data, ""));
    assert_int_equal(mkdir(scratch_text("%s/backups", server.data), S_IRWXU), 0);
    for (int i = 0; i < 4; i++)
        assert_int_equal(mkdir(scratch_text("%s/backups/%s", server.data, old[i]), S_IRWXU), 0);

    const char *config = scratch_write(scratch_folder(), "mine.ini", "[backup]\nkeep = 2\n");
    server = test_server_start_in(server.data, ARGS("--config", config));
    const char *made = strstr(program_await(server.program, "backed up to"), server.data);
    made = scratch_text("%.*s", (int)strcspn(made, "\n"), made);
    assert_contains(scratch_read(scratch_text("%s/witchspace.ini", made)), "keep = 2");
    assert_contains(scratch_read(scratch_text("%s/server.key", made)), "witchspace-key");
    assert_true(!has_backup(server.data, old[0]) && has_backup(server.data, old[1]));
    assert_true(!has_backup(server.data, old[2]) && has_backup(server.data, old[3]));
    test_server_stop(&server);

    server = test_server_start_in(server.data, ARGS("--config", config));
    assert_int_equal(ctl_in(server.data, "status", NULL).status, 0);
    test_server_stop(&server);
    assert_null(strstr(program_output(server.program), "backed up"));
}

TEST(with_the_data_folder_deleted_deals_are_refused)
{
    TradeClients trade_clients = {0};
    TestServer server = trade_clients_server(scratch_folder());
    trade_clients_open(&trade_clients, &server);
    trade_clients_trade(&trade_clients, 10);
    trade_clients_settle(&trade_clients);
    int done = trade_clients_total(&trade_clients).done;
    assert_int_equal(program_run("rm", ARGS("-r", server.data)).status, 0);

    trade_clients_step(&trade_clients, true);
    trade_clients_settle(&trade_clients);
    assert_int_equal(trade_clients_total(&trade_clients).done, done);
    assert_true(trade_clients_total(&trade_clients).unsaved >= TRADE_CLIENTS_MAX);
    assert_contains(program_await(server.program, "cannot save"), "deleted, moved or replaced");
    trade_clients_close(&trade_clients);
}

static const char *files_of_root(const char *folder)
{
    return program_run("find", ARGS(folder, "-user", "0", "!", "-type", "l")).output;
}

TEST(what_root_makes_in_somebody_elses_data_folder_is_theirs)
{
    enum { NOBODY = 65534 };
    const char *home = scratch_folder(), *data = scratch_text("%s/games/elite", home);
    if (geteuid() != 0 || chown(home, NOBODY, NOBODY) != 0) {
        print_message("skipped: only root can act in another user's folder\n");
        skip();
    }
    TestServer server = trade_clients_server(scratch_folder());
    const char *backup = scratch_text("%s/copy", scratch_folder());
    assert_int_equal(ctl_in(server.data, "backup", backup).status, 0);
    test_server_stop(&server);

    const char *commands[][2] = {{"restore", backup},
                                 {"restore", backup},
                                 {"backup", NULL},
                                 {"commanders", NULL},
                                 {"delete", "Nobody"}};
    for (int i = 0; i < COUNT_OF(commands); i++) {
        Outcome outcome = ctl_in(data, commands[i][0], commands[i][1]);
        assert_int_equal(outcome.status, strcmp(commands[i][0], "delete") == 0);
        assert_string_equal(files_of_root(home), "");
    }

    const char *outside = scratch_folder(), *secret = scratch_write(outside, "secret", "");
    assert_int_equal(symlink(outside, scratch_text("%s/soft", data)), 0);
    assert_int_equal(link(scratch_write(outside, "twin", ""), scratch_text("%s/hard", data)), 0);
    assert_int_equal(ctl_in(data, "restore", backup).status, 0);
    assert_contains(files_of_root(outside), secret);
    assert_contains(files_of_root(outside), "twin");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(after_a_kill_every_deal_death_and_bounty_that_was_told_is_there_once),
        program_test(with_a_full_disk_deals_are_refused_the_host_is_told_and_the_old_save_loads),
        program_test(a_backup_taken_under_load_restores_whole),
        program_test(a_bad_backup_is_refused_and_nothing_is_replaced),
        program_test(a_damaged_store_stops_the_start_and_a_backup_mends_it),
        program_test(automatic_backups_hold_the_settings_and_rotate),
        program_test(with_the_data_folder_deleted_deals_are_refused),
        program_test(what_root_makes_in_somebody_elses_data_folder_is_theirs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
