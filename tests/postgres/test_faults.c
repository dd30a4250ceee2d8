/* Pilots trade, jump and fight on four nodes, which are killed, frozen and cut off in turn, while
 * the database crashes too. Each pilot checks all that it is told against what it was told before.
 */
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "common/platform/clock.h"
#include "common/platform/process.h"
#include "tests/support/ctl.h"
#include "tests/support/json.h"
#include "tests/support/populated_game.h"
#include "tests/support/posix/cluster_rig.h"
#include "tests/support/test_postgres.h"
#include "tests/support/witness.h"

enum { GOAL_SECONDS = 30, PATIENCE_SECONDS = 100, BETWEEN_ROUNDS_SECONDS = 2 };

typedef enum { KILL, FREEZE, CUT, DATABASE_BLIP, DATABASE_OUTAGE, FAULT_KINDS } Fault;

static const char *const FAULT_NAMES[FAULT_KINDS] = {
    "kill -9", "SIGSTOP past the lease", "a cut link", "a database restart", "a database outage"};

/* The database notes any commander who is written by a node that does not hold their lease. */
static const char AUDIT[] =
    "CREATE TABLE trespasses (name TEXT);"
    "CREATE FUNCTION audit() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN"
    "  IF NOT EXISTS (SELECT FROM commander_leases JOIN nodes ON epoch = node"
    "      WHERE key = NEW.key AND address = current_setting('application_name'))"
    "  THEN INSERT INTO trespasses VALUES (NEW.name); END IF; RETURN NULL; END $$;"
    "CREATE TRIGGER audit AFTER INSERT OR UPDATE ON commanders"
    "  FOR EACH ROW EXECUTE FUNCTION audit()";

typedef struct {
    ClusterRig cluster;
    Witness *pilots;
    int count, lease_s;
    const char *arguments[16];
} Rig;

static void fly_once(Rig *rig)
{
    for (Witness *pilot = rig->pilots; pilot < rig->pilots + rig->count; pilot++) {
        double now_s = monotonic_s();
        if (bot_is_due(&pilot->bot, now_s))
            bot_update(&pilot->bot, now_s);
        if (bot_ended(&pilot->bot))
            fail_msg("%s was dropped: %s", pilot->told.name,
                     link_explanation(session_link(pilot->bot.session)));
    }
    sleep_ms(POLL_MS);
}

static void fly_for(Rig *rig, double seconds)
{
    for (double began_s = monotonic_s(); monotonic_s() - began_s < seconds;)
        fly_once(rig);
}

/* A link to a dead node looks sound for a while, so each pilot must have a new request answered,
 * and must be docked or be seeing the sky. */
static void await_everybody(Rig *rig)
{
    for (int i = 0; i < rig->count; i++)
        rig->pilots[i].answered = rig->pilots[i].is_back = false;
    double began_s = monotonic_s();
    for (int missing = rig->count; missing > 0; fly_once(rig)) {
        if (monotonic_s() - began_s > PATIENCE_SECONDS)
            fail_msg("%d pilots have not come back", missing);
        missing = 0;
        for (Witness *pilot = rig->pilots; pilot < rig->pilots + rig->count; pilot++) {
            Session *session = pilot->bot.session;
            if (!pilot->answered && monotonic_s() > pilot->probed_s + 0.5) {
                pilot->probed_s = monotonic_s();
                session_send(session, &(Message){MSG_ASK_COMMANDER_LIST,
                                                 .ask_commander_list.kind = COMMANDERS_ONLINE});
            }
            pilot->is_back |=
                pilot->answered && (pilot->told.docked || session_view_state(session));
            missing += !pilot->is_back;
        }
    }
}

static int number_from(const char *variable, int usual)
{
    const char *text = getenv(variable);
    return text ? (int)strtol(text, NULL, 10) : usual;
}

static void rig_start(Rig *rig)
{
    rig->lease_s = number_from("LEASE_SECONDS", 6);
    rig->cluster = (ClusterRig){.count = RIG_NODES_MAX, .with_wires = true};
    /* Events are off, because their pay would change a docked pilot's cash without a deal. */
    const char *const arguments[] = {
        "--set", "universe.preset=evening",
        "--set", "rules.events=false",
        "--set", "server.max_pilots=500",
        "--set", scratch_text("cluster.lease_seconds=%d", rig->lease_s),
        NULL};
    memcpy(rig->arguments, arguments, sizeof arguments);
    rig->cluster.arguments = rig->arguments;
    cluster_rig_start(&rig->cluster);
    /* Half are new, and crowd Lave and its neighbours. Half are rich, and all over the galaxy. */
    int total = number_from("PILOTS", 24), regulars = total / 2;
    populate_store(rig->cluster.nodes[0].server.data, regulars, regulars / 2);
    test_postgres_execute(rig->cluster.url, AUDIT);

    process_allow_many_files();
    rig->pilots = allocate(total, sizeof *rig->pilots);
    for (int i = 0; i < total; i++) {
        BotOptions options = {.address = rig->cluster.nodes[i % RIG_NODES_MAX].server.address,
                              .transport = i % 8 == 7 ? TRANSPORT_TCP : TRANSPORT_UDP,
                              .seed = 1,
                              .regulars = i < regulars,
                              .crowd = true};
        witness_start(&rig->pilots[rig->count++], &options, i);
        fly_for(rig, 0.02);
    }
    /* The faults begin once the newcomers are spreading out. */
    double began_s = monotonic_s();
    for (int jumped = 0; jumped < total / 8; fly_once(rig)) {
        assert_true(monotonic_s() - began_s < PATIENCE_SECONDS);
        jumped = 0;
        for (int i = 0; i < total; i++)
            jumped += rig->pilots[i].jumps > 0;
    }
}

