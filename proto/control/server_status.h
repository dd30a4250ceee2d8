/* What a server and the client that started it agree on, about letting friends in.
 *
 * The log has a sentence on how each kind of friend can join, which starts with what they are
 * called. A later one takes the place of an earlier. The client shows them to the host. */
#pragma once

/* A password is passed in the environment, since every user of a machine can read a command line.
 */
#define PASSWORD_VARIABLE "WITCHSPACE_PASSWORD"

typedef enum { INVITE_LAN, INVITE_INTERNET, INVITE_DIRECTORY, FRIENDS_KINDS } Friends;

static inline const char *friends_called(Friends friends)
{
    static const char *const NAMES[FRIENDS_KINDS] = {
        "friends on this network", "friends on the internet", "friends who use the directory"};
    return NAMES[friends];
}
