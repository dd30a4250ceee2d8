#include "proto/link/seal.h"

#include <sodium.h>
#include <string.h>

enum {
    NONCE_BYTES = crypto_aead_chacha20poly1305_IETF_NPUBBYTES,
    NONCE_COUNTER_AT = NONCE_BYTES - SEAL_COUNTER_BYTES,
};

bool seal_encrypt(Seal *seal, Channel channel, const uint8_t *payload, size_t size, uint8_t *out)
{
    if (seal->sent[channel] == UINT32_MAX)
        return false;
    uint32_t counter = ++seal->sent[channel];
    for (int i = SEAL_COUNTER_BYTES - 1; i >= 0; i--, counter >>= 8)
        out[i] = (uint8_t)counter;
    uint8_t nonce[NONCE_BYTES] = {(uint8_t)channel};
    memcpy(nonce + NONCE_COUNTER_AT, out, SEAL_COUNTER_BYTES);
    return crypto_aead_chacha20poly1305_ietf_encrypt(out + SEAL_COUNTER_BYTES, NULL, payload, size,
                                                     NULL, 0, NULL, nonce, seal->send_key) == 0;
}

bool seal_decrypt(Seal *seal, Channel channel, const uint8_t *packet, size_t packet_size,
                  uint8_t payload[PAYLOAD_BYTES_MAX], size_t *size)
{
    if (packet_size < SEAL_OVERHEAD_BYTES || packet_size > SEALED_BYTES_MAX)
        return false;
    uint32_t counter = 0;
    for (int i = 0; i < SEAL_COUNTER_BYTES; i++)
        counter = counter << 8 | packet[i];
    uint8_t nonce[NONCE_BYTES] = {(uint8_t)channel};
    memcpy(nonce + NONCE_COUNTER_AT, packet, SEAL_COUNTER_BYTES);
    if (counter <= seal->received[channel] ||
        crypto_aead_chacha20poly1305_ietf_decrypt(payload, NULL, NULL, packet + SEAL_COUNTER_BYTES,
                                                  packet_size - SEAL_COUNTER_BYTES, NULL, 0, nonce,
                                                  seal->receive_key) != 0)
        return false;
    seal->received[channel] = counter;
    *size = packet_size - SEAL_OVERHEAD_BYTES;
    return true;
}
