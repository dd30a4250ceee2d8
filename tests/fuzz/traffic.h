/* Honest payloads, for the corpora of the targets that read them. */
#pragma once

#include "proto/discovery/discovery_packet.h"
#include "proto/messages/message.h"
#include "tests/fuzz/target.h"
#include "tests/support/sim.h"

void sow_message(Sower *sower, int tag, const Message *message);
void sow_discovery_packet(Sower *sower, int tag, const DiscoveryPacket *packet, size_t mark_bytes);

/* One input for each kind of message that is valid when its fields are all zero. */
void sow_blank_messages(Sower *sower, int tag, bool requests);

/* What pilots and spectators are sent in every mode, a few moments to an input. A piece's tag is
 * its Channel. `after` may add to each input. */
void sow_server_talk(Sower *sower, void (*after)(Sower *sower, int number));

/* A game in that mode that starts at once, and whose commanders can afford anything. */
Settings traffic_settings(ServerMode mode);
Sim *traffic_game(ServerMode mode);
