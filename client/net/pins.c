#include "client/net/pins.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "proto/link/key_file.h"
#include "proto/link/server_address.h"

enum { LINE_SIZE = SERVER_ADDRESS_TEXT_SIZE + PUBLIC_KEY_TEXT_SIZE + 1 };

static const char FILE_KIND[] = "witchspace-servers";

typedef struct {
    ServerAddress address;
    PublicKey key;
} Pin;

/* The file, split into the pin that was asked about and the lines of all the others. */
typedef struct {
    Pin wanted;
    bool found;
    char *others; /* with room for one more line */
    size_t others_size;
} Pins;

static bool parse_pin(Pin *pin, char *line)
{
    char *gap = strpbrk(line, " \t");
    if (!gap)
        return false;
    *gap = '\0';
    return server_address_parse(&pin->address, line) && public_key_from_text(&pin->key, gap + 1);
}

static bool sort_lines(Pins *pins, char *body, const char *path, Error *error)
{
    char *rest = NULL;
    for (char *line = strtok_r(body, "\r\n", &rest); line; line = strtok_r(NULL, "\r\n", &rest)) {
        line += strspn(line, " \t");
        if (!line[0])
            continue;
        char *copy = pins->others + pins->others_size;
        size_t size = (size_t)sprintf(copy, "%s\n", line);
        Pin pin;
        if (!parse_pin(&pin, line))
            return error_set(error, "%s: the line for \"%.80s\" is not an address and a key", path,
                             line);
        if (server_address_equal(&pin.address, &pins->wanted.address)) {
            pins->wanted = pin;
            pins->found = true;
        } else {
            pins->others_size += size;
        }
    }
    return true;
}

/* The caller frees `others`, even after a failure. */
static bool read_pins(Pins *pins, const char *path, const ServerAddress *address, Error *error)
{
    *pins = (Pins){.wanted.address = *address};
    char *body;
    if (!key_file_read(path, FILE_KIND, &body, error))
        return false;
    pins->others = allocate((body ? strlen(body) + 1 : 0) + LINE_SIZE, 1);
    bool ok = !body || sort_lines(pins, body, path, error);
    free(body);
    return ok;
}

PinResult pins_find(const char *path, const char *address, PublicKey *key, Error *error)
{
    ServerAddress parsed;
    if (!server_address_parse(&parsed, address))
        return PIN_NONE; /* the link will say what is wrong with it */
    Pins pins;
    bool ok = read_pins(&pins, path, &parsed, error);
    free(pins.others);
    *key = pins.wanted.key;
    return !ok ? PIN_ERROR : pins.found ? PIN_FOUND : PIN_NONE;
}

bool pins_store(const char *path, const char *address, const PublicKey *key, Error *error)
{
    ServerAddress parsed;
    if (!server_address_parse(&parsed, address))
        return error_set(error, "\"%.80s\" is not an address", address);
    Pins pins;
    bool ok = read_pins(&pins, path, &parsed, error);
    if (ok) {
        char address_text[SERVER_ADDRESS_TEXT_SIZE], key_text[PUBLIC_KEY_TEXT_SIZE];
        snprintf(pins.others + pins.others_size, LINE_SIZE, "%s %s\n",
                 server_address_to_text(&parsed, address_text), public_key_to_text(key, key_text));
        ok = key_file_write(path, FILE_KIND, pins.others, FILE_REPLACE, error);
    }
    free(pins.others);
    return ok;
}
