#include <string.h>

#include "client/net/server_browser.h"
#include "client/profile/default_directory.h"
#include "client/screens/join/join.h"
#include "client/state/format.h"
#include "client/state/json.h"
#include "client/ui/dialog.h"
#include "client/ui/table.h"
#include "client/ui/widgets.h"
#include "common/base/util.h"

static const char *const TABS[SOURCE_COUNT] = {"This network", "Internet", "Favourites", "Recent"};
static const char *const EMPTY_LIST_TEXTS[SOURCE_COUNT] = {
    [SOURCE_LAN] =
        "Looking for games on this network. One appears here as soon as somebody hosts it.",
    [SOURCE_DIRECTORY] = "No games are listed just now.",
    [SOURCE_FAVOURITE] = "Mark a game in any other list as a favourite, and it is kept here.",
    [SOURCE_RECENT] = "The games that you join are kept here.",
};

static const UiColumn COLUMNS[] = {
    {"Name", 0, ALIGN_LEFT},  {"Mode", 10, ALIGN_LEFT}, {"Pilots", 7, ALIGN_RIGHT},
    {"Ping", 7, ALIGN_RIGHT}, {"", 2, ALIGN_CENTRE},
};

static const struct {
    const char *ping, *game, *directory;
} REACH_TEXTS[] = {
    [QUERY_LOOKING_UP] = {"…", "looking up the name…", "Looking up"},
    [QUERY_NO_SUCH_HOST] = {"?", "there is no such host", "Check the spelling: cannot find"},
    [QUERY_ASKING] = {"…", "", "Fetching the list from"},
    [QUERY_SILENT] = {"?", "no ping, but joining may work", "Still no answer from"},
    [QUERY_ANSWERED] = {"", "", ""},
};

enum { DESCRIBED_GAMES_MAX = 100 };

typedef struct {
    ServerBrowser browser;
    GameSource source;
    char directories[ADDRESS_LIST_SIZE], filter[NAME_CHARACTERS_MAX + 1]; /* as typed */
    bool editing;                                                         /* the directories */
    char selected[SERVER_ADDRESS_TEXT_SIZE]; /* the focus follows this game when rows move */
    int selected_row;
} Browse;

static void open_browse(ScreenContext *context, void *state)
{
    Browse *browse = state;
    const Preferences *preferences = &context->profile->preferences;
    memcpy(browse->directories, preferences->directories, sizeof browse->directories);
    server_browser_open(&browse->browser, preferences->directories, preferences->favourites,
                        preferences->recent);
}

static void close_browse(UNUSED ScreenContext *context, void *state)
{
    server_browser_close(&((Browse *)state)->browser);
}

static void draw_tabs(Ui *ui, Browse *browse)
{
    int step = ui_pressed(ui, ACTION_NEXT_TAB) - ui_pressed(ui, ACTION_PREVIOUS_TAB);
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
    if (browse->source != shown) {
        ui->memory->focus = ui->memory->scroll = 0;
        ui->events.typed[0] = browse->selected[0] = '\0';
    }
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
    const ServerInfo *info = &game->info;
    const char *star = favourite ? "★ " : "";
    QueryStatus reach = server_browser_game_status(game);
    if (!game->known) {
        ui_cell(ui, table, INK_DIM, "%s%s", star, game->address);
        ui_cell(ui, table, INK_DIM, "%s",
                reach == QUERY_SILENT         ? "no answer"
                : reach == QUERY_NO_SUCH_HOST ? "not found"
                                              : "asking…");
        return;
    }
    bool playable = info->version == PROTOCOL_VERSION;
    Ink ink = playable ? INK_TEXT : INK_DIM;
    ui_cell(ui, table, ink, "%s%s", star, info->name);
    ui_cell(ui, table, ink, "%s",
            playable                           ? info->mode
            : info->version > PROTOCOL_VERSION ? "newer"
                                               : "older");
    ui_cell(ui, table, info->pilots < info->max_pilots ? ink : INK_CAUTION, "%u/%u", info->pilots,
            info->max_pilots);
    if (reach == QUERY_ANSWERED)
        ui_cell(ui, table, ink, "%d ms", game->ping_ms);
    else
        ui_cell(ui, table, INK_DIM, "%s", REACH_TEXTS[reach].ping);
    Rect last = ui_cell(ui, table, ink, " ");
    if (info->locked)
        draw_padlock(ui, last);
}

