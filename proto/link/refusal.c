#include "proto/link/refusal.h"

static const struct {
    const char *name;
    const char *words;
} REFUSALS[REFUSAL_COUNT] = {
    [REFUSAL_NONE] = {"none", ""},
    [REFUSAL_VERSION] = {"version", "The server runs a different version of Witchspace. "
                                    "Whoever has the older one needs to update."},
    [REFUSAL_PASSWORD] = {"password", "The password is missing or wrong. Ask the host for it."},
    [REFUSAL_FULL] = {"full", "The server is full. Try again in a while."},
    [REFUSAL_BANNED] = {"banned", "You are banned from this server. Only its staff can lift that."},
    [REFUSAL_NOT_ALLOWED] = {"not_allowed", "You are not on this server's allow-list. "
                                            "Ask its staff to allow you, and then try again."},
    [REFUSAL_BAD_NAME] = {"bad_name", "That name cannot be used. "
                                      "Choose one of 1 to 16 visible characters."},
    [REFUSAL_NAME_TAKEN] = {"name_taken", "Another commander here has that name. "
                                          "Choose a different one."},
    [REFUSAL_NO_SPECTATORS] = {"no_spectators", "The server has no room for spectators. "
                                                "Join as a pilot, or try again later."},
    [REFUSAL_REPLACED] = {"replaced", "Your commander logged in from somewhere else. "
                                      "To play twice at once, use two profiles."},
    [REFUSAL_KICKED] = {"kicked", "You were removed from the server. You may join again."},
    [REFUSAL_IDLE] = {"idle", "You were idle for too long. Join again when you are ready."},
    [REFUSAL_SHUTDOWN] = {"shutdown", "The server is shutting down. Try again in a while."},
    [REFUSAL_CANNOT_SAVE] = {"cannot_save", "The server cannot save commanders just now. "
                                            "Tell its host, whose disk may be full."},
    [REFUSAL_BAD_MESSAGE] = {"bad_message", "The game and the server did not understand each "
                                            "other. Check that both are up to date."},
    [REFUSAL_TOO_MANY_ATTEMPTS] = {"too_many_attempts",
                                   "There have been too many attempts or connections from your "
                                   "address. Wait a minute and try again."},
    [REFUSAL_FLOOD] = {"flood", "Your game sent requests faster than the server allows."},
    [REFUSAL_TOO_SLOW] = {"too_slow", "Your connection could not keep up with the server. "
                                      "Stop any large downloads and join again."},
    [REFUSAL_QUIT] = {"quit", "The link was closed."},
    [REFUSAL_COMMANDER_EDITED] = {"commander_edited",
                                  "The host has made a change to your commander. "
                                  "You may join again."},
    [REFUSAL_BAD_CODE] = {"bad_code",
                          "That code is wrong, used or too old. Check it, or ask for another."},
    [REFUSAL_TOO_MANY_COMMANDERS] = {"too_many_commanders",
                                     "Too many new commanders have come from your address. "
                                     "Try later, or ask the host to raise universe.new_per_hour."},
    [REFUSAL_HANDED_OVER] = {"handed_over", "None of this universe's servers can take you just "
                                            "now. Try again in a while."},
    [REFUSAL_LINK_LOST] = {"link_lost", "The link to the server was lost. "
                                        "Check your connection and join again."},
    [REFUSAL_NO_ANSWER] =
        {"no_answer", "Check the address, and that the server is running. If it is behind a "
                      "router, its host must forward that UDP port to it, or set network.upnp."},
    [REFUSAL_SERVER_KEY_CHANGED] = {"server_key_changed",
                                    "The server's key has changed since you last joined. It was "
                                    "reinstalled, or somebody is posing as it. Ask the host before "
                                    "you accept the new key."},
    [REFUSAL_BAD_ADDRESS] = {"bad_address", "An address is a host name or an IP address, with or "
                                            "without a port, such as example.org:19840."},
    [REFUSAL_WRONG_KEY] =
        {"wrong_key",
         "The server that answered does not have the invitation's key, so "
         "it was told neither your name nor the password. Ask the host for a new invitation."},
};

const char *refusal_name(Refusal refusal)
{
    return REFUSALS[refusal].name;
}

const char *refusal_message(Refusal refusal)
{
    return REFUSALS[refusal].words;
}

Refusal refusal_from_wire(uint32_t number)
{
    return number > REFUSAL_NONE && number < REFUSAL_LINK_LOST ? (Refusal)number
                                                               : REFUSAL_LINK_LOST;
}
