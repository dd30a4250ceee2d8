#include "client/net/browser.h"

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

void browser_set_favourites(Browser *browser, const char *favourites)
{
    clear_list(&browser->lists[SOURCE_FAVOURITE]);
    fill_saved(&browser->lists[SOURCE_FAVOURITE], favourites);
}

static void start_fetching(Browser *browser)
{
    for (int i = 0; i < DIRECTORIES_MAX; i++)
        browser->fetches[i] = (PageFetch){.page_count = 1};
    browser->listing_count = 0;
    browser->refreshed_s = browser->now_s;
    browser->fetched_s = -INFINITY;
}

void browser_refresh(Browser *browser, const char *directories)
{
    directories_close(&browser->directories);
    directories_open(&browser->directories, directories);
    clear_list(&browser->lists[SOURCE_DIRECTORY]);
    start_fetching(browser);
}

void browser_open(Browser *browser, const char *directories, const char *favourites,
                  const char *recent)
{
    *browser = (Browser){.socket = udp_socket_open((Address){.port = 0}, UDP_PORT_EXCLUSIVE),
                         .token = randombytes_random(),
                         .broadcast_s = -INFINITY};
    browser_refresh(browser, directories);
    browser_set_favourites(browser, favourites);
    fill_saved(&browser->lists[SOURCE_RECENT], recent);
}

void browser_close(Browser *browser)
{
    for (GameSource source = 0; source < SOURCE_COUNT; source++)
        clear_list(&browser->lists[source]);
    directories_close(&browser->directories);
    free(browser->listings);
    udp_socket_close(browser->socket);
}

/* The token tells a broadcast's answers from those to a query for one server. */
static void send_query(const Browser *browser, Address to, bool broadcast)
{
    discovery_socket_send(
        browser->socket, to,
        &(DiscoveryPacket){.kind = DISCOVERY_QUERY, .token = browser->token + broadcast});
}

void browser_look_at(Browser *browser, FoundGame *game)
{
    ServerAddress name;
    if (game->lookup && server_address_parse(&name, game->address))
        resolve_poll(game->lookup, name.port, &game->found);
    if (game->found.port != 0 && browser->now_s - game->asked_s >= ASK_AGAIN_S) {
        game->asked_s = browser->now_s;
        game->unanswered++;
        send_query(browser, game->found, false);
    }
}

static Reach reach_of(Lookup *lookup, bool silent, bool answered)
{
    LookupState state = lookup ? lookup_poll(lookup, &(uint32_t){0}) : LOOKUP_FOUND;
    if (state != LOOKUP_FOUND)
        return state == LOOKUP_WAITING ? REACH_LOOKING_UP : REACH_NO_SUCH_HOST;
    return silent ? REACH_SILENT : answered ? REACH_ANSWERED : REACH_ASKING;
}

Reach browser_game_reach(const FoundGame *game)
{
    return reach_of(game->lookup, game->unanswered >= QUERIES_UNTIL_SILENT, game->ping_ms >= 0);
}

Reach browser_directory_reach(const Browser *browser, int directory)
{
    const PageFetch *fetch = &browser->fetches[directory];
    bool whole = !memchr(fetch->have, false, (size_t)fetch->page_count);
    return reach_of(browser->directories.lines[directory].lookup,
                    !whole && fetch->unanswered >= FETCHES_UNTIL_SILENT, whole);
}

static void broadcast(Browser *browser)
{
    browser->broadcast_s = browser->now_s;

    Interface *interfaces;
    int count = interfaces_list(&interfaces);
    for (int i = 0; i < count; i++)
        send_query(browser, (Address){ip_from_v4(interfaces[i].broadcast), LAN_PORT}, true);
    free(interfaces);
}

static void note_answer(const Browser *browser, FoundGame *game, const Advert *advert)
{
    game->known = true;
    game->unanswered = 0;
    game->advert = *advert;
    game->ping_ms = (int)clamp(1000 * (browser->now_s - game->asked_s), 0, 1000 * ASK_AGAIN_S);
}