static void join_game(ScreenContext *context, const FoundGame *game, GameSource source,
                      bool spectate)
{
    Destination to = {.spectate = spectate, .listed = source == SOURCE_DIRECTORY};
    SDL_strlcpy(to.address, game->address, sizeof to.address);
    SDL_strlcpy(to.name, context->profile->name, sizeof to.name);
    if (game->info.locked)
        join_open_with(context->screens, to,
                       "This game is locked. Type its password, if it has one.");
    else
        connection_join(context->connection, to);
}

static void toggle_favourite(Profile *profile, Toast *toast, Browse *browse, const FoundGame *game)
{
    char *favourites = profile->preferences.favourites;
    if (!address_list_remove(favourites, game->address) &&
        !address_list_add(favourites, game->address))
        toast_show(toast, "There is no room for more favourites.");
    profile_commit(profile);
    server_browser_set_favourites(&browse->browser, favourites);
}

static void follow_selection(Ui *ui, const Browse *browse, const GameList *list)
{
    int row = ui->memory->focus - ui->next_focus;
    if (!browse->selected[0] || row != browse->selected_row)
        return;
    for (int i = 0; i < list->count; i++) {
        int at = (row + i) % list->count;
        if (strcmp(list->games[at].address, browse->selected) == 0) {
            ui->memory->focus += at - row;
            ui->memory->scroll += at - row;
            return;
        }
    }
}

static void list_games(ScreenContext *context, Ui *ui, Browse *browse, GameList *list)
{
    Rect below = ui_cut_bottom(ui, 1);
    const char *favourites = context->profile->preferences.favourites;
    follow_selection(ui, browse, list);
    /* Hovering does not select a row, and the first click only selects it. Otherwise the pointer
     * would select other games on its way down to Watch or Favourite. */
    int focus_before = ui->memory->focus;
    ui->events.moved = false;
    UiTable table = ui_table(ui, COLUMNS, COUNT_OF(COLUMNS), list->count);
    while (ui_table_row(ui, &table)) {
        FoundGame *game = &list->games[table.list.row];
        if (browse->source != SOURCE_LAN)
            server_browser_query(&browse->browser, game);
        draw_game(ui, &table, game, address_list_has(favourites, game->address));
    }
    browse->selected[0] = '\0';
    browse->selected_row = table.list.selected;
    if (table.list.selected < 0)
        return;
    const FoundGame *game = &list->games[table.list.selected];
    memcpy(browse->selected, game->address, sizeof browse->selected);
    const char *remark = REACH_TEXTS[server_browser_game_status(game)].game;
    ui_print(ui, below, ui_ink(ui, INK_DIM), ALIGN_CENTRE,
             format_text("%s%s%s", game->address, *remark ? ": " : "", remark).text);
    if (ui_hint(ui, ACTION_ACCEPT, "Join") || (table.chosen && ui->memory->focus == focus_before))
        join_game(context, game, browse->source, false);
    if (ui_hint(ui, ACTION_ALTERNATE, "Watch"))
        join_game(context, game, browse->source, true);
    if (ui_hint(ui, ACTION_FAVOURITE,
                address_list_has(favourites, game->address) ? "Forget" : "Favourite"))
        toggle_favourite(context->profile, context->toast, browse, game);
}

static void refresh(Profile *profile, Toast *toast, Browse *browse)
{
    Error error;
    char *kept = profile->preferences.directories;
    if (!address_list_check(browse->directories, &error)) {
        toast_show(toast, "%s", error.text);
        return;
    }
    memcpy(kept, browse->directories, sizeof browse->directories);
    profile_commit(profile);
    server_browser_refresh(&browse->browser, kept);
}

/* Describes the first directory that has not sent its whole list, or else counts the games. */
static ShortText directory_status(const Browse *browse)
{
    const ServerBrowser *browser = &browse->browser;
    for (int i = 0; i < browser->directories.count; i++) {
        QueryStatus reach = server_browser_directory_status(browser, i);
        if (reach != QUERY_ANSWERED)
            return format_text("%s %s", REACH_TEXTS[reach].directory,
                               browser->directories.entries[i].name.host);
    }
    int count = browser->lists[SOURCE_DIRECTORY].count;
    return count > 0 ? format_count(count, "game") : (ShortText){""};
}

