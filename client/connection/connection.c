#include "client/connection/connection.h"

#include <stdio.h>

#include "client/net/pins.h"

static const double RECONNECT_DELAY_S = 1, RECONNECT_TIMEOUT_S = 90;
static const double UDP_SECOND_CHANCE_S = 60;

DestinationName destination_address(const Destination *destination)
{
    DestinationName name = {""};
    Invitation invitation;
    if (invitation_parse(&invitation, destination->address, &(Error){0}) &&
        !invitation.page_at_relay)
        server_address_to_text(&invitation.addresses[0], name.text);
    return name;
}

DestinationName destination_label(const Destination *destination)
{
    DestinationName name = destination_address(destination);
    if (!name.text[0])
        SDL_strlcpy(name.text, "your friend's game", sizeof name.text);
    return name;
}

static bool find_invited_key(const Destination *destination, PublicKey *key)
{
    Invitation invitation;
    bool found =
        invitation_parse(&invitation, destination->address, &(Error){0}) && invitation.has_key;
    *key = invitation.key;
    return found;
}

static Path pins_path(const Connection *connection)
{
    return profile_path(connection->profile, "known-servers");
}

static void close_session(Connection *connection)
{
    if (connection->session)
        session_close(connection->session);
    connection->session = NULL;
    connection->view_state = NULL;
    download_cancel(&connection->download);
}

/* The caller has set `failure`. */
static void fail_with(Connection *connection, Refusal refusal)
{
    close_session(connection);
    client_recorder_stop(&connection->recorder);
    connection->state = CONNECTION_FAILED;
    connection->refusal = refusal;
}

bool connection_shared_game_has(const Connection *connection, Extensions extension)
{
    return connection->state == CONNECTION_JOINED &&
           (connection->server_state.extensions & extension) &&
           (!connection->destination.ours || connection->shared);
}

void connection_init(Connection *connection, const Profile *profile, KeyLog *keys)
{
    *connection = (Connection){.profile = profile, .keys = keys};
}

void connection_leave(Connection *connection)
{
    close_session(connection);
    replay_close(connection->replay);
    client_recorder_free(&connection->recorder);
    server_launcher_stop(&connection->launcher);
    server_state_clear(&connection->server_state);
    ServerLauncher launcher = connection->launcher;
    connection_init(connection, connection->profile, connection->keys);
    connection->launcher = launcher;
}

void connection_close(Connection *connection)
{
    connection_leave(connection);
    server_launcher_close(&connection->launcher);
}

void connection_join(Connection *connection, Destination destination)
{
    connection_leave(connection);
    connection->destination = destination;
    connection->state = CONNECTION_CONNECTING;
    connection->keys->view = VIEW_FRONT;
}

void connection_join_by_code(Connection *connection, KeyCode code)
{
    connection_join(connection, connection->destination);
    connection->code = code;
}

void connection_host(Connection *connection, const char *name, const char *folder,
                     DataLifetime lifetime, const char *const *settings)
{
    Destination here = {.ours = true};
    SDL_strlcpy(here.name, name, sizeof here.name);
    connection_join(connection, here);
    server_launcher_start(&connection->launcher, profile_path(connection->profile, folder).text,
                          lifetime, settings);
}

/* Snapshots do not say which system they are of, so that is added here. */
static void show(Connection *connection, const ViewState *view_state)
{
    connection->view_state = view_state ? &connection->shown : NULL;
    if (!view_state)
        return;
    /* A wreck stays where it was, though its commander is already at a station elsewhere. */
    bool stays = connection->server_state.career_state.loss.unseen;
    SystemId system =
        stays ? connection->shown.system : server_state_system(&connection->server_state);
    connection->shown = *view_state;
    connection->shown.system = system;
    job_state_annotate(&connection->server_state.career_state, &connection->shown);
    match_status_annotate(&connection->server_state.match, &connection->shown);
}

