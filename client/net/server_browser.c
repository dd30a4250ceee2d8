#include "client/net/server_browser.h"

#include <math.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "common/platform/interfaces.h"

enum {
    PAGES_AT_ONCE = 16,
    LAN_GAMES_MAX = 256,
    QUERIES_UNTIL_SILENT = 2,
    FETCHES_UNTIL_SILENT = 6
};

static const double ASK_AGAIN_S = 3, FETCH_AGAIN_S = 0.5, LAN_SILENCE_S = 10;

static FoundGame *add_game(GameList *list)
{
    list->games = array_reserve(list->games, list->count, &list->capacity, sizeof(FoundGame));
    FoundGame *game = &list->games[list->count++];
    *game = (FoundGame){.ping_ms = -1, .asked_s = -INFINITY};
    return game;
}

static void clear_list(GameList *list)
{
    for (int i = 0; i < list->count; i++)
        lookup_end(list->games[i].lookup);
    free(list->games);
    *list = (GameList){0};
}

static void fill_saved(GameList *list, const char *addresses)
{
    for (ServerAddress name; server_address_next(&name, &addresses, DEFAULT_PORT);) {
        FoundGame *game = add_game(list);
        server_address_to_text(&name, game->address);
        game->lookup = lookup_start(name.host);
    }
}

void server_browser_set_favourites(ServerBrowser *browser, const char *favourites)
{
    clear_list(&browser->lists[SOURCE_FAVOURITE]);
    fill_saved(&browser->lists[SOURCE_FAVOURITE], favourites);
}

static void start_fetching(ServerBrowser *browser)
{
    for (int i = 0; i < DIRECTORIES_MAX; i++)
        browser->fetches[i] = (PageFetch){.page_count = 1};
    browser->listing_count = 0;
    browser->refreshed_s = browser->now_s;
    browser->fetched_s = -INFINITY;
}

void server_browser_refresh(ServerBrowser *browser, const char *directories)
{
    directories_close(&browser->directories);
    directories_open(&browser->directories, directories);
    clear_list(&browser->lists[SOURCE_DIRECTORY]);
    start_fetching(browser);
}

void server_browser_open(ServerBrowser *browser, const char *directories, const char *favourites,
                         const char *recent)
{
    *browser = (ServerBrowser){.socket = udp_socket_open((Address){.port = 0}, UDP_PORT_EXCLUSIVE),
                               .token = randombytes_random(),
                               .broadcast_s = -INFINITY};
    server_browser_refresh(browser, directories);
    server_browser_set_favourites(browser, favourites);
    fill_saved(&browser->lists[SOURCE_RECENT], recent);
}

void server_browser_close(ServerBrowser *browser)
{
    for (GameSource source = 0; source < SOURCE_COUNT; source++)
        clear_list(&browser->lists[source]);
    directories_close(&browser->directories);
    free(browser->listings);
    udp_socket_close(browser->socket);
}

/* The token tells a broadcast's answers from those to a query for one server. */
static void send_query(const ServerBrowser *browser, Address to, bool broadcast)
{
    discovery_socket_send(
        browser->socket, to,
        &(DiscoveryPacket){.kind = DISCOVERY_QUERY, .token = browser->token + broadcast});
}

void server_browser_query(ServerBrowser *browser, FoundGame *game)
{
    ServerAddress name;
    /* A game that has only IPv6 cannot be queried, though it can be joined. */
    if (game->lookup && server_address_parse(&name, game->address) &&
        resolve_poll(game->lookup, name.port, &game->found) == LOOKUP_FAILED)
        game->unanswered = QUERIES_UNTIL_SILENT;
    if (game->found.port != 0 && browser->now_s - game->asked_s >= ASK_AGAIN_S) {
        game->asked_s = browser->now_s;
        game->unanswered++;
        send_query(browser, game->found, false);
    }
}

static QueryStatus query_status(Lookup *lookup, bool silent, bool answered)
{
    LookupState state = lookup ? lookup_state(lookup) : LOOKUP_FOUND;
    if (state != LOOKUP_FOUND)
        return state == LOOKUP_WAITING ? QUERY_LOOKING_UP : QUERY_NO_SUCH_HOST;
    return silent ? QUERY_SILENT : answered ? QUERY_ANSWERED : QUERY_ASKING;
}

