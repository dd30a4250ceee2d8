/* One player's connection to one game: the session, what the server has said, and the local server
 * if this client started one. It pins a server's key on first joining, and reconnects by itself if
 * the link drops. A replay can take the session's place. */
#pragma once

#include "client/connection/server_launcher.h"
#include "client/net/session.h"
#include "client/profile/profile.h"
#include "client/replay/client_recorder.h"
#include "client/replay/download.h"
#include "client/replay/replay.h"
#include "client/state/server_state.h"

enum { PASSWORD_TEXT_SIZE = 129 };

typedef struct {
    char address[INVITATION_TEXT_SIZE]; /* or an invitation, as it was typed */
    char name[NAME_SIZE];
    char password[PASSWORD_TEXT_SIZE];
    bool spectate;
    bool listed;            /* the address came from a directory's list */
    bool trusts_invitation; /* the player has accepted its key in place of a pinned one */
    bool ours;              /* this program started the server */
    Transport *listener;    /* how our own server is reached, if not at `address` */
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
    ServerLauncher launcher; /* outlasts a game, whose server may still be saving */

    ConnectionState state;
    Destination destination;

    bool shared;                 /* our own server is meant for friends to join */
    JoinAdvice advice;           /* as the player last saw it */
    Session *session;            /* NULL between attempts */
    const ViewState *view_state; /* this frame's, or NULL when there is nothing to see */
    ViewState shown;             /* what `view_state` points at */
    ServerState server_state;
    Replay *replay; /* NULL unless replaying */
    ClientRecorder recorder;
    Download download;
    double updated_s; /* the time of the last update */
    double connect_at_s, give_up_at_s;
    bool udp_last; /* for the next attempt */
    double doubt_udp_until_s;
    KeyCode code; /* to log in with, until that has worked */

    Refusal refusal; /* REFUSAL_NONE if the failure was on this machine */
    Error failure;
    PublicKey offered_key; /* after REFUSAL_SERVER_KEY_CHANGED */
} Connection;

typedef struct {
    char text[SERVER_ADDRESS_TEXT_SIZE];
} DestinationName;

/* The address under which the game's key is pinned, and which lists of games keep. It is empty for
 * a game that is known only by its relay, and for text that is no address. */
DestinationName destination_address(const Destination *destination);

/* What to call the game on the screen. */
DestinationName destination_label(const Destination *destination);

void connection_init(Connection *connection, const Profile *profile, KeyLog *keys);

/* Whether the game is joined, is one that others can join too, and has that extension. */
bool connection_shared_game_has(const Connection *connection, Extensions extension);

/* Leaves any present game first. */
void connection_join(Connection *connection, Destination destination);

/* Joins the same game again, as the commander who was shown the code. */
void connection_join_by_code(Connection *connection, KeyCode code);

/* Returns at once. A local server goes on saving while the connection is updated. */
void connection_leave(Connection *connection);

/* Leaves, and waits for a local server that has not yet stopped. */
void connection_close(Connection *connection);

/* Leaves any present game, starts a local server and joins it. `folder` is the name of its data
 * folder inside the profile. */
void connection_host(Connection *connection, const char *name, const char *folder,
                     DataLifetime lifetime, const char *const *settings);

/* Leaves any present game, and plays a recording. */
bool connection_replay(Connection *connection, const char *path, Error *error);

/* Joins, with the offered key pinned in place of the old one. */
void connection_trust_new_key(Connection *connection);

void connection_update(Connection *connection, double now_s);

/* Does nothing unless joined or replaying. */
void connection_send(Connection *connection, const Message *message);
