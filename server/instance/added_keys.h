/* Lets one commander be flown with several keys. A login is first traced to the key that it stands
 * for, and from then on the game, the bans and the allow-list know the player by that one. */
#pragma once

#include "server/instance/clients.h"

/* Called with the client's `login` and `key` set to those of the account. */
typedef void AccountHandler(Client *client, Refusal why);

/* Redeems the code in the client's login, if it has one, and finds their account. Unless this
 * refuses them at once, the handler is called from a later poll of the store. */
Refusal added_keys_find_account(Client *client, AccountHandler *handler);

/* Carries out a logged-in client's request, and answers it later. */
void added_keys_request(Client *client, KeysAction action);

/* For a client who is about to be freed. */
void added_keys_cancel(Client *client);
