/* What one node tells the others. */
#include "common/base/util.h"
#include "server/cluster/bus.h"
#include "tests/fuzz/target.h"
#include "tests/support/career.h"

static bool run_node_message(UNUSED void *fixture, Bytes input)
{
    NodeMessage message;
    return node_message_decode(&message, input.bytes, input.size);
}

static void seed_node_message(SeedWriter *seeds)
{
    Commander commander = career_jameson();
    for (NodeMessageKind kind = 0; kind < NODE_MESSAGE_KINDS; kind++) {
        NodeMessage message = {kind, .from = presence_of(&(PublicKey){{1}}, &commander, 2),
                               .text = "Hello", .roster.count = 2};
        uint8_t bytes[NODE_MESSAGE_BYTES_MAX];
        seed_bytes(seeds, bytes, node_message_encode(&message, bytes));
        seed_end(seeds);
    }
}

const FuzzTarget fuzz_node_message = {
    .name = "node_message", .write_seeds = seed_node_message, .run = run_node_message};
