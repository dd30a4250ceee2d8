/* Three real clients take one job as a wing, and finish it. */
#include "common/base/util.h"
#include "tests/support/scripted.h"

enum { WING_SIZE = 3, FLIGHT_SECONDS = 150 };

static void recruit(Scripted *leader, Scripted *mate)
{
    scripted_press_for(leader, "G", "wing");
    scripted_focus(leader, "Invite by name or ID");
    scripted_step(leader, "type %s", json_text(scripted_state(mate), "commander.registration"));
    scripted_step(leader, "press Return");
    scripted_until(mate, "wing.invited_by", "Ann");
    scripted_press_for(mate, "G", "wing");
    scripted_step(mate, "press Return");
    scripted_until(mate, "wing.mates.0.name", "Ann");
    scripted_press_for(leader, "Escape", "status");
    scripted_press_for(mate, "Escape", "status");
}

static void take_first_offer(Scripted *client)
{
    scripted_press_for(client, "J", "jobs");
    scripted_step(client, "press Return");
    scripted_until(client, "job.title", "Tea for Diso");
}

TEST(three_clients_share_a_hosts_job_and_each_is_paid_in_full)
{
    static const char *const NAMES[WING_SIZE] = {"Ann", "Bob", "Cyd"};
    const char *data = scratch_folder();
    scratch_write(
        data, "jobs.ini",
        "[job1]\nkind = haulage\ntitle = Tea for Diso\nfrom = Lave\nto = Diso\npay = 777\n");
    scratch_write(data, "witchspace.ini",
                  "[universe]\nmisjumps = false\nequipment = docking_computer energy_bomb\n"
                  "[rules]\nencounters = false\nevents = false\njobs_file = jobs.ini\n");
    TestServer server = test_server_start_in(data, ARGS("--set", "server.mode=universe"));
    Scripted wing[WING_SIZE];
    for (int i = 0; i < WING_SIZE; i++)
        wing[i] = scripted_start_docked(&server, NAMES[i]);
    for (int i = 1; i < WING_SIZE; i++)
        recruit(&wing[0], &wing[i]);
    for (int i = 0; i < WING_SIZE; i++) {
        scripted_until(&wing[i], "job_board.0.wing", i == 0 ? "false" : "true");
        take_first_offer(&wing[i]);
    }

    /* Taking the job has set the chart. A script cannot aim, so the bomb sees off the ambush. */
    for (int i = 0; i < WING_SIZE; i++) {
        scripted_step(&wing[i], "press 1");
        scripted_step(&wing[i], "until screen flight 60");
        scripted_step(&wing[i], "press H");
        scripted_step(&wing[i], "until commander.system Diso 60");
        scripted_step(&wing[i], "until ship.speed 3 60"); /* as every arrival is */
        scripted_step(&wing[i], "until screen flight 60");
        scripted_step(&wing[i], "wait 1");
        scripted_step(&wing[i], "down Left Ctrl");
        scripted_step(&wing[i], "press B");
        scripted_step(&wing[i], "wait 0.2");
        scripted_step(&wing[i], "up Left Ctrl");
        scripted_step(&wing[i], "until job.waves_beaten 1 60");
        scripted_step(&wing[i], "press C");
        scripted_step(&wing[i], "until standing 1 %d", FLIGHT_SECONDS);
    }
    for (int i = 0; i < WING_SIZE; i++) {
        const cJSON *shown = scripted_state(&wing[i]);
        assert_string_equal(json_text(shown, "job.kind"), "None");
        assert_true(json_number(shown, "commander.cash") >= 100 + 777);
        scripted_quit(&wing[i]);
    }
    test_server_stop(&server);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(three_clients_share_a_hosts_job_and_each_is_paid_in_full),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
