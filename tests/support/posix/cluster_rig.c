#include "tests/support/posix/cluster_rig.h"

#include <stdlib.h>
#include <string.h>

#include "common/platform/clock.h"
#include "common/platform/files.h"
#include "tests/support/free_port.h"
#include "tests/support/test_postgres.h"

static const char *postgres_folder(void)
{
    const char *folder = getenv("WITCHSPACE_TEST_POSTGRES_FOLDER");
    assert_non_null(folder);
    return folder;
}

/* The relay leads a process group of its own, so that one signal stops all of its children. */
static const char *start_wire(RigNode *node)
{
    const char *folder = scratch_folder(), *socket = scratch_text("%s/.s.PGSQL.5432", folder);
    node->wire = program_start(
        "setsid",
        ARGS("socat", "-lf/dev/null", scratch_text("UNIX-LISTEN:%s,fork,backlog=64", socket),
             scratch_text("UNIX-CONNECT:%s/.s.PGSQL.5432", postgres_folder())));
    while (!path_exists(socket) && program_running(node->wire))
        sleep_ms(POLL_MS);
    return scratch_text("&host=%s", folder);
}

void cluster_rig_restart(ClusterRig *rig, int index)
{
    TestServer *server = &rig->nodes[index].server;
    const char *port = scratch_text("%d", server->port);
    server->program = program_start_with(
        "witchspace-server", ARGS("--bind", "127.0.0.1", "--port", port, "--data", server->data),
        rig->arguments);
    program_await(server->program, "this is node");
}

bool cluster_rig_has_open(const ClusterRig *rig, int count)
{
    const char *list = test_server_ctl(&rig->nodes[0].server, ARGS("nodes")).output;
    for (; (list = strstr(list, " open")); list++)
        count--;
    return count == 0;
}

/* Each node tells the database its address as its name, which lets a test audit its writes. */
void cluster_rig_start(ClusterRig *rig)
{
    if (!rig->url)
        rig->url = test_postgres_new_database();
    for (int i = 0; i < rig->count; i++) {
        RigNode *node = &rig->nodes[i];
        node->server = (TestServer){.data = scratch_folder(), .port = free_port()};
        node->server.address = scratch_text("127.0.0.1:%d", node->server.port);
        scratch_write(
            node->server.data, "witchspace.ini",
            scratch_text("[store]\nurl = %s&application_name=%s%s\n[network]\nlan = false\n"
                         "[watch]\nuniverse_delay_seconds = 0\n",
                         rig->url, node->server.address, rig->with_wires ? start_wire(node) : ""));
        cluster_rig_restart(rig, i);
    }
    for (double began_s = monotonic_s(); !cluster_rig_has_open(rig, rig->count); sleep_ms(100))
        assert_true(monotonic_s() - began_s < TIMEOUT_SECONDS);
}

void cluster_rig_stop(ClusterRig *rig)
{
    for (RigNode *node = rig->nodes; node < rig->nodes + rig->count; node++) {
        if (program_running(node->server.program))
            test_server_stop(&node->server);
        if (node->wire)
            kill(-program_pid(node->wire), SIGTERM);
    }
}

void cluster_rig_cut(const RigNode *node, bool cut)
{
    assert_int_equal(kill(-program_pid(node->wire), cut ? SIGSTOP : SIGCONT), 0);
}

Program *cluster_rig_database(const char *action)
{
    return program_start(SOURCE_DIR "/deploy/postgres.sh", ARGS(action, postgres_folder()));
}
