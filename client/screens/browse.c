#include <string.h>

#include "client/net/browser.h"
#include "client/screens/screens.h"
#include "client/ui/table.h"
#include "client/ui/widgets.h"
#include "common/util.h"

static const char *const TABS[SOURCE_COUNT] = {"This network", "Internet", "Favourites", "Recent"};
static const char *const NOTHING_HERE[SOURCE_COUNT] = {
    [SOURCE_LAN] =
        "Looking for games on this network. One appears here as soon as somebody hosts it.",
    [SOURCE_DIRECTORY] = "No games are listed.",
    [SOURCE_FAVOURITE] = "Mark a game in any other list as a favourite, and it is kept here.",
    [SOURCE_RECENT] = "The games that you join are kept here.",
};

static const UiColumn COLUMNS[] = {
    {"Name", 0, ALIGN_LEFT},  {"Mode", 11, ALIGN_LEFT}, {"Pilots", 9, ALIGN_RIGHT},
    {"Ping", 7, ALIGN_RIGHT}, {"", 4, ALIGN_CENTRE},
};

typedef struct {
    Browser browser;
    GameSource source;
    char directories[ADDRESS_LIST_SIZE]; /* as typed */
} Browse;

void browse_note_joined(App *app)
{
    const int recent_max = 12;
    const Connection *connection = &app->connection;
    if (connection->state != CONNECTION_JOINED || connection->local)
        return;
    char *recent = app->profile.preferences.recent, before[ADDRESS_LIST_SIZE];
    memcpy(before, recent, sizeof before);
    address_list_promote(recent, connection->destination.address, recent_max);
    if (strcmp(before, recent) != 0)
        app_save_preferences(app);
}

static void search(App *app, Browse *browse)
{
    const Preferences *preferences = &app->profile.preferences;
    browser_open(&browse->browser, preferences->directories, preferences->favourites,
                 preferences->recent);
}

static void open_browse(App *app, void *state)
{
    Browse *browse = state;
    memcpy(browse->directories, app->profile.preferences.directories, sizeof browse->directories);
    search(app, browse);
}

static void close_browse(App *app UNUSED, void *state)
{
    browser_close(&((Browse *)state)->browser);
}

static void draw_tabs(Ui *ui, Browse *browse)
{
    int step = ui_pressed(ui, ACTION_NEXT_TAB) - ui_pressed(ui, ACTION_PREVIOUS_TAB);
    if (!ui->memory->typing)
        step += ui_pressed(ui, ACTION_RIGHT) - ui_pressed(ui, ACTION_LEFT);
    GameSource shown = browse->source;
    browse->source = (GameSource)((browse->source + SOURCE_COUNT + step) % SOURCE_COUNT);
    Rect strip = ui_cut_top(ui, 1);
    for (GameSource source = 0; source < SOURCE_COUNT; source++) {
        Rect tab = {strip.x + (int)source * strip.width / SOURCE_COUNT, strip.y,
                    strip.width / SOURCE_COUNT, strip.height};
        if (ui_clicked(ui, tab))
            browse->source = source;
        Colour colour = ui_ink(ui, source == browse->source ? INK_ACCENT : INK_DIM);
        ui_print(ui, tab, colour, ALIGN_CENTRE, TABS[source]);
        ui_rule(ui, tab.x, tab.y + tab.height, tab.width,
                colour_fade(colour, source == browse->source ? 1 : 0.3));
    }
    ui_cut_top(ui, 1);
    if (browse->source != shown)
        ui->memory->focus = 0;
}

static void draw_padlock(const Ui *ui, Rect cell)
{
    int side = cell.height / 2;
    Point shackle = {cell.x + cell.width / 2.0, cell.y + 0.42 * cell.height};
    canvas_circle(&ui->canvas, shackle, 0.33 * side, ui_ink(ui, INK_CAUTION));
    canvas_fill(&ui->canvas, (Rect){(int)shackle.x - side / 2, (int)shackle.y, side, side * 3 / 4},
                ui_ink(ui, INK_CAUTION));
}

static void draw_game(Ui *ui, UiTable *table, const FoundGame *game, bool favourite)
{
    const Advert *advert = &game->advert;
    const char *star = favourite ? "★ " : "";
    if (!game->known) {
        ui_cell(ui, table, INK_DIM, "%s%s", star, game->address);
        ui_cell(ui, table, INK_DIM, "no answer");
        return;
    }
    bool playable = advert->version == PROTOCOL_VERSION;
    Ink ink = playable ? INK_TEXT : INK_DIM;
    ui_cell(ui, table, ink, "%s%s", star, advert->name);
    ui_cell(ui, table, ink, "%s",
            playable                             ? advert->mode
            : advert->version > PROTOCOL_VERSION ? "newer"
                                                 : "older");
    ui_cell(ui, table, advert->pilots < advert->max_pilots ? ink : INK_CAUTION, "%u/%u",
            advert->pilots, advert->max_pilots);
    if (game->ping_ms >= 0)
        ui_cell(ui, table, ink, "%d ms", game->ping_ms);
    else
        ui_cell(ui, table, INK_DIM, "-");
    Rect last = ui_cell(ui, table, ink, " ");
    if (advert->locked)
        draw_padlock(ui, last);
}

