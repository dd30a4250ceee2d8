#include "proto/relay/relay_record.h"

#include <assert.h>
#include <sodium.h>
#include <string.h>

#include "proto/codec/wire.h"

/* A record is the size of its fields, the size of its data, the fields and the data. */
enum { HEADER_BYTES = 3, FIELDS_BYTES_MAX = 160 };

/* No handshake signs anything that starts so, which keeps a relay from misusing the signature. */
static const char PROOF_LABEL[] = "witchspace relay 1";

_Static_assert(RELAY_SIGNATURE_BYTES == crypto_sign_BYTES, "Ed25519");

static void describe_fields(Wire *w, void *value)
{
    RelayRecord *record = value;
    WIRE_INT(w, record->kind, 0, RELAY_RECORD_KINDS - 1);
    if (record->kind == RELAY_CHALLENGE)
        wire_bytes(w, record->nonce, sizeof record->nonce);
    if (record->kind == RELAY_REGISTER) {
        wire_bytes(w, record->key.bytes, sizeof record->key.bytes);
        wire_bytes(w, record->signature, sizeof record->signature);
        WIRE_INT(w, record->token, 0, UINT32_MAX);
        wire_bytes(w, record->name.bytes, sizeof record->name.bytes);
        WIRE_INT(w, record->node, 0, INT32_MAX);
    }
    if (record->kind == RELAY_VERDICT)
        WIRE_INT(w, record->verdict, 0, VERDICT_COUNT - 1);
    if (record->kind == RELAY_OPEN || record->kind == RELAY_DATA || record->kind == RELAY_CLOSE)
        WIRE_INT(w, record->player, 0, UINT32_MAX);
    if (record->kind == RELAY_OPEN) {
        wire_bytes(w, record->address.ip.bytes, IP_BYTES);
        WIRE_INT(w, record->address.port, 0, UINT16_MAX);
    }
    wire_require(w, (record->kind == RELAY_DATA) == (record->data_size > 0) &&
                        record->data_size <= STREAM_MESSAGE_BYTES_MAX);
}

bool relay_record_read(RelayRecord *record, const uint8_t **message, size_t *size)
{
    if (*size < HEADER_BYTES)
        return false;
    const uint8_t *header = *message, *fields = header + HEADER_BYTES;
    *record = (RelayRecord){.data_size = (size_t)header[1] << 8 | header[2]};
    size_t fields_size = header[0], whole = HEADER_BYTES + fields_size + record->data_size;
    if (whole > *size || !wire_decode(describe_fields, record, fields, fields_size))
        return false;
    record->data = fields + fields_size;
    *message += whole;
    *size -= whole;
    return true;
}

void relay_writer_add(RelayWriter *writer, const RelayRecord *record)
{
    if (writer->size + HEADER_BYTES + FIELDS_BYTES_MAX + record->data_size > sizeof writer->bytes)
        relay_writer_flush(writer);
    uint8_t *header = writer->bytes + writer->size, *fields = header + HEADER_BYTES;
    size_t fields_size =
        wire_encode(describe_fields, (RelayRecord *)record, fields, FIELDS_BYTES_MAX);
    assert(fields_size > 0);
    header[0] = (uint8_t)fields_size;
    header[1] = (uint8_t)(record->data_size >> 8);
    header[2] = (uint8_t)record->data_size;
    if (record->data_size > 0)
        memcpy(fields + fields_size, record->data, record->data_size);
    writer->size += HEADER_BYTES + fields_size + record->data_size;
}

void relay_writer_flush(RelayWriter *writer)
{
    if (writer->size > 0)
        writer->carrier.write(writer->carrier.context, writer->bytes, writer->size);
    writer->size = 0;
}

/* A Host header leaves out the web's own two ports, and does not say whether TLS was used. */
RelayName relay_name_of(const ServerAddress *relay)
{
    ServerAddress plain = *relay;
    plain.tls = false;
    plain.port = plain.port == HTTPS_PORT ? HTTP_PORT : plain.port;
    char text[SERVER_ADDRESS_TEXT_SIZE];
    server_address_to_text(&plain, text);
    RelayName name;
    crypto_generichash(name.bytes, sizeof name.bytes, (const uint8_t *)text, strlen(text), NULL, 0);
    return name;
}

bool relay_name_equal(RelayName a, RelayName b)
{
    return memcmp(a.bytes, b.bytes, sizeof a.bytes) == 0;
}

/* What a registration signs. */
typedef struct {
    char label[sizeof PROOF_LABEL - 1];
    uint8_t nonce[RELAY_NONCE_BYTES];
    RelayName name;
    uint8_t node[sizeof(NodeTag)]; /* big-endian */
} Statement;

_Static_assert(_Alignof(Statement) == 1, "it has no padding");

static Statement statement_for(const RelayRecord *registration,
                               const uint8_t nonce[RELAY_NONCE_BYTES])
{
    Statement statement = {.name = registration->name};
    for (size_t i = 0; i < sizeof statement.node; i++)
        statement.node[i] = (uint8_t)(registration->node >> 8 * (sizeof statement.node - 1 - i));
    memcpy(statement.label, PROOF_LABEL, sizeof statement.label);
    memcpy(statement.nonce, nonce, sizeof statement.nonce);
    return statement;
}

RelayRecord relay_registration(const Identity *identity, RelayName name, NodeTag node,
                               const uint8_t nonce[RELAY_NONCE_BYTES], uint32_t token)
{
    RelayRecord record = {.kind = RELAY_REGISTER,
                          .key = identity->public_key,
                          .token = token,
                          .name = name,
                          .node = node};
    Statement statement = statement_for(&record, nonce);
    crypto_sign_detached(record.signature, NULL, (const uint8_t *)&statement, sizeof statement,
                         identity->secret_key);
    return record;
}

bool relay_registration_is_proved(const RelayRecord *registration,
                                  const uint8_t nonce[RELAY_NONCE_BYTES])
{
    Statement statement = statement_for(registration, nonce);
    return crypto_sign_verify_detached(registration->signature, (const uint8_t *)&statement,
                                       sizeof statement, registration->key.bytes) == 0;
}

const char *relay_verdict_words(RelayVerdict verdict)
{
    static const char *const WORDS[VERDICT_COUNT] = {
        [VERDICT_ACCEPTED] = "it carries the game",
        [VERDICT_RELAY_OFF] = "its owner has not turned relaying on",
        [VERDICT_TOO_MANY_GAMES] = "it carries as many games as it may",
        [VERDICT_OUT_OF_BYTES] = "it has carried as many bytes as it may",
        [VERDICT_REPLACED] = "another server with the same key has taken this one's place",
        [VERDICT_BAD_RECORD] = "the two did not understand each other",
    };
    return WORDS[verdict];
}
