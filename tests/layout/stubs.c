/* Stands in for the parts of the client that would open a socket or start a server. */
#include "client/connection/connection.h"
#include "client/net/server_browser.h"
#include "common/base/util.h"
#include "tests/layout/text_audit.h"
#include "tests/layout/wrap.h"

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
WRAP(void, session_send, UNUSED Session *session, UNUSED const Message *message)
{
}

/* The link is poor, so that its badge shows. */
WRAP(SessionStats, session_stats, UNUSED const Session *session)
{
    return (SessionStats){.ping_ms = 1999, .loss_percent = 99, .down_bytes_per_s = 99999};
}

WRAP(const ServerStatus *, local_server_status, UNUSED const LocalServer *server)
{
    static const ServerStatus STATUS = {
        .advice = {
            "http://203.255.255.255:65535/play#key=" TYPED_MARK
            "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abc,"
            "at=192.168.255.255:65535,at=[2001:db8:ffff:ffff::ffff]:65535",
            {"friends on your network can join at 192.168.255.255:65535",
             "friends on the internet need UDP and TCP port 65535 forwarded by hand, on the "
             "router's own page: no router that is on the internet answered to UPnP",
             "friends who use the directory directory.example.org can join at "
             "203.255.255.255:65535",
             "friends who cannot reach this machine cannot be relayed by directory.example.org: "
             "its owner has not turned relaying on; still trying",
             "a check from outside could not reach 203.255.255.255:65535. An introduction gets "
             "most friends in. For the rest, forward UDP and TCP port 65535, or use a relay"}}};
    return &STATUS;
}

WRAP(void, server_browser_open, ServerBrowser *browser, UNUSED const char *directories,
     UNUSED const char *favourites, UNUSED const char *recent)
{
    enum { GAMES = 40 };
    *browser = (ServerBrowser){0};
    for (GameList *list = browser->lists; list < browser->lists + SOURCE_COUNT; list++) {
        *list = (GameList){allocate(GAMES, sizeof(FoundGame)), GAMES, GAMES};
        for (FoundGame *game = list->games; game < list->games + GAMES; game++) {
            *game = (FoundGame){.address = TYPED_MARK ".example.org:65535",
                                .known = true,
                                .ping_ms = 999,
                                .info = {.pilots = 999}};
            SDL_memset(game->info.name, 'W', sizeof game->info.name - 1);
        }
    }
}

WRAP(void, server_browser_update, UNUSED ServerBrowser *browser, UNUSED double now_s)
{
}

WRAP(void, server_browser_query, UNUSED ServerBrowser *browser, UNUSED FoundGame *game)
{
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