static void go(App *app, const FoundGame *game, bool spectate)
{
    Destination to = {.spectate = spectate};
    SDL_strlcpy(to.address, game->address, sizeof to.address);
    SDL_strlcpy(to.name, app->name, sizeof to.name);
    if (game->advert.locked)
        join_open_with(app, to, "This game is locked. Type its password, if it has one.");
    else
        connection_join(&app->connection, to);
}

static void toggle_favourite(App *app, Browse *browse, const FoundGame *game)
{
    char *favourites = app->profile.preferences.favourites;
    if (!address_list_remove(favourites, game->address) &&
        !address_list_add(favourites, game->address))
        app_toast(app, "There is no room for more favourites.");
    app_save_preferences(app);
    browser_set_favourites(&browse->browser, favourites);
}

static void list_games(App *app, Ui *ui, Browse *browse, GameList *list)
{
    Rect below = ui_cut_bottom(ui, 1);
    const char *favourites = app->profile.preferences.favourites;
    UiTable table = ui_table(ui, COLUMNS, COUNT_OF(COLUMNS), list->count);
    while (ui_table_row(ui, &table)) {
        FoundGame *game = &list->games[table.list.row];
        if (browse->source != SOURCE_LAN)
            browser_look_at(&browse->browser, game);
        draw_game(ui, &table, game, address_list_has(favourites, game->address));
    }
    if (table.list.selected < 0)
        return;
    const FoundGame *game = &list->games[table.list.selected];
    ui_print(ui, below, ui_ink(ui, INK_DIM), ALIGN_CENTRE, game->address);
    if (ui_hint(ui, ACTION_ACCEPT, "Join") || table.chosen)
        go(app, game, false);
    if (ui_hint(ui, ACTION_ALTERNATE, "Watch"))
        go(app, game, true);
    if (ui_hint(ui, ACTION_ERASE,
                address_list_has(favourites, game->address) ? "Forget" : "Favourite"))
        toggle_favourite(app, browse, game);
}

static void ask_for_directories(App *app, Ui *ui, Browse *browse)
{
    if (ui_field(ui, "Directories", browse->directories, sizeof browse->directories)) {
        Problem problem;
        char *kept = app->profile.preferences.directories;
        if (address_list_check(browse->directories, &problem)) {
            memcpy(kept, browse->directories, sizeof browse->directories);
            app_save_preferences(app);
            browser_close(&browse->browser);
            search(app, browse);
        } else {
            app_toast(app, "%s", problem.text);
        }
    }
    ui_cut_top(ui, 1);
}

static const char *why_empty(const Browse *browse)
{
    const Directories *directories = &browse->browser.directories;
    if (browse->source != SOURCE_DIRECTORY)
        return NOTHING_HERE[browse->source];
    for (int i = 0; i < directories->count; i++)
        if (directories->lines[i].answered)
            return NOTHING_HERE[SOURCE_DIRECTORY];
    return directories->count > 0
               ? "No directory has answered yet. Check its address, and your connection."
               : "A directory is a list of games that anybody can run. Type the address of the one "
                 "that your friends use.";
}

static void frame(App *app, Ui *ui, void *state)
{
    Browse *browse = state;
    browser_update(&browse->browser, app->now_s);
    ui_page(ui, "Find a game");
    draw_tabs(ui, browse);
    if (browse->source == SOURCE_DIRECTORY)
        ask_for_directories(app, ui, browse);
    GameList *list = &browse->browser.lists[browse->source];
    if (list->count > 0)
        list_games(app, ui, browse, list);
    else
        ui_text(ui, INK_DIM, ALIGN_CENTRE, "\n%s", why_empty(browse));
    if (ui_hint(ui, ACTION_BACK, "Back"))
        app_pop(app);
}

static void describe(const App *app UNUSED, const void *state, cJSON *json)
{
    const Browse *browse = state;
    const GameList *list = &browse->browser.lists[browse->source];
    cJSON_AddStringToObject(json, "list", TABS[browse->source]);
    cJSON_AddNumberToObject(json, "game_count", list->count);
    cJSON *games = cJSON_AddArrayToObject(json, "games");
    for (int i = 0; i < list->count; i++) {
        const FoundGame *game = &list->games[i];
        cJSON *item = cJSON_CreateObject();
        cJSON_AddItemToArray(games, item);
        cJSON_AddStringToObject(item, "address", game->address);
        cJSON_AddStringToObject(item, "name", game->advert.name);
        cJSON_AddStringToObject(item, "mode", game->advert.mode);
        cJSON_AddNumberToObject(item, "pilots", game->advert.pilots);
        cJSON_AddNumberToObject(item, "ping_ms", game->ping_ms);
        cJSON_AddBoolToObject(item, "locked", game->advert.locked);
    }
}

const Screen SCREEN_BROWSE = {.name = "browse",
                              .when = WHEN_MENU,
                              .state_size = sizeof(Browse),
                              .frame = frame,
                              .open = open_browse,
                              .close = close_browse,
                              .describe = describe};
