/* Applies the access control lists and the settings to clients: who may be here, who may speak,
 * and who is staff. */
#pragma once

#include "server/instance/clients.h"

/* Keeps a commander from logging in while they are being edited. Its owner adds it to
 * Clients.holds, and removes it. */
typedef struct {
    ListNode node;
    Who keys[2];
    char name[NAME_SIZE]; /* that no new commander may take meanwhile; may be empty */
} LoginHold;

StaffRole clients_role_of(const Clients *clients, const Who *key);

/* Each says why a client may not be here, or is REFUSAL_NONE. */
Refusal client_check_access(const Client *client);
Refusal client_check_holds(const Client *client);

/* For a client whom the allow-list has turned away. */
void client_note_knock(const Client *client);

/* For a client who has just joined. If their name let them in, their key takes its place. */
void client_claim_name(const Client *client);

/* Gives a client's player their role, and mutes or unmutes them. */
void client_update_standing(const Client *client);

/* Tells a client why they are about to be disconnected. `until_s` is 0 for no end. */
void client_explain_dismissal(const Client *client, const char *reason, int64_t until_s);
void client_explain_ban(const Client *client);

/* Applies all that to those who are already connected: to those whom `only` matches, or to
 * everybody if it is NULL. */
void clients_enforce(Clients *clients, const Who *only);

/* Lifts the bans and mutes that have ended. */
void clients_expire_acl(Clients *clients, int64_t now_s);

/* Reads the lists from the store again, without waiting, and then enforces them. Call it when
 * something else may have changed them there. */
void clients_reload_acl(Clients *clients);