/* Programs are run beside the pilots, who would otherwise fall silent meanwhile. */
static void fly_until_done(Rig *rig, Program *program)
{
    while (program_running(program))
        fly_once(rig);
    if (program_wait(program) != 0)
        fail_msg("%s", program_errors(program));
}

static void await_all_nodes(Rig *rig)
{
    double began_s = monotonic_s();
    do {
        fly_for(rig, BETWEEN_ROUNDS_SECONDS);
        assert_true(monotonic_s() - began_s < PATIENCE_SECONDS);
    } while (!cluster_rig_has_open(&rig->cluster, RIG_NODES_MAX));
}

static int node_of(const Rig *rig, const Witness *pilot)
{
    int node = 0;
    while (node < RIG_NODES_MAX - 1 &&
           strcmp(witness_node_address(pilot), rig->cluster.nodes[node].server.address) != 0)
        node++;
    return node;
}

static const char *describe_spread(const Rig *rig)
{
    int pilots[RIG_NODES_MAX] = {0};
    for (int i = 0; i < rig->count; i++)
        pilots[node_of(rig, &rig->pilots[i])]++;
    return scratch_text("%d + %d + %d + %d", pilots[0], pilots[1], pilots[2], pilots[3]);
}

/* The node of one of the pilots, so that every fault hits somebody. */
static int choose_victim(const Rig *rig, int round)
{
    return node_of(rig, &rig->pilots[round * 7 % rig->count]);
}

/* Returns the seconds from the fault, or from the database's return, until everybody was back. */
static double suffer(Rig *rig, Fault fault, int victim)
{
    RigNode *node = &rig->cluster.nodes[victim];
    double began_s = monotonic_s();
    if (fault == DATABASE_BLIP || fault == DATABASE_OUTAGE) {
        fly_until_done(rig, cluster_rig_database("crash"));
        fly_for(rig, fault == DATABASE_OUTAGE ? rig->lease_s + 1 : 0);
        fly_until_done(rig, cluster_rig_database("start"));
        began_s = monotonic_s();
    } else {
        if (fault == CUT)
            cluster_rig_cut(node, true);
        else
            program_signal(node->server.program, fault == KILL ? SIGKILL : SIGSTOP);
        fly_for(rig, rig->lease_s);
    }
    await_everybody(rig);
    double seconds = monotonic_s() - began_s;

    if (fault == CUT) {
        cluster_rig_cut(node, false);
    } else if (fault == FREEZE) {
        program_signal(node->server.program, SIGCONT);
    } else if (fault == KILL) {
        program_wait(node->server.program);
        cluster_rig_restart(&rig->cluster, victim);
    }
    return seconds;
}

static void drain_each_node(Rig *rig)
{
    for (int i = 0; i < RIG_NODES_MAX; i++) {
        TestServer *server = &rig->cluster.nodes[i].server;
        fly_until_done(rig, program_start("witchspace-ctl", ARGS("--data", server->data, "drain")));
        assert_int_equal(json_number(json_parse(ctl(server, ARGS("status", "--json"))), "pilots"),
                         0);
        test_server_stop(server);
        cluster_rig_restart(&rig->cluster, i);
        await_everybody(rig);
        await_all_nodes(rig);
    }
}

static void finish(Rig *rig)
{
    int deals = 0, jumps = 0, kills = 0, logins = 0, refusals = 0, late_bounties = 0;
    for (Witness *pilot = rig->pilots; pilot < rig->pilots + rig->count; pilot++) {
        deals += (int)pilot->bot.merchant.deals;
        kills += pilot->kills;
        jumps += pilot->jumps;
        logins += pilot->logins;
        refusals += pilot->refusals;
        late_bounties += pilot->late_bounties;
        bot_stop(&pilot->bot);
    }
    print_message("%d pilots: %d deals made and %d refused, %d jumps, %d logins, %d kills\n",
                  rig->count, deals, refusals, jumps, logins, kills);
    print_message("%d bounties were paid after their earner's death\n", late_bounties);
    cluster_rig_stop(&rig->cluster);
    assert_true(deals > rig->count && logins > rig->count);
    const char *url = rig->cluster.url;
    assert_int_equal(test_postgres_integer(url, "SELECT COUNT(*) FROM trespasses"), 0);
    assert_int_equal(test_postgres_integer(url, "SELECT COUNT(*) FROM commanders"), rig->count);
    assert_int_equal(test_postgres_integer(url, "SELECT COUNT(*) FROM commander_leases"), 0);
    free(rig->pilots);
}

TEST(nothing_told_is_lost_or_doubled_through_faults_and_draining_drops_nobody)
{
    Rig rig = {0};
    rig_start(&rig);
    double slowest_s[FAULT_KINDS] = {0};
    for (int round = 0; round < number_from("ROUNDS", FAULT_KINDS); round++) {
        Fault fault = round % FAULT_KINDS;
        double seconds = suffer(&rig, fault, choose_victim(&rig, round));
        print_message("round %d, %s: %s pilots back in %.1f s\n", round + 1, FAULT_NAMES[fault],
                      describe_spread(&rig), seconds);
        slowest_s[fault] = fmax(slowest_s[fault], seconds);
        await_all_nodes(&rig);
    }
    for (Fault fault = 0; fault < FAULT_KINDS; fault++)
        print_message("slowest after %s: %.1f s (goal %d)\n", FAULT_NAMES[fault], slowest_s[fault],
                      GOAL_SECONDS);
    drain_each_node(&rig);
    finish(&rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        program_test(nothing_told_is_lost_or_doubled_through_faults_and_draining_drops_nobody),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
