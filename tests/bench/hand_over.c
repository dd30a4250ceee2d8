/* How long a jump takes, from being told of it to seeing the new system: within a node, and with a
 * hand-over. tests/bench/cluster.sh runs it. */
#include <stdio.h>

#include "common/base/util.h"
#include "common/platform/clock.h"
#include "tests/load/bot.h"
#include "tests/support/career.h"
#include "tests/support/measure.h"
#include "tests/support/posix/cluster_pilots.h"
#include "tests/support/store_tools.h"
#include "tests/support/test_link.h"

enum { JUMPERS = 7, STAGGER_MS = 430 };

typedef struct {
    Session *session;
    Fighter idle;
    bool has_launched, has_jumped;
    double launch_s, told_s;
} Jumper;

static void put_commander(const ClusterRig *rig, int number, SystemId system)
{
    CommanderRecord record = {bot_regular_identity(number).public_key,
                              .commander = career_docked(system, HULL_COBRA_MK3, 0)};
    snprintf(record.commander.name, NAME_SIZE, "Pilot %d", number);
    Store *store = test_store_open(rig->nodes[0].server.data);
    test_store_put(store, &record, 1);
    store_close(store);
}

/* Returns whether they have arrived. The old system may still be in view when they are told. */
static bool step(Jumper *jumper, double now_s)
{
    Session *session = jumper->session;
    session_update(session, now_s);
    for (Message message; session_receive(session, &message);)
        if (message.type == MSG_TRAVEL && message.travel.kind == TRAVEL_HYPERSPACE)
            jumper->told_s = now_s;
    bool sees = session_view_state(session) != NULL;
    if (!jumper->has_launched && now_s > jumper->launch_s) {
        jumper->has_launched = true;
        session_send(session, &(Message){MSG_ORDER, .order = {ORDER_LAUNCH}});
    } else if (sees && !jumper->has_jumped) {
        jumper->has_jumped = true;
        session_send(session,
                     &(Message){MSG_ORDER, .order = {ORDER_HYPERSPACE, SYSTEM_DISO.index}});
    }
    AutopilotView bearings;
    return jumper->told_s > 0 && sees && now_s > jumper->told_s &&
           merchant_take_bearings(session_view_state(session), &bearings) &&
           vec_length(bearings.station.position) > 2 * SCANNER_RANGE;
}

/* Diso is held by the last of `nodes`, and the pilots start at Lave on the first. */
static double median_jump_ms(int nodes, Way way)
{
    const char *relay = way == WAY_RELAY ? cluster_start_relay() : "";
    TransportChoice transport = way == WAY_TCP ? TRANSPORT_TCP : TRANSPORT_AUTO;
    ClusterRig rig = {.count = nodes,
                      .arguments = ARGS("--set", "rules.encounters=false", "--set",
                                        "universe.misjumps=false", "--set",
                                        scratch_text("network.relay=%s", relay), "--set",
                                        *relay ? CLUSTER_UNREACHABLE : "cluster.address=")};
    cluster_rig_start(&rig);
    const char *address =
        *relay ? cluster_relay_invitation(&rig, relay) : rig.nodes[0].server.address;
    for (int i = 0; i <= JUMPERS; i++)
        put_commander(&rig, i, i < JUMPERS ? SYSTEM_LAVE : SYSTEM_DISO);
    Identity resident_key = bot_regular_identity(JUMPERS);
    Link *resident = test_link_join(&rig.nodes[nodes - 1].server, &resident_key, "Resident");
    /* A relay may pick either node for a login, so somebody must hold Lave beforehand. */
    Member host = cluster_join(&rig, 0, "Host", SYSTEM_LAVE);
    Jumper jumpers[JUMPERS] = {0};
    for (int i = 0; i < JUMPERS; i++) {
        Identity key = bot_regular_identity(i);
        LinkOptions options = {.address = address, &key, "Pilot", .transport = transport};
        jumpers[i].session =
            session_open(&options, (InputSource){fighter_read, &jumpers[i].idle}, monotonic_s());
        jumpers[i].launch_s = monotonic_s() + 2 + i * STAGGER_MS / 1000.0;
    }
    double jumps_ms[JUMPERS] = {0};
    for (int arrived = 0; arrived < JUMPERS; sleep_ms(1000 / TICKS_PER_SECOND)) {
        double now_s = monotonic_s();
        assert_true(now_s < jumpers[0].launch_s + TIMEOUT_SECONDS);
        link_update(resident, now_s);
        link_update(host.link, now_s);
        for (int i = 0; i < JUMPERS; i++) {
            if (step(&jumpers[i], now_s) && jumps_ms[i] == 0) {
                jumps_ms[i] = 1000 * (now_s - jumpers[i].told_s);
                arrived++;
            }
        }
    }
    for (int i = 0; i < JUMPERS; i++)
        session_close(jumpers[i].session);
    link_close(resident);
    link_close(host.link);
    cluster_rig_stop(&rig);
    return measure_percentile(jumps_ms, JUMPERS, 50);
}

int main(void)
{
    static const char *const NAMES[WAY_COUNT] = {"UDP", "TCP", "relay"};
    for (Way way = 0; way < WAY_COUNT; way++) {
        double added_ms = median_jump_ms(2, way) - median_jump_ms(1, way);
        measure_row(added_ms, "ms", "<= 300", "What a hand-over adds to a jump, by %s", NAMES[way]);
    }
    return programs_end(NULL);
}
