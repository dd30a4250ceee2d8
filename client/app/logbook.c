#include "client/app/logbook.h"

#include <string.h>

#include "client/app/wording.h"
#include "client/audio/sound.h"
#include "common/career/hold.h"
#include "common/util.h"

_Static_assert(SOUND_COUNT <= 64, "Logbook.sounds has a bit for each");

static uint64_t sound_bit(Sound sound)
{
    return UINT64_C(1) << sound;
}

void logbook_choose(Logbook *logbook, int index)
{
    const Commander *commander = &logbook->commander;
    logbook->chosen = index;
    route_plan(&logbook->route, &logbook->galaxy, commander->system.index, index,
               hull_spec(commander->hull)->tank_tenths);
}

int logbook_target(const Logbook *logbook)
{
    bool direct = voyage_jump_range(&logbook->commander, (uint8_t)logbook->chosen) == JUMP_IN_RANGE;
    return direct || logbook->route.jumps == 0 ? logbook->chosen : logbook->route.stops[0];
}

const StarSystem *logbook_here(const Logbook *logbook)
{
    return &logbook->galaxy.systems[logbook->commander.system.index];
}

int logbook_distance(const Logbook *logbook, int index)
{
    return chart_distance(commander_chart_place(&logbook->commander),
                          logbook->galaxy.systems[index].place);
}

bool logbook_going_away(const Logbook *logbook)
{
    return logbook->chosen != logbook->commander.system.index || logbook->commander.in_witchspace;
}

int logbook_contract_system(const Logbook *logbook)
{
    const Contract *contract = &logbook->commander.contract;
    return contract->value_tenths ? galaxy_nearest(&logbook->galaxy, contract->destination) : -1;
}

/* Goods that come aboard in a station were bought there, and in flight they are free. */
static void note_cargo(Logbook *logbook, const Commander *old, const Commander *now)
{
    for (Good good = 0; good < GOOD_COUNT; good++) {
        int had = old->cargo[good], gained = now->cargo[good] - had;
        int *paid = &logbook->paid_tenths[good];
        if (now->cargo[good] == 0)
            *paid = 0;
        else if (gained > 0 && (had == 0 || *paid > 0))
            *paid = (had * *paid + (old->docked ? gained * deal_good_price(now, good) : 0)) /
                    now->cargo[good];
    }
}

static void hear_commander(Logbook *logbook, const Commander *now)
{
    const Commander *old = &logbook->commander;
    bool known = old->name[0] != '\0';
    if (!known || old->system.galaxy != now->system.galaxy) {
        galaxy_generate(&logbook->galaxy, now->system.galaxy);
        logbook->chosen = now->system.index;
    }
    if (known) {
        note_cargo(logbook, old, now);
        if (!old->docked && now->docked)
            logbook->loss.cargo_t = hold_cargo_weight(old) - hold_cargo_weight(now);
    }
    logbook->open = true;
    logbook->commander = *now;
    logbook_choose(logbook, logbook->chosen);
}

void logbook_recall(Logbook *logbook, const Logbook *earlier)
{
    logbook->commander = earlier->commander;
    logbook->galaxy = earlier->galaxy;
    logbook->chosen = earlier->chosen;
    logbook->countdown = earlier->countdown;
    memcpy(logbook->paid_tenths, earlier->paid_tenths, sizeof logbook->paid_tenths);
}

static Words deal_words(Deal deal)
{
    bool buying = deal.kind == DEAL_BUY_GOODS || deal.kind == DEAL_BUY_EQUIPMENT;
    if ((deal.kind == DEAL_BUY_GOODS || deal.kind == DEAL_SELL_GOODS) && deal.what < GOOD_COUNT)
        return words_format("%s %s of %s", buying ? "Bought" : "Sold",
                            words_units(deal.what, deal.units).text, good_name(deal.what));
    if ((deal.kind == DEAL_BUY_EQUIPMENT || deal.kind == DEAL_SELL_EQUIPMENT) &&
        deal.what < EQUIPMENT_COUNT)
        return words_format("%s %s", equipment_spec(deal.what)->name, buying ? "fitted" : "sold");
    static const char *const OTHERS[DEAL_KIND_COUNT] = {
        [DEAL_SELL_ALL_GOODS] = "Sold the whole cargo",  [DEAL_BUY_FUEL] = "Refuelled",
        [DEAL_SCRAMBLE] = "Registration scrambled",      [DEAL_BUY_HULL] = "The ship is yours",
        [DEAL_CLEAR_AND_BUY_HULL] = "The ship is yours", [DEAL_ACCEPT_CONTRACT] = "Contract signed",
        [DEAL_BUY_TRUMBLE] = "One Trumble, purring",
    };
    return words_format("%s", OTHERS[deal.kind] ? OTHERS[deal.kind] : "Done");
}

static void hear_answer(Logbook *logbook, const MsgDealAnswer *answer, double now_s)
{
    logbook->deals_awaited = max_int(logbook->deals_awaited - 1, 0);
    logbook->refused = answer->result != DEAL_DONE;
    logbook->sounds |= sound_bit(logbook->refused ? SOUND_MENU_REFUSE : SOUND_CASH);
    if (logbook->refused) {
        line_set(&logbook->remark, now_s, "%s", deal_result_text(answer->result));
        return;
    }
    line_set(&logbook->remark, now_s, "%s: %s Cr", deal_words(answer->deal).text,
             words_gain(-answer->cost_tenths).text);
    if (answer->deal.kind == DEAL_ACCEPT_CONTRACT)
        logbook_choose(logbook, answer->deal.what);
}

