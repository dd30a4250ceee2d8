#include "client/net/join_failure.h"

static const char *outcome_of(const Attempt *attempt)
{
    if (attempt->state == ATTEMPT_NO_SUCH_HOST)
        return "its name was not found";
    if (attempt->state == ATTEMPT_FAILED)
        return attempt->failure;
    if (attempt->state != ATTEMPT_REFUSED)
        return "no answer";
    return attempt->refusal == REFUSAL_FULL ? "it is full" : "it does not carry this game";
}

/* A relay gives these two reasons on its own account. Any other comes from the game. */
static bool is_games_refusal(const Attempt *attempt)
{
    return attempt->state == ATTEMPT_REFUSED &&
           !(attempt->way == WAY_RELAY &&
             (attempt->refusal == REFUSAL_FULL || attempt->refusal == REFUSAL_SHUTDOWN));
}

/* The first attempt by each way, and how many there were. */
typedef struct {
    const Attempt *first[WAY_COUNT];
    int counts[WAY_COUNT];
    const Attempt *refused;
    bool any_found;
} Summary;

static Summary summarise(const Dialer *dialer)
{
    Summary summary = {0};
    const Attempt *attempt;
    for (int i = 0; (attempt = dialer_attempt(dialer, i)); i++) {
        if (summary.counts[attempt->way]++ == 0)
            summary.first[attempt->way] = attempt;
        summary.any_found |= attempt->state != ATTEMPT_NO_SUCH_HOST;
        if (is_games_refusal(attempt))
            summary.refused = attempt;
    }
    return summary;
}

static void list_attempts(const Summary *summary, Error *explanation)
{
    for (Way way = 0; way < WAY_COUNT; way++) {
        const Attempt *first = summary->first[way];
        if (!first)
            continue;
        const char *protocol = way == WAY_UDP ? "UDP" : "TCP";
        if (way == WAY_RELAY)
            error_set(explanation, "%s Tried the relay %.60s: %s.", explanation->text,
                      first->server.host, outcome_of(first));
        else if (summary->counts[way] > 1)
            error_set(explanation, "%s Tried %s to %d addresses: %s.", explanation->text, protocol,
                      summary->counts[way], outcome_of(first));
        else
            error_set(explanation, "%s Tried %s: %s.", explanation->text, protocol,
                      outcome_of(first));
    }
}

static void advise(const Summary *summary, const Invitation *invitation, Error *explanation)
{
    const Attempt *relayed = summary->first[WAY_RELAY];
    if (relayed && relayed->state == ATTEMPT_REFUSED && invitation->relay.port)
        error_set(explanation, "%s Your own connection works. %s", explanation->text,
                  relayed->refusal == REFUSAL_FULL
                      ? "Try again later, or ask the host to open the game's port."
                      : "Ask the host to start the game, or for a new invitation.");
    else
        error_set(
            explanation,
            "%s Check the address and your connection, or try another network. If the game is "
            "running, its host must forward its UDP and TCP port, or set network.upnp or "
            "network.relay.",
            explanation->text);
}

Refusal join_failure_explain(const Dialer *dialer, const Invitation *invitation, Error *explanation)
{
    const ServerAddress *address = invitation_main_address(invitation);
    Summary summary = summarise(dialer);
    if (summary.refused) {
        error_set(explanation, "%s", refusal_message(summary.refused->refusal));
        return summary.refused->refusal;
    }
    if (!dialer_attempt(dialer, 0)) {
        error_set(explanation, "UDP cannot reach an IPv6 address, an https:// address or a relay. "
                               "Leave out --transport udp.");
        return REFUSAL_BAD_ADDRESS;
    }
    if (!summary.any_found) {
        error_set(explanation,
                  "Cannot find a host called \"%s\". Check the spelling, and your connection.",
                  address->host);
        return REFUSAL_BAD_ADDRESS;
    }
    char text[SERVER_ADDRESS_TEXT_SIZE];
    error_set(explanation, "No answer from %.80s.",
              invitation->page_at_relay ? "the game" : server_address_to_text(address, text));
    list_attempts(&summary, explanation);
    advise(&summary, invitation, explanation);
    return REFUSAL_NO_ANSWER;
}
