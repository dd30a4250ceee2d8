/* Pilots trade, jump and fight on four nodes, which are killed, frozen and cut off in turn, while
 * the database crashes too. Each pilot checks all that it is told against what it was told before.
 */
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "common/platform/clock.h"
#include "common/platform/process.h"
#include "tests/load/bot.h"
#include "tests/support/ctl.h"
#include "tests/support/posix/cluster_rig.h"
#include "tests/support/test_postgres.h"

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
    Deal deal;
    bool is_made;
    int64_t cost_tenths; /* if it is */
} SentDeal;

typedef struct {
    Bot bot;
    DealRules rules;
    MsgFinances finances;
    Commander told;     /* its name is empty at first */
    SentDeal deals[64]; /* not yet answered */
    int deal_count;
    bool is_greeted; /* the next commander is the first from a node */
    bool is_welcomed, may_jump, answered, is_back;
    double probed_s;
    int logins, jumps, refusals;
} Witness;

typedef struct {
    ClusterRig cluster;
    Witness *pilots;
    int count, lease_s;
    const char *arguments[16];
} Rig;

static bool has_same_goods(const Commander *a, const Commander *b)
{
    return a->cash_tenths == b->cash_tenths && a->fuel_tenths == b->fuel_tenths &&
           memcmp(a->cargo, b->cargo, sizeof a->cargo) == 0;
}

/* A deal whose answer was lost with its node may have been made, but only once. */
static bool take_deal_that_explains(Witness *pilot, const Commander *now)
{
    for (SentDeal *sent = pilot->deals; sent < pilot->deals + pilot->deal_count; sent++) {
        Commander expected = pilot->told;
        deal_apply(&expected, sent->deal, &pilot->rules, &(Rng){0});
        if (!sent->is_made && has_same_goods(&expected, now)) {
            sent->is_made = true;
            sent->cost_tenths = pilot->told.cash_tenths - now->cash_tenths;
            return true;
        }
    }
    return false;
}

static void check_commander(Witness *pilot, const Commander *now)
{
    const Commander *told = &pilot->told;
    bool moved = !system_id_equal(told->system, now->system);
    if (now->kill_points_256ths < told->kill_points_256ths)
        fail_msg("%s has lost a kill", now->name);
    if (told->docked && now->docked && !moved && !has_same_goods(told, now) &&
        !take_deal_that_explains(pilot, now))
        fail_msg("%s had %lld tenths, and has %lld %s, which none of %d deals explains", now->name,
                 (long long)told->cash_tenths, (long long)now->cash_tenths,
                 pilot->is_greeted ? "after a login" : "now", pilot->deal_count);
    /* Only a death, which ends in a station, costs a pilot in flight anything. */
    if (!now->docked && now->cash_tenths < told->cash_tenths)
        fail_msg("%s has lost cash in flight", now->name);
    if (moved && !now->docked && !pilot->may_jump)
        fail_msg("%s has gone back to another system", now->name);
    pilot->jumps += moved && !now->docked;
    pilot->may_jump &= !moved;
}

/* Deals are answered in order, and one that was made is shown just before its answer. */
static void check_answer(Witness *pilot, const MsgDealAnswer *answer)
{
    int made = 0;
    while (made < pilot->deal_count && !pilot->deals[made].is_made)
        made++;
    bool was_made = made < pilot->deal_count;
    if (answer->cost_tenths != (was_made ? pilot->deals[made].cost_tenths : 0) ||
        (was_made && answer->result != DEAL_DONE))
        fail_msg("%s was not charged what the answer to a deal said", pilot->told.name);
    pilot->refusals += answer->result == DEAL_CANNOT_SAVE;
    assert_true(pilot->deal_count > 0);
    SentDeal *gap = &pilot->deals[was_made ? made : 0];
    memmove(gap, gap + 1, (size_t)(pilot->deals + --pilot->deal_count - gap) * sizeof *gap);
}

/* Nothing that was sent to an earlier node can count from now on. Only a hand-over that the pilot
 * does not notice, and so has no welcome, passes requests on. */
