#include "server/instance/added_keys.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "common/platform/clock.h"
#include "common/platform/log.h"
#include "server/core/admission.h"
#include "server/store/key_tables.h"

/* Both are for each address. A code has 50 bits, so this leaves guessing hopeless. */
static const RateLimit GUESSES = {.per_s = 1.0 / 60, .burst = 5};
static const RateLimit CHANGES = {.per_s = 1.0 / 10, .burst = 20};

struct KeyRequest {
    union {
        KeyLookup lookup;
        KeyAction action;
    };
    Client *client; /* NULL once they have left */
    AccountHandler *handler;
};

static KeyRequest *begin_request(Client *client)
{
    client->key_request = allocate(1, sizeof(KeyRequest));
    client->key_request->client = client;
    return client->key_request;
}

void added_keys_cancel(Client *client)
{
    if (client->key_request)
        client->key_request->client = NULL;
    client->key_request = NULL;
}

static KeyLimits *limits_of(const Client *client)
{
    return &client->clients->key_limits[peer_origin(client->clients->gateway, client->peer)];
}

/* Logging in */

static Refusal take_account(Client *client, const KeyLookup *lookup)
{
    bool has_code = lookup->code.text[0];
    if (!lookup->request.ok) {
        log_warning("cannot look up a key: %s", lookup->request.error.text);
        /* A match needs no store. A universe would give an added key a commander of its own. */
        const Game *game = client->clients->game;
        bool may_go_on = !login_lookup_is_needed(game) || admission_knows_key(game, &lookup->key);
        return may_go_on && !has_code ? REFUSAL_NONE : REFUSAL_CANNOT_SAVE;
    }
    if (has_code && !lookup->code_accepted)
        return REFUSAL_BAD_CODE;
    client->login.key = lookup->owner;
    public_key_to_text(&lookup->owner, client->key.text);
    if (has_code) {
        text_make_plain(lookup->name, client->login.name, NAME_SIZE);
        limits_of(client)->guesses_full_at_s -= 1 / GUESSES.per_s; /* only wrong ones count */
        log_info("added key %s to key %s: %s", client->own_key.text, client->key.text,
                 client->login.name);
    }
    return REFUSAL_NONE;
}

static void on_looked_up(StoreRequest *done)
{
    KeyRequest *request = done->owner;
    Client *client = request->client;
    if (client) {
        client->key_request = NULL;
        request->handler(client, take_account(client, &request->lookup));
    }
    free(request);
}

Refusal added_keys_find_account(Client *client, AccountHandler *handler)
{
    KeyCode code = {""};
    if ((client->login.extensions & EXTENSION_KEYS) &&
        key_code_from_login(&code, client->login.name) &&
        !rate_take(GUESSES, &limits_of(client)->guesses_full_at_s, monotonic_s()))
        return REFUSAL_TOO_MANY_ATTEMPTS;
    KeyRequest *request = begin_request(client);
    request->handler = handler;
    request->lookup = (KeyLookup){.request = {.on_done = on_looked_up, .owner = request},
                                  .key = client->login.key,
                                  .code = code,
                                  .now_s = unix_time_s()};
    store_submit(client->clients->store, code.text[0] ? ACCESS_WRITE : ACCESS_READ,
                 key_tables_look_up, &request->lookup.request);
    return REFUSAL_NONE;
}

/* Requests */

static void answer(const Client *client, MsgKeys keys)
{
    if (keys.outcome != KEYS_DONE)
        keys.code = (KeyCode){""};
    player_send_now(client->player, &(Message){MSG_KEYS, .keys = keys});
}

static void disconnect_forgotten(const Client *asker)
{
    for (Client *client = clients_first(asker->clients), *next; client; client = next) {
        next = client_next(client);
        if (who_equal(&client->key, &asker->key) && !who_equal(&client->own_key, &client->key) &&
            !who_equal(&client->own_key, &asker->own_key))
            clients_kick(asker->clients, client, REFUSAL_REPLACED);
    }
}

static void on_acted(StoreRequest *done)
{
    KeyRequest *request = done->owner;
    Client *client = request->client;
    MsgKeys keys = request->action.answer;
    if (!done->ok) {
        log_warning("cannot change a commander's keys: %s", done->error.text);
        keys.outcome = KEYS_TRY_LATER;
    }
    free(request);
    if (!client)
        return;
    client->key_request = NULL;
    answer(client, keys);
    if (keys.action == KEYS_FORGET && keys.outcome == KEYS_DONE)
        disconnect_forgotten(client);
}

void added_keys_request(Client *client, KeysAction action)
{
    bool changes = action != KEYS_TALLY;
    /* A client may await one answer, though a change may take the place of a mere count. */
    const KeyRequest *awaited = client->key_request;
    if ((awaited && (!changes || awaited->action.answer.action != KEYS_TALLY)) ||
        (changes && !rate_take(CHANGES, &limits_of(client)->changes_full_at_s, monotonic_s()))) {
        answer(client, (MsgKeys){.action = action, .outcome = KEYS_TRY_LATER});
        return;
    }
    added_keys_cancel(client);
    KeyRequest *request = begin_request(client);
    KeyAction *work = &request->action;
    *work = (KeyAction){.request = {.on_done = on_acted, .owner = request},
                        .owner = client->login.key,
                        .now_s = unix_time_s(),
                        .answer.action = action};
    public_key_from_text(&work->key, client->own_key.text);
    memcpy(work->name, client->login.name, NAME_SIZE);
    if (action == KEYS_MAKE_CODE) {
        uint64_t bits;
        randombytes_buf(&bits, sizeof bits);
        work->answer.code = key_code_of(bits);
    }
    store_submit(client->clients->store, changes ? ACCESS_WRITE : ACCESS_READ, key_tables_act,
                 &work->request);
}