static void edit_directories(Profile *profile, Toast *toast, Ui *ui, Browse *browse)
{
    bool entered = ui_field(ui, "Directories", browse->directories, sizeof browse->directories);
    /* A gamepad has no Return: it finishes by closing its keyboard. */
    bool editing = ui_last_focused(ui) && (!ui->keys->pad_in_use || ui->memory->keyboard_open);
    bool changed = strcmp(browse->directories, profile->preferences.directories) != 0;
    if (entered || (changed && browse->editing && !editing))
        refresh(profile, toast, browse);
    browse->editing = editing;
    if (!browse->directories[0] && default_directory()[0] &&
        ui_button(ui, format_text("Use the usual one, %s", default_directory()).text)) {
        SDL_strlcpy(browse->directories, default_directory(), sizeof browse->directories);
        refresh(profile, toast, browse);
    }
    ui_field(ui, "Search", browse->filter, sizeof browse->filter);
    server_browser_filter(&browse->browser, browse->filter);
    ui_print(ui, ui_cut_top(ui, 1), ui_ink(ui, INK_DIM), ALIGN_RIGHT,
             directory_status(browse).text);
}

static const char *empty_list_text(const Browse *browse)
{
    const ServerBrowser *browser = &browse->browser;
    if (browse->source != SOURCE_DIRECTORY)
        return EMPTY_LIST_TEXTS[browse->source];
    if (browser->directories.count == 0)
        return "A directory is a list of games that anybody can run. Type the address of the one "
               "that your friends use.";
    if (browser->listing_count > 0 && browser->wanted[0])
        return "No game has that in its name or mode.";
    return directory_status(browse).text[0] ? "" : EMPTY_LIST_TEXTS[SOURCE_DIRECTORY];
}

static bool is_searching(const Browse *browse)
{
    bool asking = false;
    for (int i = 0; i < browse->browser.directories.count; i++) {
        QueryStatus reach = server_browser_directory_status(&browse->browser, i);
        asking |= reach == QUERY_LOOKING_UP || reach == QUERY_ASKING;
    }
    return browse->source == SOURCE_LAN || (browse->source == SOURCE_DIRECTORY && asking);
}

static void frame(ScreenContext *context, Ui *ui, void *state)
{
    Browse *browse = state;
    server_browser_update(&browse->browser, context->now_s);
    ui_page(ui, "Find a game");
    draw_tabs(ui, browse);
    if (browse->source == SOURCE_DIRECTORY)
        edit_directories(context->profile, context->toast, ui, browse);
    GameList *list = &browse->browser.lists[browse->source];
    if (list->count > 0)
        list_games(context, ui, browse, list);
    else
        ui_text(ui, INK_DIM, ALIGN_CENTRE, "\n%s", empty_list_text(browse));
    if (list->count == 0 && is_searching(browse)) {
        ui_cut_top(ui, 1);
        ui_progress(ui);
    }
    if (browse->source == SOURCE_DIRECTORY && ui_hint(ui, ACTION_REFRESH, "Refresh"))
        refresh(context->profile, context->toast, browse);
    if (list->count == 0)
        ui_show_hint(ui, (UiHint){ACTION_RIGHT, "Next list"});
    if (ui_hint(ui, ACTION_BACK, "Back"))
        screens_pop(context->screens);
}

static void describe(UNUSED const ScreenContext *context, const void *state, cJSON *json)
{
    const Browse *browse = state;
    const GameList *list = &browse->browser.lists[browse->source];
    cJSON_AddStringToObject(json, "list", TABS[browse->source]);
    cJSON_AddNumberToObject(json, "game_count", list->count);
    cJSON_AddStringToObject(json, "directory_news", directory_status(browse).text);
    cJSON *games = cJSON_AddArrayToObject(json, "games");
    for (int i = 0; i < min_int(list->count, DESCRIBED_GAMES_MAX); i++) {
        const FoundGame *game = &list->games[i];
        cJSON *item = json_add_item(games);
        cJSON_AddStringToObject(item, "address", game->address);
        cJSON_AddStringToObject(item, "name", game->info.name);
        cJSON_AddStringToObject(item, "mode", game->info.mode);
        cJSON_AddNumberToObject(item, "pilots", game->info.pilots);
        cJSON_AddNumberToObject(item, "ping_ms", game->ping_ms);
        cJSON_AddBoolToObject(item, "locked", game->info.locked);
    }
}

const Screen SCREEN_BROWSE = {.name = "browse",
                              .contexts = CONTEXT_MENU | CONTEXT_GAME_LIST,
                              .state_size = sizeof(Browse),
                              .frame = frame,
                              .open = open_browse,
                              .close = close_browse,
                              .describe = describe};