bool connection_replay(Connection *connection, const char *path, Error *error)
{
    connection_leave(connection);
    connection->replay = replay_open(path, &connection->server_state, error);
    if (!connection->replay)
        return false;
    connection->state = CONNECTION_REPLAYING;
    show(connection, replay_view_state(connection->replay));
    return true;
}

static bool pin_key(const Connection *connection, const PublicKey *key, Error *error)
{
    DestinationName address = destination_address(&connection->destination);
    return !address.text[0] || pins_store(pins_path(connection).text, address.text, key, error);
}

/* An invitation's key is pinned only once a server has proved it, so a bad link costs no pin. */
void connection_trust_new_key(Connection *connection)
{
    Destination *to = &connection->destination;
    to->trusts_invitation = find_invited_key(to, &(PublicKey){0});
    if (to->trusts_invitation ||
        pin_key(connection, &connection->offered_key, &connection->failure))
        connection_join(connection, *to);
    else
        fail_with(connection, REFUSAL_NONE);
}

/* An invitation never replaces a pinned key unless the player agrees. */
static bool refuse_invited_key(Connection *connection, const PublicKey *pinned)
{
    const Destination *to = &connection->destination;
    if (to->trusts_invitation || !find_invited_key(to, &connection->offered_key) ||
        public_key_equal(&connection->offered_key, pinned))
        return false;
    error_set(&connection->failure, "%s", refusal_message(REFUSAL_SERVER_KEY_CHANGED));
    fail_with(connection, REFUSAL_SERVER_KEY_CHANGED);
    return true;
}

static void open_session(Connection *connection, double now_s)
{
    Destination *to = &connection->destination;
    const LocalServer *local = connection->launcher.running;
    PublicKey key;
    PinResult pin = PIN_NONE;
    if (!to->ours) {
        pin = pins_find(pins_path(connection).text, destination_address(to).text, &key,
                        &connection->failure);
    } else if (local) {
        const ServerStatus *status = local_server_status(local);
        if (status->phase != SERVER_RUNNING)
            return;
        snprintf(to->address, sizeof to->address, "127.0.0.1:%d", status->port);
        to->listener = local_server_listener(local);
    }
    if (pin == PIN_ERROR) {
        fail_with(connection, REFUSAL_NONE);
        return;
    }
    if (pin == PIN_FOUND && refuse_invited_key(connection, &key))
        return;
    char code[NAME_SIZE];
    LinkOptions options = {
        .address = to->address,
        .transport = to->ours ? TRANSPORT_AUTO : connection->profile->transport,
        .udp_last = connection->udp_last,
        .roam = !to->ours,
        .identity = &connection->profile->identity,
        .name = connection->code.text[0] ? key_code_to_login(&connection->code, code) : to->name,
        .password = to->password,
        .spectate = to->spectate,
        .listed = to->listed,
        .directories = to->ours ? NULL : connection->profile->preferences.directories,
        .pinned_key = pin == PIN_FOUND ? &key : NULL,
        .local = to->listener};
    connection->session =
        session_open(&options, (InputSource){keylog_read, connection->keys}, now_s);
}

static void on_joined(Connection *connection, const Link *link)
{
    connection->state = CONNECTION_JOINED;
    connection->code = (KeyCode){""};
    CareerState earlier = connection->server_state.career_state;
    server_state_clear(&connection->server_state);
    career_state_restore(&connection->server_state.career_state, &earlier);
    /* A local server's key is not pinned: its port changes every time, and loopback cannot be
     * intercepted. */
    Error error;
    const PublicKey *key = link_server_key(link); /* none if a hand-over has begun already */
    if (!connection->destination.ours && key && !pin_key(connection, key, &error))
        fprintf(stderr, "witchspace: %s\n", error.text);
}