static void hear_travel(Logbook *logbook, Line *notice, Travel travel, double now_s)
{
    logbook->travelled = true;
    logbook->travel = travel;
    logbook->travelled_s = now_s;
    logbook->remark = (Line){0};
    logbook->refused = false;
    switch (travel) {
    case TRAVEL_LAUNCHED:
        logbook->sounds |= sound_bit(SOUND_LAUNCH);
        break;
    case TRAVEL_ESCAPED:
        line_set(&logbook->remark, now_s, "Your pod was picked up. The insurers have a new ship.");
        /* fall through */
    case TRAVEL_DOCKED:
        logbook->sounds |= sound_bit(SOUND_DOCK);
        break;
    case TRAVEL_MISJUMP:
        line_set(notice, now_s, "MISJUMP: THIS IS WITCHSPACE");
        /* fall through */
    case TRAVEL_HYPERSPACE:
    case TRAVEL_GALACTIC:
        logbook->sounds |= sound_bit(SOUND_HYPERSPACE);
        break;
    case TRAVEL_STARTED_OVER:
        logbook_choose(logbook, logbook->commander.system.index);
        line_set(&logbook->remark, now_s, "A clean sheet. Good luck, Commander.");
        break;
    default:
        break;
    }
}

static void hear_docking(Logbook *logbook, const DockingNews *news, double now_s)
{
    Words sum = words_credits(news->contract_tenths);
    logbook->briefing = news->briefing;
    logbook->refused = news->contract == CONTRACT_HALVED || news->contract == CONTRACT_EXPIRED;
    if (news->contract == CONTRACT_DELIVERED) {
        line_set(&logbook->remark, now_s, "Special Cargo delivered: +%s Cr", sum.text);
        logbook->sounds |= sound_bit(SOUND_CASH);
    } else if (news->contract == CONTRACT_HALVED) {
        line_set(&logbook->remark, now_s, "Your Special Cargo is now worth %s Cr.", sum.text);
    } else if (news->contract == CONTRACT_EXPIRED) {
        line_set(&logbook->remark, now_s, "Your Special Cargo is too late to be worth anything.");
    }
}

static void hear_news(Logbook *logbook, Line *notice, const News *news, double now_s)
{
    Words good = words_capitals(news->what < GOOD_COUNT ? good_name(news->what) : "");
    switch (news->kind) {
    case NEWS_BOUNTY:
        line_set(notice, now_s, "BOUNTY %s CR", words_credits(news->tenths).text);
        logbook->sounds |= sound_bit(SOUND_CASH);
        break;
    case NEWS_PRAISE:
        line_set(notice, now_s, "FINE SHOOTING, COMMANDER!");
        break;
    case NEWS_SCOOPED:
        line_set(notice, now_s, "%s SCOOPED", good.text);
        logbook->sounds |= sound_bit(SOUND_SCOOP);
        break;
    case NEWS_JETTISONED:
        line_set(notice, now_s, "%s JETTISONED", good.text);
        break;
    case NEWS_CARGO_BROKEN:
        line_set(notice, now_s, "%s DESTROYED", good.text);
        break;
    case NEWS_EQUIPMENT_BROKEN:
        if (news->what < EQUIPMENT_COUNT)
            line_set(notice, now_s, "%s DESTROYED",
                     words_capitals(equipment_spec(news->what)->name).text);
        break;
    case NEWS_INSURANCE:
        logbook->loss.insurance_tenths = news->tenths;
        break;
    default:
        break;
    }
}

void logbook_hear(Logbook *logbook, Line *notice, const Message *message, double now_s)
{
    switch (message->type) {
    case MSG_RULES:
        logbook->rules = message->rules;
        break;
    case MSG_COMMANDER:
        hear_commander(logbook, &message->commander);
        break;
    case MSG_DEAL_ANSWER:
        hear_answer(logbook, &message->deal_answer, now_s);
        break;
    case MSG_TRAVEL:
        hear_travel(logbook, notice, message->travel.kind, now_s);
        break;
    case MSG_DOCKING_NEWS:
        hear_docking(logbook, &message->docking_news, now_s);
        break;
    case MSG_NEWS:
        hear_news(logbook, notice, &message->news, now_s);
        break;
    case MSG_NOTICE:
        if (message->notice.code == NOTICE_ENERGY_BOMB) {
            logbook->sounds |= sound_bit(SOUND_ENERGY_BOMB);
            logbook->flash_until_s = now_s + BOMB_FLASH_SECONDS;
        }
        break;
    case MSG_ROLL:
        logbook->roll = message->roll;
        break;
    case MSG_PAUSED:
        logbook->paused = message->paused.paused;
        break;
    case MSG_KILL:
        if (logbook->open && message->kill.you_died) {
            logbook->loss.unseen = true;
            logbook->loss.kill = message->kill;
        }
        break;
    default:
        break;
    }
}
