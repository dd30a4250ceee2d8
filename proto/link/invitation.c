#include "proto/link/invitation.h"

#include <sodium.h>
#include <stdio.h>
#include <string.h>

#include "common/base/text.h"
#include "common/base/util.h"
#include "common/base/whitespace.h"
#include "proto/codec/limits.h"

/* Commas separate the fields, because a shell would take an unquoted '&' for its own. */
static const char VALUE_ENDS[] = ",\"'`<>();! \t\r\n";

void invitation_add_address(Invitation *invitation, const ServerAddress *address)
{
    for (int i = 0; i < invitation->address_count; i++)
        if (server_address_equal(&invitation->addresses[i], address))
            return;
    if (invitation->address_count < INVITATION_ADDRESSES_MAX)
        invitation->addresses[invitation->address_count++] = *address;
}

const ServerAddress *invitation_main_address(const Invitation *invitation)
{
    return invitation->page_at_relay ? &invitation->relay : &invitation->addresses[0];
}

char *invitation_relay_path(const Invitation *invitation, char path[RELAY_PATH_SIZE])
{
    char game[SERVER_ADDRESS_TEXT_SIZE];
    if (invitation->has_key)
        public_key_to_text(&invitation->key, game);
    else
        server_address_to_text(&invitation->addresses[0], game);
    int length =
        snprintf(path, RELAY_PATH_SIZE, RELAY_PATH_PREFIX "%.*s", PUBLIC_KEY_TEXT_SIZE - 1, game);
    if (invitation->node)
        snprintf(path + length, RELAY_PATH_SIZE - (size_t)length, "/%d", invitation->node);
    return path;
}

NodeTag node_tag_of(const char *address)
{
    uint8_t hash[crypto_generichash_BYTES_MIN];
    crypto_generichash(hash, sizeof hash, (const uint8_t *)address, strlen(address), NULL, 0);
    return 1 + ((hash[0] & 0x3f) << 24 | hash[1] << 16 | hash[2] << 8 | hash[3]);
}

bool invitation_aim_at_node(Invitation *invitation, const char *address, const PublicKey *key,
                            Error *error)
{
    Invitation aimed;
    if (!invitation_parse(&aimed, address, error))
        return false;
    aimed.directory = invitation->directory;
    aimed.relay = invitation->relay;
    aimed.has_key = true;
    aimed.key = *key;
    aimed.node = node_tag_of(address);
    *invitation = aimed;
    return true;
}

/* Reading */

static bool read_key(Invitation *invitation, const char *value)
{
    invitation->has_key = true;
    return public_key_from_text(&invitation->key, value);
}

static bool read_address(Invitation *invitation, const char *value)
{
    ServerAddress address;
    if (!server_address_parse(&address, value))
        return false;
    invitation_add_address(invitation, &address);
    return true;
}

static bool read_directory(Invitation *invitation, const char *value)
{
    return server_address_parse_at(&invitation->directory, value, DIRECTORY_PORT);
}

static bool read_relay(Invitation *invitation, const char *value)
{
    return server_address_parse_at(&invitation->relay, value, DIRECTORY_PORT);
}

static const struct {
    const char *name;
    bool (*read)(Invitation *invitation, const char *value);
} FIELDS[] = {
    {"key", read_key},
    {"at", read_address},
    {"directory", read_directory},
    {"relay", read_relay},
};

/* Some chat programs write the brackets of an IPv6 address as %5B and %5D. */
static void decode_brackets(char *text)
{
    char *out = text;
    for (; *text; out++) {
        const char *bracket = strncmp(text, "%5B", 3) == 0   ? "["
                              : strncmp(text, "%5D", 3) == 0 ? "]"
                                                             : NULL;
        *out = *(bracket ? bracket : text);
        text += bracket ? 3 : 1;
    }
    *out = '\0';
}

