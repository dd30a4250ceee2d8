/* Valid payloads, as seeds for the targets that parse them. */
#pragma once

#include "proto/discovery/discovery_packet.h"
#include "proto/messages/message.h"
#include "tests/fuzz/target.h"
#include "tests/support/sim.h"

void seed_message(SeedWriter *seeds, int tag, const Message *message);
void seed_discovery_packet(SeedWriter *seeds, int tag, const DiscoveryPacket *packet,
                           size_t mark_bytes);

/* One input for each kind of message that is valid when its fields are all zero. */
void seed_blank_messages(SeedWriter *seeds, int tag, bool requests);

/* What pilots and spectators are sent in every mode, a few moments to an input. A piece's tag is
 * its Channel. `after` may add to each input. */
void seed_server_traffic(SeedWriter *seeds, void (*after)(SeedWriter *seeds, int number));

/* A game in that mode that starts at once, and whose commanders can afford anything. */
Settings traffic_settings(ServerMode mode);
Sim *traffic_game(ServerMode mode);
