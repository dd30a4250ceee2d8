#include "tests/support/posix/cluster_pilots.h"

#include <string.h>

#include "common/platform/clock.h"
#include "tests/support/career.h"
#include "tests/support/store_tools.h"

enum { RETRY_MS = 100 };

CommanderRecord cluster_commander(const char *name, SystemId system)
{
    CommanderRecord record = {.commander =
                                  career_docked(system, HULL_COBRA_MK3, CLUSTER_CASH_TENTHS)};
    snprintf(record.commander.name, NAME_SIZE, "%s", name);
    record.commander.registration.letters[0] = name[0];
    record.commander.earnings.net_tenths = CLUSTER_CASH_TENTHS;
    return record;
}

const char *cluster_store(const ClusterRig *rig, CommanderRecord record, Identity *identity)
{
    const char *profile = scratch_folder();
    assert_true(identity_load_or_create(identity, scratch_text("%s/key", profile), &(Error){0}));
    record.key = identity->public_key;
    Store *store = test_store_open(rig->nodes[0].server.data);
    test_store_put(store, &record, 1);
    store_close(store);
    return profile;
}

Member cluster_join_as(const ClusterRig *rig, int node, CommanderRecord record)
{
    Member member;
    cluster_store(rig, record, &member.identity);
    member.link = test_link_join(&rig->nodes[node].server, &member.identity, record.commander.name);
    test_link_await(member.link, MSG_COMMANDER);
    return member;
}

Member cluster_join(const ClusterRig *rig, int node, const char *name, SystemId system)
{
    return cluster_join_as(rig, node, cluster_commander(name, system));
}

void cluster_await_online(const Member *member, uint32_t total)
{
    Message ask = {MSG_ASK_COMMANDER_LIST, .ask_commander_list.kind = COMMANDERS_ONLINE};
    for (double began_s = monotonic_s();; sleep_ms(RETRY_MS)) {
        assert_true(monotonic_s() - began_s < TIMEOUT_SECONDS);
        test_link_send(member->link, &ask);
        if (test_link_await(member->link, MSG_COMMANDER_LIST).commander_list.total == total)
            return;
    }
}

const char *cluster_await_ctl(const TestServer *node, const char *const *words, const char *part)
{
    for (double began_s = monotonic_s();; sleep_ms(RETRY_MS)) {
        const char *output = test_server_ctl(node, words).output;
        if (strstr(output, part) || monotonic_s() - began_s > TIMEOUT_SECONDS) {
            assert_contains(output, part);
            return output;
        }
    }
}

const char *cluster_start_relay(void)
{
    Program *directory = program_start("witchspace-directory",
                                       ARGS("--relay", "--bind", "127.0.0.1", "--port", "0"));
    return scratch_text("127.0.0.1%s", strrchr(program_await(directory, "listening"), ':'));
}

const char *cluster_relay_invitation(const ClusterRig *rig, const char *relay)
{
    const char *status = "";
    for (int i = 0; i < rig->count; i++)
        status =
            cluster_await_ctl(&rig->nodes[i].server, ARGS("status", "--json"), "are relayed by");
    return scratch_text("http://%s/play#key=%s,relay=%s", relay,
                        json_text(json_parse(status), "key"), relay);
}
