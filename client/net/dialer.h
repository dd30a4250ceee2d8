/* Gets from an invitation to a transport connection. It races every way in: UDP to each address of
 * each name, then TCP, then the relay. Each kind has a head start on the next, so the best one that
 * works is the one that connects. It also asks directories to introduce a silent server. The
 * handshake comes after this, so a transport is chosen here and nowhere else. */
#pragma once

#include "proto/link/invitation.h"
#include "proto/transport/transport.h"
#include "proto/transport/transport_choice.h"

typedef struct Dialer Dialer;

typedef enum { WAY_UDP, WAY_TCP, WAY_RELAY, WAY_COUNT } Way;

typedef enum {
    ATTEMPT_WAITING, /* for its turn */
    ATTEMPT_TRYING,
    ATTEMPT_CONNECTED,
    /* The rest are failures. */
    ATTEMPT_NO_SUCH_HOST,
    ATTEMPT_NO_ANSWER,
    ATTEMPT_FAILED,   /* `failure` says how */
    ATTEMPT_REFUSED,  /* by the game or the relay, and `refusal` says why */
    ATTEMPT_STRANGER, /* some other server answered */
} AttemptState;

/* One way to one address, and what has come of it. */
typedef struct {
    Way way;
    ServerAddress server;
    bool has_ip; /* false if the name was not found */
    IpAddress ip;
    AttemptState state;
    Refusal refusal;
    char failure[96];
} Attempt;

/* Called inside a poll of the connection's transport. The callee takes over that transport: it
 * must replace the handlers at once, and from then on poll and close it. */
typedef void DialerConnected(void *context, TransportConnection *connection);

typedef struct {
    Invitation invitation;
    TransportChoice transport;
    bool udp_last; /* UDP has let this player down, so it gets no head start */
    Way last_way;  /* by which the last node was reached; it gives the others no head start */
    const char *directories; /* addresses separated by spaces, or NULL */
    /* A relay could pose as a server whose key is not known yet. So the directories are asked to
     * relay only if the key is known, or if one of them gave the address in the first place. */
    bool directories_may_relay;
    Transport *local; /* a listener in this process to use instead, or NULL */
    DialerConnected *connected;
    void *context;
} DialerOptions;

/* Never NULL. Times are seconds on any monotonic clock. */
Dialer *dialer_open(const DialerOptions *options, double now_s);

/* Abandons the attempts that have not connected. Accepts NULL. */
void dialer_close(Dialer *dialer);

/* Call it every frame until it has connected. Returns false once every attempt has failed. */
bool dialer_update(Dialer *dialer, double now_s);

/* Says why the connection that was handed over came to nothing. Updating the dialer again then
 * goes on with the other attempts. */
void dialer_reject(Dialer *dialer, AttemptState why);

/* The attempts count from 0. Returns NULL past the last. */
const Attempt *dialer_attempt(const Dialer *dialer, int index);

/* Of the attempt that has connected. */
Way dialer_way(const Dialer *dialer);