static void hear_lan_game(Browser *browser, Address from, const Advert *advert)
{
    GameList *list = &browser->lists[SOURCE_LAN];
    int at = 0;
    while (at < list->count && list->games[at].advert.id != advert->id &&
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
    note_answer(browser, game, advert);
}

static void hear_status(Browser *browser, Address from, const Advert *advert)
{
    for (GameSource source = SOURCE_DIRECTORY; source < SOURCE_COUNT; source++) {
        GameList *list = &browser->lists[source];
        for (int i = 0; i < list->count; i++)
            if (address_equal(list->games[i].found, from))
                note_answer(browser, &list->games[i], advert);
    }
}

static void hear_listing(Browser *browser, const Listing *listing)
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
static int sort_score(const Advert *advert)
{
    return advert->pilots < advert->max_pilots ? advert->pilots : -1;
}

static int busiest_first(const void *a, const void *b)
{
    const FoundGame *one = a, *other = b;
    int busier = sort_score(&other->advert) - sort_score(&one->advert);
    return busier != 0 ? busier : address_compare(one->found, other->found);
}

static bool is_wanted(const Browser *browser, const Advert *advert)
{
    char folded[FOLDED_NAME_SIZE];
    if (strstr(advert->mode, browser->wanted))
        return true;
    name_fold(advert->name, folded);
    return strstr(folded, browser->wanted);
}

/* Lists each server once, however many directories have it. The order is set only here, so that
 * rows do not move as pilots come and go. */
static void make_list(Browser *browser)
{
    GameList *list = &browser->lists[SOURCE_DIRECTORY];
    list->count = 0;
    browser->list_outdated = false;
    if (browser->listing_count > 0)
        qsort(browser->listings, (size_t)browser->listing_count, sizeof(Listing), by_address);
    for (int i = 0; i < browser->listing_count && list->count < LISTINGS_MAX; i++) {
        const Listing *listing = &browser->listings[i];
        if ((i > 0 && address_equal(listing->address, listing[-1].address)) ||
            !is_wanted(browser, &listing->advert))
            continue;
        FoundGame *game = add_game(list);
        game->found = listing->address;
        game->known = true;
        game->advert = listing->advert;
        address_with_port(listing->address, game->address);
    }
    if (list->count > 0)
        qsort(list->games, (size_t)list->count, sizeof(FoundGame), busiest_first);
}

void browser_filter(Browser *browser, const char *text)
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
static void fetch_page(Browser *browser, int directory, bool may_wrap)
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

static void hear_page(Browser *browser, int directory, const DiscoveryPacket *packet)
{
    PageFetch *fetch = &browser->fetches[directory];
    if (fetch->have[packet->page])
        return;
    fetch->have[packet->page] = true;
    fetch->unanswered = 0;
    browser->list_outdated = true;
    fetch->page_count = max_int((packet->total + LISTINGS_PER_PAGE - 1) / LISTINGS_PER_PAGE, 1);
    for (int i = 0; i < packet->listing_count; i++)
        hear_listing(browser, &packet->listings[i]);
    for (int i = packet->page == 0 ? PAGES_AT_ONCE : 1; i > 0; i--)
        fetch_page(browser, directory, false);
}

void browser_hear(void *context, Address from, const DiscoveryPacket *packet)
{
    Browser *browser = context;
    int directory = directories_hear(&browser->directories, from, packet);
    if (packet->kind == DISCOVERY_STATUS && packet->token == browser->token + 1)
        hear_lan_game(browser, from, &packet->advert);
    else if (packet->kind == DISCOVERY_STATUS && packet->token == browser->token)
        hear_status(browser, from, &packet->advert);
    else if (directory >= 0 && packet->kind == DISCOVERY_PAGE)
        hear_page(browser, directory, packet);
}

static void drop_silent_lan_games(Browser *browser)
{
    GameList *list = &browser->lists[SOURCE_LAN];
    int kept = 0;
    for (int i = 0; i < list->count; i++)
        if (browser->now_s - list->games[i].asked_s < LAN_SILENCE_S)
            list->games[kept++] = list->games[i];
    list->count = kept;
}

static bool all_fetched(const Browser *browser)
{
    for (int i = 0; i < browser->directories.count; i++)
        if (browser_directory_reach(browser, i) != REACH_ANSWERED)
            return false;
    return true;
}

static void keep_fetching(Browser *browser)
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
        browser->fetches[i].unanswered += browser_directory_reach(browser, i) == REACH_ASKING;
        fetch_page(browser, i, true);
    }
}

void browser_update(Browser *browser, double now_s)
{
    browser->now_s = now_s;
    discovery_socket_drain(browser->socket, browser_hear, browser);
    if (now_s - browser->broadcast_s >= ASK_AGAIN_S) {
        drop_silent_lan_games(browser);
        broadcast(browser);
    }
    keep_fetching(browser);
}
