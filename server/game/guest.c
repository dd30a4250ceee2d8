#include "server/game/guest.h"

#include <assert.h>
#include <stdio.h>

#include "proto/limits.h"
#include "server/game/mode.h"

void guest_send(Guest *guest, const Message *message)
{
    if (!guest_present(guest) || !guest->welcomed)
        return;
    uint8_t bytes[PAYLOAD_BYTES_MAX];
    size_t size = message_encode(message, bytes, sizeof bytes);
    assert(size > 0);
    const GameHost *host = &guest->game->host;
    host->send(host->context, guest->peer, CHANNEL_RELIABLE, bytes, size);
}

void guest_set_name(Guest *guest, const char *name)
{
    snprintf(guest->name, sizeof guest->name, "%s", name);
    name_fold(guest->name, guest->folded_name);
}
