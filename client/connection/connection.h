/* One seat in one game: a session, the server that we started for it if any, and what the server
 * has told us. It pins a server's key on first joining, and dials again by itself if the link
 * drops. A replay can take the session's place. */
#pragma once

#include "client/connection/local_server.h"
#include "client/net/session.h"
#include "client/profile/profile.h"
#include "client/replay/client_recorder.h"
#include "client/replay/download.h"
#include "client/replay/replay.h"
#include "client/state/server_state.h"

enum { PASSWORD_TEXT_SIZE = 129 };

typedef struct {
    char address[SERVER_ADDRESS_TEXT_SIZE];
    char name[NAME_SIZE];
    char password[PASSWORD_TEXT_SIZE];
    bool spectate;
    bool ours; /* this program started the server */
} Destination;

typedef enum {
    CONNECTION_IDLE,
    CONNECTION_CONNECTING,
    CONNECTION_JOINED,
    CONNECTION_RECONNECTING,
    CONNECTION_FAILED,
    CONNECTION_REPLAYING,
} ConnectionState;

typedef struct {
    const Profile *profile;
    KeyLog *keys;

    ConnectionState state;
    Destination destination;
    LocalServer *local;          /* NULL for somebody else's server */
    bool shared;                 /* it is meant for friends */
    ServerReport invitation;     /* what the player has been shown, to tell them */
    Session *session;            /* NULL between attempts */
    const ViewState *view_state; /* this frame's, or NULL when there is nothing to see */
    ServerState server_state;
    Replay *replay; /* NULL unless replaying */
    ClientRecorder recorder;
    Download fetch;
    double updated_s;
    double connect_at_s, give_up_at_s;

    Refusal refusal; /* REFUSAL_NONE if the failure was on this machine */
    Error failure;
    PublicKey offered_key; /* after REFUSAL_SERVER_KEY_CHANGED */
} Connection;

void connection_init(Connection *connection, const Profile *profile, KeyLog *keys);

/* Each of these first leaves any present game. */
void connection_join(Connection *connection, Destination destination);
void connection_leave(Connection *connection);

/* Starts a server with the given settings, keeping its data in that folder of the profile, and
 * joins it. */
void connection_host(Connection *connection, const char *name, const char *folder,
                     const char *const *settings);

/* Leaves any present game, and plays a recording. */
bool connection_replay(Connection *connection, const char *path, Error *error);

/* Pins the offered key in place of the old one, and joins. */
void connection_trust_new_key(Connection *connection);

void connection_update(Connection *connection, double now_s);

/* Does nothing unless joined or replaying. */
void connection_send(Connection *connection, const Message *message);