/* Some firewalls let a UDP link start and then cut it, so UDP does not get chance after chance. */
static void plan_reconnection(Connection *connection, NewPath path, double now_s)
{
    close_session(connection);
    connection->state = CONNECTION_RECONNECTING;
    connection->connect_at_s = now_s + (path == NEW_PATH_NONE ? RECONNECT_DELAY_S : 0);
    connection->udp_last =
        path == NEW_PATH_OTHER || (path == NEW_PATH_UDP && now_s < connection->doubt_udp_until_s);
    if (path != NEW_PATH_NONE)
        connection->doubt_udp_until_s = now_s + UDP_SECOND_CHANCE_S;
}

static void on_ended(Connection *connection, const Link *link, double now_s)
{
    Refusal refusal = link_refusal(link);
    if (connection->state == CONNECTION_JOINED) {
        connection->give_up_at_s = now_s + RECONNECT_TIMEOUT_S;
        connection->refusal = refusal;
    }
    /* A server that shuts down is probably being restarted, unless it is our own. */
    bool restarting = refusal == REFUSAL_SHUTDOWN && !connection->destination.ours;
    bool unreachable = refusal == REFUSAL_LINK_LOST || refusal == REFUSAL_NO_ANSWER ||
                       refusal == REFUSAL_BAD_ADDRESS;
    if ((unreachable || restarting) && now_s < connection->give_up_at_s) {
        plan_reconnection(connection, link_new_path(link), now_s);
        return;
    }
    if (refusal == REFUSAL_SERVER_KEY_CHANGED)
        connection->offered_key = *link_server_key(link);
    error_set(&connection->failure, "%s", link_explanation(link));
    moderation_explain(&connection->server_state.moderation, refusal == REFUSAL_BANNED,
                       &connection->failure);
    fail_with(connection, refusal);
}

void connection_update(Connection *connection, double now_s)
{
    double elapsed_s = connection->updated_s > 0 ? now_s - connection->updated_s : 0;
    connection->updated_s = now_s;
    server_launcher_update(&connection->launcher);
    /* A key pressed with no ship, as in the docking tunnel, must not act on the next one. */
    if (!connection->view_state)
        keylog_drop_unsent(connection->keys);
    if (connection->replay) {
        replay_advance(connection->replay, elapsed_s);
        show(connection, replay_view_state(connection->replay));
        return;
    }
    if (connection->state == CONNECTION_IDLE || connection->state == CONNECTION_FAILED)
        return;
    if (connection->launcher.start_pending)
        return;
    LocalServer *local = connection->launcher.running;
    if (local && !local_server_poll(local, &connection->failure)) {
        fail_with(connection, REFUSAL_NONE);
        return;
    }
    if (!connection->session && now_s >= connection->connect_at_s)
        open_session(connection, now_s);
    if (!connection->session)
        return;

    session_update(connection->session, now_s);
    const Link *link = session_link(connection->session);
    SessionState state = session_state(connection->session);
    if (state == SESSION_JOINED && connection->state != CONNECTION_JOINED)
        on_joined(connection, link);
    if (state == SESSION_RESUMING)
        connection->state = CONNECTION_RECONNECTING;
    for (Message message; session_receive(connection->session, &message);) {
        if (!mutes_filter(&connection->profile->mutes, &message))
            continue;
        server_state_apply(&connection->server_state, &message, now_s);
        client_recorder_add_message(&connection->recorder, &message);
        download_receive(&connection->download, &message);
    }
    Message request;
    if (download_next_request(&connection->download, &request))
        connection_send(connection, &request);
    show(connection, session_view_state(connection->session));
    client_recorder_add_view(&connection->recorder, connection->view_state, elapsed_s);
    if (state == SESSION_ENDED)
        on_ended(connection, link, now_s);
}

void connection_send(Connection *connection, const Message *message)
{
    if (connection->state == CONNECTION_JOINED)
        session_send(connection->session, message);
    else if (connection->replay)
        replay_request(connection->replay, message);
}
