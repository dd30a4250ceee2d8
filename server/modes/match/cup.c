#include "server/modes/match/cup.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/util.h"
#include "server/modes/match/cup_news.h"
#include "server/modes/match/duel_seats.h"
#include "server/modes/match/mode_change.h"
#include "server/spectate/spectators.h"

enum {
    RETRY_GAP_TICKS = TICKS_PER_SECOND,
    NO_SHOW_WAIT_TICKS = 10 * TICKS_PER_SECOND, /* for somebody who has missed a tie before */
};

bool cup_is_running(const Game *game)
{
    const Match *match = match_of(game);
    return match && match->cup->live.bracket.state == CUP_PLAYING;
}

bool cup_delays_round(const Match *match)
{
    const Cup *cup = match->cup;
    return cup_is_running(match->game) &&
           (cup->seated_tie == NO_TIE ||
            !tie_is_playable(&cup->live.bracket.ties[cup->seated_tie]));
}

static void on_loaded(StoreRequest *request)
{
    Cup *cup = request->owner;
    if (request->ok)
        cup->live = cup->saved = cup->published = ((CupTransfer *)request)->record;
    else
        cup->load_error = request->error;
    free(request);
}

Cup *cup_open(Match *match)
{
    Game *game = match->game;
    Cup *cup = allocate(1, sizeof *cup);
    cup->seated_tie = NO_TIE;
    cup->wait_ticks = game->settings->cup.sign_up_seconds * TICKS_PER_SECOND;
    const MatchStore *store = &game->services.match_store;
    if (!store->load_cup)
        return cup;
    CupTransfer *load = allocate(1, sizeof *load);
    load->request = (StoreRequest){.on_done = on_loaded, .owner = cup};
    load->server = store->server;
    store->load_cup(store->context, load);
    store->poll(store->context, true);
    if (cup->load_error.text[0])
        game_log(game, "cannot read the cup: %s", cup->load_error.text);
    return cup;
}

void cup_note_change(Cup *cup)
{
    cup->live.revision++;
}

static void commit(Match *match, const CupRecord *record)
{
    cup_news_announce(match, &match->cup->saved, record);
    match->cup->saved = *record;
    int delay_s =
        record->bracket.state < CUP_PLAYING ? 0 : spectators_delay_seconds(match->game->settings);
    match->cup->publish_tick = match->game->tick + (Tick)delay_s * TICKS_PER_SECOND;
    match->cup->broadcast_due = true;
}

static void on_saved(StoreRequest *request)
{
    Match *match = request->owner;
    Cup *cup = match->cup;
    cup->saving = false;
    if (request->ok)
        commit(match, &((CupTransfer *)request)->record);
    else if (cup->retry_tick == 0)
        game_log(match->game, "cannot save the cup, so it waits: %s", request->error.text);
    cup->retry_tick = request->ok ? 0 : match->game->tick + RETRY_GAP_TICKS;
    free(request);
}

/* It waits for any round that is unsaved, or the bracket could hold a win that the results lack. */
void cup_save(Match *match)
{
    Cup *cup = match->cup;
    const MatchStore *store = &match->game->services.match_store;
    if (cup_is_saved(cup) || cup->saving || match->unsaved.count > 0)
        return;
    if (!store->save_cup) {
        commit(match, &cup->live);
        return;
    }
    CupTransfer *save = allocate(1, sizeof *save);
    save->request = (StoreRequest){.on_done = on_saved, .owner = match};
    save->server = store->server;
    save->record = cup->live;
    cup->saving = true;
    store->save_cup(store->context, save);
}

int cup_entrant_of(const CupRecord *record, const PublicKey *key)
{
    for (int i = 0; i < record->bracket.entrant_count; i++)
        if (record->entrants[i].keyed && public_key_equal(&record->entrants[i].key, key))
            return i;
    return NO_ENTRANT;
}

void cup_recognise(Match *match, const Player *player)
{
    CupRecord *record = &match->cup->live;
    if (player->spectator || record->bracket.state != CUP_PLAYING)
        return;
    int known = cup_entrant_of(record, &player->key);
    for (int i = 0; i < record->bracket.entrant_count; i++) {
        Entrant *entrant = &record->entrants[i];
        bool renamed = i == known && strcmp(entrant->name, player->name) != 0;
        if (renamed ||
            (known == NO_ENTRANT && !entrant->keyed && name_equal(entrant->name, player->name))) {
            *entrant = entrant_of_player(player);
            cup_note_change(match->cup);
            return;
        }
    }
}

