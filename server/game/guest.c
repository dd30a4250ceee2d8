#include "server/game/guest.h"

#include <assert.h>
#include <stdio.h>

#include "proto/limits.h"
#include "server/game/mode.h"

void guest_send_bytes(Guest *guest, const uint8_t *bytes, size_t size)
{
    const GameHost *host = &guest->game->host;
    if (guest_present(guest) && guest->welcomed)
        host->send(host->context, guest->peer, CHANNEL_RELIABLE, bytes, size);
}

static void post(Guest *guest, const Message *message, bool held)
{
    if (!guest_present(guest) || !guest->welcomed)
        return;
    uint8_t bytes[PAYLOAD_BYTES_MAX];
    size_t size = message_encode(message, bytes, sizeof bytes);
    assert(size > 0);
    (held ? onlooker_hold : guest_send_bytes)(guest, bytes, size);
}

void guest_send(Guest *guest, const Message *message)
{
    post(guest, message, guest->onlooker.delay_ticks > 0);
}

void guest_send_now(Guest *guest, const Message *message)
{
    post(guest, message, false);
}

void guest_set_name(Guest *guest, const char *name)
{
    snprintf(guest->name, sizeof guest->name, "%s", name);
    name_fold(guest->name, guest->folded_name);
}