static void forget_old_deals(Witness *pilot)
{
    int kept = 0;
    for (int i = 0; i < pilot->deal_count && !pilot->is_welcomed; i++)
        if (!pilot->deals[i].is_made)
            pilot->deals[kept++] = pilot->deals[i];
    pilot->deal_count = kept;
    pilot->is_greeted = pilot->is_welcomed = false;
}

static void observe(void *context, const Message *message)
{
    Witness *pilot = context;
    if (message->type == MSG_COMMANDER) {
        Commander now = commander_with_finances(&message->commander, &pilot->finances);
        if (pilot->told.name[0])
            check_commander(pilot, &now);
        if (pilot->is_greeted)
            forget_old_deals(pilot);
        pilot->told = now;
    } else if (message->type == MSG_FINANCES) {
        pilot->finances = message->finances;
    } else if (message->type == MSG_WELCOME) {
        pilot->is_welcomed = true;
    } else if (message->type == MSG_RULES) {
        pilot->rules = message->rules.house.deals;
        pilot->is_greeted = true;
        pilot->logins++;
    } else if (message->type == MSG_DEAL_ANSWER) {
        check_answer(pilot, &message->deal_answer);
    } else if (message->type == MSG_DEAL) {
        assert_true(pilot->deal_count < COUNT_OF(pilot->deals));
        pilot->deals[pilot->deal_count++] = (SentDeal){.deal = message->deal};
    } else if (message->type == MSG_ORDER) {
        pilot->may_jump |= message->order.kind == ORDER_HYPERSPACE;
    } else if (message->type == MSG_COMMANDER_LIST) {
        pilot->answered = true;
    }
}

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
    test_postgres_execute(rig->cluster.url, AUDIT);

    process_allow_many_files();
    int total = number_from("PILOTS", 24);
    rig->pilots = allocate(total, sizeof *rig->pilots);
    for (int i = 0; i < total; i++) {
        BotOptions options = {.address = rig->cluster.nodes[i % RIG_NODES_MAX].server.address,
                              .transport = i % 8 == 7 ? TRANSPORT_TCP : TRANSPORT_UDP,
                              .seed = 1,
                              .crowd = true};
        Witness *pilot = &rig->pilots[rig->count++];
        assert_true(bot_start(&pilot->bot, &options, i, false, monotonic_s()));
        pilot->bot.observe = observe;
        pilot->bot.observer = pilot;
        fly_for(rig, 0.02);
    }
    /* They all start at Lave, and so on one node. The faults begin once they are spreading out. */
    double began_s = monotonic_s();
    for (int jumped = 0; jumped < total / 4; fly_once(rig)) {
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

/* The node of one of the pilots, so that every fault hits somebody. */
static int choose_victim(const Rig *rig, int round)
{
    const char *address = session_node_address(rig->pilots[round * 7 % rig->count].bot.session);
    for (int i = 0; i < RIG_NODES_MAX; i++)
        if (strcmp(address, rig->cluster.nodes[i].server.address) == 0)
            return i;
    return round * 7 % rig->count % RIG_NODES_MAX;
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
        assert_contains(ctl(server, ARGS("pilots")), "Nobody is connected");
        test_server_stop(server);
        cluster_rig_restart(&rig->cluster, i);
        await_everybody(rig);
        await_all_nodes(rig);
    }
}

static void finish(Rig *rig)
{
    int deals = 0, jumps = 0, kills = 0, logins = 0, refusals = 0;
    for (Witness *pilot = rig->pilots; pilot < rig->pilots + rig->count; pilot++) {
        deals += (int)pilot->bot.merchant.deals;
        kills += pilot->told.kill_points_256ths > 0;
        jumps += pilot->jumps;
        logins += pilot->logins;
        refusals += pilot->refusals;
        bot_stop(&pilot->bot);
    }
    print_message("%d pilots: %d deals made and %d refused, %d jumps, %d logins; %d have kills\n",
                  rig->count, deals, refusals, jumps, logins, kills);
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
        print_message("round %d, %s: all back in %.1f s\n", round + 1, FAULT_NAMES[fault], seconds);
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
