/* The records on a host's uplink: the one WebSocket between a server and its relay, which carries
 * every relayed player. A message is a run of records. docs/protocol/relay.md gives the bytes. */
#pragma once

#include "proto/link/identity.h"
#include "proto/link/invitation.h"
#include "proto/transport/stream.h"

#define RELAY_UPLINK_PATH "/uplink"

enum {
    RELAY_MESSAGE_BYTES_MAX = 32768,
    RELAY_NONCE_BYTES = 32,
    RELAY_NAME_BYTES = 16,
    RELAY_SIGNATURE_BYTES = 64,
    RELAY_SLOTS = 4096, /* players of one game; a player's slot is their number modulo this */
    RELAY_KEEPALIVE_S = 5,
    RELAY_SILENCE_LIMIT_S = 20,
};

/* The numbers of both enums are sent, so never reorder them. */
typedef enum {
    RELAY_CHALLENGE, /* from the relay: `nonce` */
    RELAY_REGISTER,  /* the answer: `key`, `signature`, `token`, `name`, `node` */
    RELAY_VERDICT,   /* from the relay, which hangs up unless it accepts: `verdict` */
    RELAY_KEEPALIVE, /* from the host; the relay sends it back */
    RELAY_OPEN,      /* from the relay: `player`, `address` */
    RELAY_DATA,      /* either way: `player`, and one of that player's messages in `data` */
    RELAY_CLOSE,     /* either way: `player` */
    RELAY_RECORD_KINDS,
} RelayRecordKind;

typedef enum {
    VERDICT_ACCEPTED,
    VERDICT_RELAY_OFF,
    VERDICT_TOO_MANY_GAMES,
    VERDICT_OUT_OF_BYTES,
    VERDICT_REPLACED,
    VERDICT_BAD_RECORD,
    VERDICT_COUNT,
} RelayVerdict;

/* A hash of the address by which somebody reached a relay. */
typedef struct {
    uint8_t bytes[RELAY_NAME_BYTES];
} RelayName;

RelayName relay_name_of(const ServerAddress *relay);
bool relay_name_equal(RelayName a, RelayName b);

typedef struct {
    RelayRecordKind kind;
    uint8_t nonce[RELAY_NONCE_BYTES];
    PublicKey key;
    uint8_t signature[RELAY_SIGNATURE_BYTES];
    uint32_t token; /* of the server's announcements to this directory, or 0 */
    RelayName name;
    NodeTag node; /* 0 unless the server is one */
    RelayVerdict verdict;
    uint32_t player;
    Address address;
    const uint8_t *data; /* in the message that was read, or the caller's */
    size_t data_size;
} RelayRecord;

/* Takes the first record off a message. Returns false, and takes nothing, if it is malformed. */
bool relay_record_read(RelayRecord *record, const uint8_t **message, size_t *size);

/* Gathers records into messages, so that a tick's traffic for every player costs a few writes. */
typedef struct {
    Carrier carrier;
    size_t size;
    uint8_t bytes[RELAY_MESSAGE_BYTES_MAX];
} RelayWriter;

void relay_writer_add(RelayWriter *writer, const RelayRecord *record);
void relay_writer_flush(RelayWriter *writer);

/* The RELAY_REGISTER that proves this identity to the sender of a nonce, and its check. It signs
 * the relay's name, because a dishonest relay could have fetched the nonce from another. */
RelayRecord relay_registration(const Identity *identity, RelayName name, NodeTag node,
                               const uint8_t nonce[RELAY_NONCE_BYTES], uint32_t token);
bool relay_registration_is_proved(const RelayRecord *registration,
                                  const uint8_t nonce[RELAY_NONCE_BYTES]);

/* A few words for the host, such as "it carries as many games as it may". */
const char *relay_verdict_words(RelayVerdict verdict);