void cup_unseat(Match *match)
{
    if (match->cup->seated_tie == NO_TIE)
        return;
    match->cup->seated_tie = NO_TIE;
    match->cup->broadcast_due = true;
    duel_of(match)->best_of = 0;
    duel_seats_reserve(match, (Entrant[TEAM_COUNT]){0});
    if (match->phase == PHASE_LOBBY)
        match_set_clock(match, 0);
}

void cup_begin_play(Match *match)
{
    Cup *cup = match->cup;
    cup_note_change(cup);
    if (cup->live.bracket.entrant_count < ENTRANTS_MIN) {
        cup->live.bracket = (Bracket){0};
        return;
    }
    bracket_draw(&cup->live.bracket);
    for (int i = 0; i < match->game->player_count; i++)
        cup_recognise(match, match->game->players[i]);
    cup_follow_lock(match);
    if (match_in_round(match))
        match_void(match);
    mode_change_request(match, MODE_DUEL, &(Error){0});
}

void cup_follow_lock(Match *match)
{
    Cup *cup = match->cup;
    if (!cup_is_running(match->game) || game_mode(match->game) != MODE_DUEL)
        return;
    cup->live.locked = duel_of(match)->locked;
    cup->live.locked_setup = duel_of(match)->locked_setup;
    cup_note_change(cup);
}

void cup_follow_voiding(Match *match)
{
    Cup *cup = match->cup;
    if (!cup_is_running(match->game) || cup->seated_tie == NO_TIE)
        return;
    Tie *tie = &cup->live.bracket.ties[cup->seated_tie];
    for (Team seat = 0; seat < TEAM_COUNT; seat++) {
        if (duel_of(match)->seats[seat].wins < tie->wins[seat]) {
            tie->wins[seat]--;
            bracket_settle(&cup->live.bracket, cup->seated_tie, TIE_OPEN, NO_TEAM);
            cup_note_change(cup);
        }
    }
}

bool cup_count_round(Match *match)
{
    Cup *cup = match->cup;
    if (cup->seated_tie == NO_TIE)
        return false;
    const Tie *tie = &cup->live.bracket.ties[cup->seated_tie];
    for (Team seat = 0; seat < TEAM_COUNT; seat++) {
        if (!duel_of(match)->seats[seat].entry->tally.won)
            continue;
        int round = tie->wins[TEAM_CYAN] + tie->wins[TEAM_GOLD];
        memcpy(cup->live.recordings[cup->seated_tie][round], match->recorder.name,
               RECORDING_NAME_SIZE);
        bracket_add_win(&cup->live.bracket, cup->seated_tie, seat);
        cup_note_change(cup);
        return true;
    }
    return false;
}

typedef struct {
    bool here[ENTRANTS_MAX];
    bool anybody;
} Attendance;

static Attendance take_attendance(const Match *match)
{
    Attendance attendance = {0};
    for (int i = 0; i < match->game->player_count; i++) {
        const Player *player = match->game->players[i];
        int entrant = player->spectator || !player_present(player)
                          ? NO_ENTRANT
                          : cup_entrant_of(&match->cup->live, &player->key);
        if (entrant != NO_ENTRANT)
            attendance.here[entrant] = attendance.anybody = true;
    }
    return attendance;
}

/* A series that has begun comes first, and then a tie whose pilots are both here. So a latecomer
 * has until nobody else can play. */
static int choose_tie(const Cup *cup, const Attendance *attendance)
{
    const Bracket *bracket = &cup->live.bracket;
    int best = NO_TIE, best_claim = -1;
    for (int i = 0; i < bracket->tie_count; i++) {
        const Tie *tie = &bracket->ties[i];
        if (!tie_is_playable(tie))
            continue;
        bool begun = tie->wins[TEAM_CYAN] + tie->wins[TEAM_GOLD] > 0;
        bool both_here = attendance->here[tie->entrants[TEAM_CYAN]] &&
                         attendance->here[tie->entrants[TEAM_GOLD]];
        int claim = 4 * begun + 2 * both_here + (i == cup->seated_tie);
        if (claim > best_claim) {
            best = i;
            best_claim = claim;
        }
    }
    return best;
}

static bool has_missed_a_tie(const Bracket *bracket, int entrant)
{
    for (const Tie *tie = bracket->ties; tie < bracket->ties + bracket->tie_count; tie++)
        if (tie->outcome == TIE_WALKOVER && tie->winner != entrant &&
            (tie->entrants[TEAM_CYAN] == entrant || tie->entrants[TEAM_GOLD] == entrant))
            return true;
    return false;
}

static int full_wait_ticks(const Match *match)
{
    return match->game->settings->cup.wait_seconds * TICKS_PER_SECOND;
}

