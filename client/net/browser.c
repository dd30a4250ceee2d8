#include "client/net/browser.h"

#include <math.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "common/util.h"

enum { PAGES_AT_ONCE = 16, LAN_GAMES_MAX = 256 };

static const double ask_again_s = 3, fetch_again_s = 0.5, lan_silence_s = 10;

static FoundGame *insert_game(GameList *list, int at)
{
    if (list->count == list->capacity) {
        list->capacity = 2 * list->count + 8;
        list->games = allocate_more(list->games, list->count, list->capacity, sizeof(FoundGame));
    }
    FoundGame *game = &list->games[at];
    memmove(game + 1, game, (size_t)(list->count++ - at) * sizeof *game);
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

static void fill_kept(GameList *list, const char *addresses)
{
    for (ServerAddress name; server_address_next(&name, &addresses, DEFAULT_PORT);) {
        FoundGame *game = insert_game(list, list->count);
        server_address_to_text(&name, game->address);
        game->lookup = lookup_start(name.host);
    }
}

void browser_set_favourites(Browser *browser, const char *favourites)
{
    clear_list(&browser->lists[SOURCE_FAVOURITE]);
    fill_kept(&browser->lists[SOURCE_FAVOURITE], favourites);
}

void browser_open(Browser *browser, const char *directories, const char *favourites,
                  const char *recent)
{
    *browser = (Browser){.socket = postcard_open((Address){0}, false),
                         .token = randombytes_random(),
                         .broadcast_s = -INFINITY,
                         .fetched_s = -INFINITY};
    directories_open(&browser->directories, directories);
    for (int i = 0; i < DIRECTORIES_MAX; i++)
        browser->fetches[i].page_count = 1;
    browser_set_favourites(browser, favourites);
    fill_kept(&browser->lists[SOURCE_RECENT], recent);
}

void browser_close(Browser *browser)
{
    for (GameSource source = 0; source < SOURCE_COUNT; source++)
        clear_list(&browser->lists[source]);
    directories_close(&browser->directories);
    enet_socket_destroy(browser->socket);
}

/* The token tells a broadcast's answers from those to a query for one server. */
static void send_query(const Browser *browser, Address to, bool broadcast)
{
    postcard_send(browser->socket, to,
                  &(Postcard){.kind = POSTCARD_QUERY, .token = browser->token + broadcast});
}

void browser_look_at(Browser *browser, FoundGame *game)
{
    ServerAddress name;
    if (game->lookup && lookup_poll(game->lookup, &game->found.host) == LOOKUP_FOUND &&
        server_address_parse(&name, game->address))
        game->found.port = name.port;
    if (game->found.port != 0 && browser->now_s - game->asked_s >= ask_again_s) {
        game->asked_s = browser->now_s;
        send_query(browser, game->found, false);
    }
}

static void broadcast(Browser *browser)
{
    browser->broadcast_s = browser->now_s;
    uv_interface_address_t *interfaces;
    int count = 0;
    if (uv_interface_addresses(&interfaces, &count) != 0)
        return;
    for (int i = 0; i < count; i++) {
        const struct sockaddr_in *own = &interfaces[i].address.address4;
        uint32_t everybody = own->sin_addr.s_addr | ~interfaces[i].netmask.netmask4.sin_addr.s_addr;
        if (own->sin_family == AF_INET)
            send_query(browser, (Address){everybody, LAN_PORT}, true);
    }
    uv_free_interface_addresses(interfaces, count);
}

static void note_answer(const Browser *browser, FoundGame *game, const Advert *advert)
{
    game->known = true;
    game->advert = *advert;
    game->ping_ms = (int)clamp(1000 * (browser->now_s - game->asked_s), 0, 1000 * ask_again_s);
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
    FoundGame *game = at < list->count ? &list->games[at] : insert_game(list, at);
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

/* Busiest first. The order is settled as a listing arrives, so rows do not dance afterwards. */
static void hear_listing(Browser *browser, const Listing *listing)
{
    GameList *list = &browser->lists[SOURCE_DIRECTORY];
    int at = 0;
    for (int i = 0; i < list->count; i++) {
        if (address_equal(list->games[i].found, listing->address))
            return;
        if (list->games[i].advert.pilots >= listing->advert.pilots)
            at = i + 1;
    }
    if (list->count == LISTINGS_MAX)
        return;
    FoundGame *game = insert_game(list, at);
    game->found = listing->address;
    game->known = true;
    game->advert = listing->advert;
    address_with_port(listing->address, game->address);
}

/* Asks for the next page that is missing, going round again for any that were lost. */
static void fetch_page(Browser *browser, int directory, bool may_go_round)
{
    PageFetch *fetch = &browser->fetches[directory];
    if (may_go_round && fetch->next >= fetch->page_count)
        fetch->next = 0;
    while (fetch->next < fetch->page_count && fetch->have[fetch->next])
        fetch->next++;
    if (fetch->next < fetch->page_count)
        directories_send(&browser->directories, directory, browser->socket,
                         (Postcard){.kind = POSTCARD_ASK_PAGE, .page = (uint16_t)fetch->next++});
}

static void hear_page(Browser *browser, int directory, const Postcard *postcard)
{
    PageFetch *fetch = &browser->fetches[directory];
    if (fetch->have[postcard->page])
        return;
    fetch->have[postcard->page] = true;
    fetch->page_count = (postcard->total + LISTINGS_PER_PAGE - 1) / LISTINGS_PER_PAGE;
    for (int i = 0; i < postcard->listing_count; i++)
        hear_listing(browser, &postcard->listings[i]);
    for (int i = postcard->page == 0 ? PAGES_AT_ONCE : 1; i > 0; i--)
        fetch_page(browser, directory, false);
}

static void hear(void *context, Address from, const Postcard *postcard)
{
    Browser *browser = context;
    int directory = directories_hear(&browser->directories, from, postcard);
    if (postcard->kind == POSTCARD_STATUS && postcard->token == browser->token + 1)
        hear_lan_game(browser, from, &postcard->advert);
    else if (postcard->kind == POSTCARD_STATUS && postcard->token == browser->token)
        hear_status(browser, from, &postcard->advert);
    else if (directory >= 0 && postcard->kind == POSTCARD_PAGE)
        hear_page(browser, directory, postcard);
}

static void drop_silent_lan_games(Browser *browser)
{
    GameList *list = &browser->lists[SOURCE_LAN];
    int kept = 0;
    for (int i = 0; i < list->count; i++)
        if (browser->now_s - list->games[i].asked_s < lan_silence_s)
            list->games[kept++] = list->games[i];
    list->count = kept;
}

void browser_update(Browser *browser, double now_s)
{
    browser->now_s = now_s;
    if (browser->socket == ENET_SOCKET_NULL)
        return;
    postcard_drain(browser->socket, hear, browser);
    if (now_s - browser->broadcast_s >= ask_again_s) {
        drop_silent_lan_games(browser);
        broadcast(browser);
    }
    if (now_s - browser->fetched_s >= fetch_again_s) {
        browser->fetched_s = now_s;
        for (int i = 0; i < browser->directories.count; i++)
            fetch_page(browser, i, true);
    }
}
