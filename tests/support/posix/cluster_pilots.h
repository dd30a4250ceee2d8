/* Commanders for a cluster's tests. Each is stored in a system of the test's choosing, so the node
 * that they join comes to hold that system. */
#pragma once

#include "server/core/commander_store.h"
#include "tests/support/chat_link.h"
#include "tests/support/posix/cluster_rig.h"
#include "tests/support/scripted.h"

enum { CLUSTER_CASH_TENTHS = 100000 };

/* Docked, with cash that they have earned. It has no key yet. */
CommanderRecord cluster_commander(const char *name, SystemId system);

/* Stores a commander under a new key. Returns a profile that holds that key. */
const char *cluster_store(const ClusterRig *rig, CommanderRecord record, Identity *identity);

/* Stores one and logs them in on a bare link. */
Member cluster_join_as(const ClusterRig *rig, int node, CommanderRecord record);
Member cluster_join(const ClusterRig *rig, int node, const char *name, SystemId system);

/* Waits until the member's node lists this many pilots as online. */
void cluster_await_online(const Member *member, uint32_t total);

/* Repeats a command of witchspace-ctl until its output holds `part`, and returns that output. */
const char *cluster_await_ctl(const TestServer *node, const char *const *words, const char *part);

/* With this setting, nodes give out an address at which they do not listen. */
#define CLUSTER_UNREACHABLE "cluster.address=127.0.0.2"

/* Starts a directory that relays, and returns its address. */
const char *cluster_start_relay(void);

/* Waits until the relay carries every node, and returns an invitation that leads only there. */
const char *cluster_relay_invitation(const ClusterRig *rig, const char *relay);