static void seat_tie(Match *match, int number, const Attendance *attendance)
{
    Cup *cup = match->cup;
    const Tie *tie = &cup->live.bracket.ties[number];
    Entrant pair[TEAM_COUNT];
    cup->seated_tie = number;
    cup->broadcast_due = true;
    cup->wait_ticks = full_wait_ticks(match);
    for (Team seat = 0; seat < TEAM_COUNT; seat++) {
        int entrant = tie->entrants[seat];
        pair[seat] = cup->live.entrants[entrant];
        if (!attendance->here[entrant] && has_missed_a_tie(&cup->live.bracket, entrant))
            cup->wait_ticks = min_int(cup->wait_ticks, NO_SHOW_WAIT_TICKS);
    }
    Duel *duel = duel_of(match);
    duel->best_of = cup->live.bracket.best_of;
    duel->locked = cup->live.locked;
    duel->locked_setup = cup->live.locked_setup;
    duel_seats_reserve(match, pair);
    for (Team seat = 0; seat < TEAM_COUNT; seat++) {
        duel->seats[seat].wins = tie->wins[seat];
        duel->seats[seat].setup.chosen[DUEL_PILOT] = FLOWN_BY_PERSON;
    }
    match_set_clock(match, 0);
    match_announce(match, "%s: %s against %s.",
                   bracket_stage_name(&cup->live.bracket, tie->stage).text, pair[TEAM_CYAN].name,
                   pair[TEAM_GOLD].name);
}

/* Two who are both here fly, ready or not. If neither is, a knock-out still needs a winner: the one
 * who leads the series, or else the better seed. */
static void end_wait(Match *match, const Attendance *attendance)
{
    Cup *cup = match->cup;
    Bracket *bracket = &cup->live.bracket;
    const Tie *tie = &bracket->ties[cup->seated_tie];
    bool cyan = attendance->here[tie->entrants[TEAM_CYAN]];
    bool gold = attendance->here[tie->entrants[TEAM_GOLD]];
    if (cyan && gold) {
        for (int i = 0; i < match->roster.count; i++)
            match->roster.entries[i]->ready = match->roster.entries[i]->player != NULL;
        return;
    }
    if (!cyan && !gold && bracket->format == CUP_KNOCKOUT) {
        int lead = tie->wins[TEAM_CYAN] - tie->wins[TEAM_GOLD];
        cyan = lead != 0 ? lead > 0 : tie->entrants[TEAM_CYAN] < tie->entrants[TEAM_GOLD];
        gold = !cyan;
    }
    bracket_settle(bracket, cup->seated_tie, TIE_WALKOVER,
                   cyan   ? TEAM_CYAN
                   : gold ? TEAM_GOLD
                          : NO_TEAM);
    cup_note_change(cup);
}

/* The clock stops while no entrant at all is here, as just after a restart. */
static void run_lobby(Match *match)
{
    Cup *cup = match->cup;
    Attendance attendance = take_attendance(match);
    int tie = choose_tie(cup, &attendance);
    if (tie != cup->seated_tie)
        seat_tie(match, tie, &attendance);
    if (attendance.anybody)
        cup->wait_ticks = max_int(cup->wait_ticks - TICKS_PER_BEAT, 0);
    int clock_ticks = attendance.anybody ? cup->wait_ticks : 0;
    if (abs(match->ticks_left - clock_ticks) > TICKS_PER_SECOND)
        match_set_clock(match, clock_ticks);
    if (cup->wait_ticks == 0)
        end_wait(match, &attendance);
}

void cup_tick(Match *match)
{
    Cup *cup = match->cup;
    const Bracket *bracket = &cup->live.bracket;
    if (bracket->state == CUP_SIGNING_UP && match->game->player_count > 0 && --cup->wait_ticks <= 0)
        cup_begin_play(match);
    else if (bracket->state == CUP_PLAYING && match_in_round(match))
        cup->wait_ticks = full_wait_ticks(match);
    if (match->phase == PHASE_LOBBY && bracket->state != CUP_PLAYING)
        cup_unseat(match);
    if (bracket->state == CUP_PLAYING && game_mode(match->game) == MODE_DUEL &&
        match->phase == PHASE_LOBBY && cup_is_saved(cup) && tick_starts_beat(match->game->tick))
        run_lobby(match);
    if (match->game->tick >= cup->retry_tick)
        cup_save(match);
    if (cup->published.revision != cup->saved.revision && match->game->tick >= cup->publish_tick)
        cup->published = cup->saved;
    cup_news_broadcast(match);
}