QueryStatus server_browser_game_status(const FoundGame *game)
{
    return query_status(game->lookup, game->unanswered >= QUERIES_UNTIL_SILENT, game->ping_ms >= 0);
}

QueryStatus server_browser_directory_status(const ServerBrowser *browser, int directory)
{
    const PageFetch *fetch = &browser->fetches[directory];
    bool whole = !memchr(fetch->have, false, (size_t)fetch->page_count);
    return query_status(browser->directories.entries[directory].lookup,
                        !whole && fetch->unanswered >= FETCHES_UNTIL_SILENT, whole);
}

static void broadcast(ServerBrowser *browser)
{
    browser->broadcast_s = browser->now_s;

    Interface *interfaces;
    int count = interfaces_list(&interfaces);
    for (int i = 0; i < count; i++)
        send_query(browser, (Address){ip_from_v4(interfaces[i].broadcast), LAN_PORT}, true);
    free(interfaces);
}

static void note_answer(const ServerBrowser *browser, FoundGame *game, const ServerInfo *info)
{
    game->known = true;
    game->unanswered = 0;
    game->info = *info;
    game->ping_ms = (int)clamp(1000 * (browser->now_s - game->asked_s), 0, 1000 * ASK_AGAIN_S);
}

static void receive_lan_status(ServerBrowser *browser, Address from, const ServerInfo *info)
{
    GameList *list = &browser->lists[SOURCE_LAN];
    int at = 0;
    while (at < list->count && list->games[at].info.id != info->id &&
           !address_equal(list->games[at].found, from))
        at++;
    if (at == LAN_GAMES_MAX)
        return;
    FoundGame *game = at < list->count ? &list->games[at] : add_game(list);
    if (game->found.port == 0) {
        game->found = from;
        address_with_port(from, game->address);
    }
    game->asked_s = browser->broadcast_s;
    note_answer(browser, game, info);
}

static void receive_status(ServerBrowser *browser, Address from, const ServerInfo *info)
{
    for (GameSource source = SOURCE_DIRECTORY; source < SOURCE_COUNT; source++) {
        GameList *list = &browser->lists[source];
        for (int i = 0; i < list->count; i++)
            if (address_equal(list->games[i].found, from))
                note_answer(browser, &list->games[i], info);
    }
}

static void add_listing(ServerBrowser *browser, const Listing *listing)
{
    browser->listings = array_reserve(browser->listings, browser->listing_count,
                                      &browser->listing_capacity, sizeof(Listing));
    browser->listings[browser->listing_count++] = *listing;
}

static int by_address(const void *a, const void *b)
{
    return address_compare(((const Listing *)a)->address, ((const Listing *)b)->address);
}

/* Busier games come first, but a full game comes last. */
static int sort_score(const ServerInfo *info)
{
    return info->pilots < info->max_pilots ? info->pilots : -1;
}

static int busiest_first(const void *a, const void *b)
{
    const FoundGame *one = a, *other = b;
    int busier = sort_score(&other->info) - sort_score(&one->info);
    return busier != 0 ? busier : address_compare(one->found, other->found);
}

static bool is_wanted(const ServerBrowser *browser, const ServerInfo *info)
{
    char folded[FOLDED_NAME_SIZE];
    if (strstr(info->mode, browser->wanted))
        return true;
    name_fold(info->name, folded);
    return strstr(folded, browser->wanted);
}

/* Lists each server once, however many directories have it. The order is set only here, so that
 * rows do not move as pilots come and go. */
static void make_list(ServerBrowser *browser)
{
    GameList *list = &browser->lists[SOURCE_DIRECTORY];
    list->count = 0;
    browser->list_outdated = false;
    if (browser->listing_count > 0)
        qsort(browser->listings, (size_t)browser->listing_count, sizeof(Listing), by_address);
    for (int i = 0; i < browser->listing_count && list->count < LISTINGS_MAX; i++) {
        const Listing *listing = &browser->listings[i];
        if ((i > 0 && address_equal(listing->address, listing[-1].address)) ||
            !is_wanted(browser, &listing->info))
            continue;
        FoundGame *game = add_game(list);
        game->found = listing->address;
        game->known = true;
        game->info = listing->info;
        address_with_port(listing->address, game->address);
    }
    if (list->count > 0)
        qsort(list->games, (size_t)list->count, sizeof(FoundGame), busiest_first);
}

