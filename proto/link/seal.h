/* One end's keys and counters for ChaCha20-Poly1305. A sealed packet is a counter in clear, the
 * encrypted payload and a tag. Counters only rise, so a packet opens once, on its own channel. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "proto/codec/limits.h"
#include "proto/link/channel.h"

enum {
    SEAL_KEY_BYTES = 32,
    SEAL_COUNTER_BYTES = 4,
    SEAL_OVERHEAD_BYTES = SEAL_COUNTER_BYTES + 16,
    SEALED_BYTES_MAX = PAYLOAD_BYTES_MAX + SEAL_OVERHEAD_BYTES,
};

typedef struct {
    uint8_t send_key[SEAL_KEY_BYTES], receive_key[SEAL_KEY_BYTES];
    uint32_t sent[CHANNEL_COUNT], received[CHANNEL_COUNT]; /* the last counters used */
} Seal;

/* Writes `size + SEAL_OVERHEAD_BYTES` bytes. False once the channel's counter has run out. */
bool seal_encrypt(Seal *seal, Channel channel, const uint8_t *payload, size_t size, uint8_t *out);

/* False, with the seal unchanged, for a packet that is forged, damaged, replayed or too long. */
bool seal_decrypt(Seal *seal, Channel channel, const uint8_t *packet, size_t packet_size,
                  uint8_t payload[PAYLOAD_BYTES_MAX], size_t *size);