static bool read_field(Invitation *invitation, char *field, Error *error)
{
    char *value = field + strcspn(field, "=");
    if (*value)
        *value++ = '\0';
    decode_brackets(value);
    for (int i = 0; i < COUNT_OF(FIELDS); i++)
        if (strcmp(field, FIELDS[i].name) == 0 && !FIELDS[i].read(invitation, value))
            return error_set(error,
                             "The invitation is damaged or cut short at \"%s=\". "
                             "Copy the whole link again.",
                             FIELDS[i].name);
    return true;
}

static bool read_fields(Invitation *invitation, const char *at, Error *error)
{
    do {
        at++; /* past the '#' or the comma */
        size_t length = strcspn(at, VALUE_ENDS);
        char field[INVITATION_TEXT_SIZE];
        snprintf(field, sizeof field, "%.*s", (int)length, at);
        at += length;
        length = whitespace_trim_end(field, length);
        field[length - (length > 0 && field[length - 1] == '.')] = '\0';
        if (!read_field(invitation, field, error))
            return false;
    } while (*at == ',');
    if (!server_address_is_end(at))
        return error_set(error, "The invitation has a gap in it, or other text after it. "
                                "Copy the link alone.");
    return invitation->has_key || !invitation->relay.port ||
           error_set(error, "The invitation has lost its key. Copy the whole link again.");
}

/* A link that starts with its own relay was served from there, and that is not the game's address.
 */
static void recognise_relay(Invitation *invitation)
{
    invitation->page_at_relay = server_address_equal(&invitation->addresses[0], &invitation->relay);
    if (invitation->page_at_relay)
        memmove(invitation->addresses, invitation->addresses + 1,
                (size_t)--invitation->address_count * sizeof *invitation->addresses);
}

static bool explain_bad_address(const char *text, Error *error)
{
    char plain[81];
    return error_set(error,
                     "\"%s\" is not an address or an invitation. An address is a name or a number, "
                     "perhaps with a port, such as example.org:%d.",
                     text_make_plain(text, plain, sizeof plain), DEFAULT_PORT);
}

bool invitation_parse(Invitation *invitation, const char *text, Error *error)
{
    *invitation = (Invitation){.address_count = 1};
    if (strlen(text) >= INVITATION_TEXT_SIZE)
        return error_set(error, "An invitation is at most %d bytes long.",
                         INVITATION_TEXT_SIZE - 1);
    const char *at = server_address_read(&invitation->addresses[0], text, DEFAULT_PORT);
    if (at && *at == '/')
        at += strcspn(at, "# \t\r\n"); /* the page and its query are the browser's business */
    if (!at || (*at != '#' && !server_address_is_end(at)))
        return explain_bad_address(text, error);
    if (*at == '#' && !read_fields(invitation, at, error))
        return false;
    recognise_relay(invitation);
    return true;
}

/* Writing */

static void append_address(char text[INVITATION_TEXT_SIZE], const char *name,
                           const ServerAddress *address)
{
    char value[SERVER_ADDRESS_TEXT_SIZE];
    size_t used = strlen(text), room = INVITATION_TEXT_SIZE - used;
    if (address->port &&
        (size_t)snprintf(text + used, room, "%s%s=%s", strchr(text, '#') ? "," : "#", name,
                         server_address_to_text(address, value)) >= room)
        text[used] = '\0';
}

char *invitation_to_text(const Invitation *invitation, char text[INVITATION_TEXT_SIZE])
{
    const ServerAddress *page = invitation_main_address(invitation);
    char address[SERVER_ADDRESS_TEXT_SIZE], key[PUBLIC_KEY_TEXT_SIZE];
    snprintf(text, INVITATION_TEXT_SIZE, "%s%s/play%s%s", page->tls ? "" : "http://",
             server_address_to_text(page, address), invitation->has_key ? "#key=" : "",
             invitation->has_key ? public_key_to_text(&invitation->key, key) : "");
    append_address(text, "relay", &invitation->relay);
    append_address(text, "directory", &invitation->directory);
    for (int i = !invitation->page_at_relay; i < invitation->address_count; i++)
        append_address(text, "at", &invitation->addresses[i]);
    return text;
}