void server_browser_filter(ServerBrowser *browser, const char *text)
{
    char clean[NAME_SIZE], wanted[FOLDED_NAME_SIZE] = "";
    if (name_clean(text, clean))
        name_fold(clean, wanted);
    if (strcmp(wanted, browser->wanted) == 0)
        return;
    memcpy(browser->wanted, wanted, sizeof wanted);
    make_list(browser);
}

/* Asks for the next page that is missing, and may start again for any that were lost. */
static void fetch_page(ServerBrowser *browser, int directory, bool may_wrap)
{
    PageFetch *fetch = &browser->fetches[directory];
    if (may_wrap && fetch->next >= fetch->page_count)
        fetch->next = 0;
    while (fetch->next < fetch->page_count && fetch->have[fetch->next])
        fetch->next++;
    if (fetch->next < fetch->page_count)
        directories_send(
            &browser->directories, directory, browser->socket,
            (DiscoveryPacket){.kind = DISCOVERY_ASK_PAGE, .page = (uint16_t)fetch->next++});
}

static void receive_page(ServerBrowser *browser, int directory, const DiscoveryPacket *packet)
{
    PageFetch *fetch = &browser->fetches[directory];
    if (fetch->have[packet->page])
        return;
    fetch->have[packet->page] = true;
    fetch->unanswered = 0;
    browser->list_outdated = true;
    fetch->page_count = max_int((packet->total + LISTINGS_PER_PAGE - 1) / LISTINGS_PER_PAGE, 1);
    for (int i = 0; i < packet->listing_count; i++)
        add_listing(browser, &packet->listings[i]);
    for (int i = packet->page == 0 ? PAGES_AT_ONCE : 1; i > 0; i--)
        fetch_page(browser, directory, false);
}

void server_browser_receive(void *context, Address from, const DiscoveryPacket *packet)
{
    ServerBrowser *browser = context;
    int directory = directories_receive(&browser->directories, from, packet);
    if (packet->kind == DISCOVERY_STATUS && packet->token == browser->token + 1)
        receive_lan_status(browser, from, &packet->info);
    else if (packet->kind == DISCOVERY_STATUS && packet->token == browser->token)
        receive_status(browser, from, &packet->info);
    else if (directory >= 0 && packet->kind == DISCOVERY_PAGE)
        receive_page(browser, directory, packet);
}

static void drop_silent_lan_games(ServerBrowser *browser)
{
    GameList *list = &browser->lists[SOURCE_LAN];
    int kept = 0;
    for (int i = 0; i < list->count; i++)
        if (browser->now_s - list->games[i].asked_s < LAN_SILENCE_S)
            list->games[kept++] = list->games[i];
    list->count = kept;
}

static bool all_fetched(const ServerBrowser *browser)
{
    for (int i = 0; i < browser->directories.count; i++)
        if (server_browser_directory_status(browser, i) != QUERY_ANSWERED)
            return false;
    return true;
}

static void keep_fetching(ServerBrowser *browser)
{
    /* A directory that has just restarted is empty until its servers next announce themselves. */
    bool whole = all_fetched(browser);
    if (whole && browser->listing_count == 0 &&
        browser->now_s - browser->refreshed_s >= ASK_AGAIN_S)
        start_fetching(browser);
    bool due = browser->now_s - browser->fetched_s >= FETCH_AGAIN_S;
    if (browser->list_outdated && (due || whole))
        make_list(browser);
    if (!due)
        return;
    browser->fetched_s = browser->now_s;
    for (int i = 0; i < browser->directories.count; i++) {
        browser->fetches[i].unanswered +=
            server_browser_directory_status(browser, i) == QUERY_ASKING;
        fetch_page(browser, i, true);
    }
}

void server_browser_update(ServerBrowser *browser, double now_s)
{
    browser->now_s = now_s;
    discovery_socket_drain(browser->socket, server_browser_receive, browser);
    if (now_s - browser->broadcast_s >= ASK_AGAIN_S) {
        drop_silent_lan_games(browser);
        broadcast(browser);
    }
    keep_fetching(browser);
}
