#include "client/state/career_state.h"

#include <string.h>

#include "client/state/format.h"
#include "common/base/util.h"
#include "common/rules/career/hold.h"

void career_state_choose(CareerState *career_state, int index)
{
    const Commander *commander = &career_state->commander;
    career_state->chosen = index;
    route_plan(&career_state->route, &career_state->galaxy, commander->system.index, index,
               hull_spec(commander->hull)->tank_tenths);
}

int career_state_target(const CareerState *career_state)
{
    bool direct =
        voyage_jump_range(&career_state->commander, (uint8_t)career_state->chosen) == JUMP_IN_RANGE;
    return direct || career_state->route.jumps == 0 ? career_state->chosen
                                                    : career_state->route.stops[0];
}

const StarSystem *career_state_here(const CareerState *career_state)
{
    return &career_state->galaxy.systems[career_state->commander.system.index];
}

int career_state_distance(const CareerState *career_state, int index)
{
    return chart_distance(commander_chart_place(&career_state->commander),
                          career_state->galaxy.systems[index].place);
}

bool career_state_has_destination(const CareerState *career_state)
{
    return career_state->chosen != career_state->commander.system.index ||
           career_state->commander.in_witchspace;
}

/* The points at which protection from other pilots ends; 0 where none of them can attack. */
static int novice_points(const CareerState *career_state)
{
    const MsgRules *rules = &career_state->rules;
    return rules->solo || rules->house.pvp == PVP_OFF ? 0 : rules->house.novice_points;
}

bool career_state_is_novice(const CareerState *career_state)
{
    return commander_points(&career_state->commander) < novice_points(career_state);
}

int career_state_contract_system(const CareerState *career_state)
{
    const Contract *contract = &career_state->commander.contract;
    return contract->value_tenths ? galaxy_nearest(&career_state->galaxy, contract->destination)
                                  : -1;
}

/* Updates the average prices paid. Goods gained while docked were bought, and scooped ones are
 * free. */
static void update_prices_paid(CareerState *career_state, const Commander *old,
                               const Commander *now)
{
    for (Good good = 0; good < GOOD_COUNT; good++) {
        int had = old->cargo[good], gained = now->cargo[good] - had;
        int *paid = &career_state->paid_tenths[good];
        if (now->cargo[good] == 0)
            *paid = 0;
        else if (gained > 0 && (had == 0 || *paid > 0))
            *paid = (had * *paid + (old->docked ? gained * deal_buy_price(old, good) : 0)) /
                    now->cargo[good];
    }
}

static void apply_commander(CareerState *career_state, const Commander *sent, double now_s)
{
    const Commander *old = &career_state->commander;
    Commander whole = *sent;
    whole.work = old->work; /* which comes in a message of its own */
    const Commander *now = &whole;
    bool known = old->name[0] != '\0';
    if (!known || old->system.galaxy != now->system.galaxy) {
        galaxy_generate(&career_state->galaxy, now->system.galaxy);
        career_state->chosen = now->system.index;
    }
    if (known) {
        update_prices_paid(career_state, old, now);
        if (milestones_update(career_state->milestones, old, now, novice_points(career_state),
                              now_s))
            career_state->cues |= CUE_MILESTONE;
        if (!old->docked && now->docked)
            career_state->loss.cargo_t = hold_cargo_weight(old) - hold_cargo_weight(now);
    }
    career_state->open = true;
    career_state->commander = commander_with_finances(now, &career_state->finances);
    career_state_choose(career_state, career_state->chosen);
}

void career_state_restore(CareerState *career_state, const CareerState *earlier)
{
    career_state->commander = earlier->commander;
    career_state->galaxy = earlier->galaxy;
    career_state->chosen = earlier->chosen;
    career_state->countdown = earlier->countdown;
    memcpy(career_state->paid_tenths, earlier->paid_tenths, sizeof career_state->paid_tenths);
}

void career_state_remark(CareerState *career_state, double now_s, bool refused, const char *format,
                         ...)
{
    va_list arguments;
    va_start(arguments, format);
    timed_text_vset(&career_state->remark, now_s, format, arguments);
    va_end(arguments);
    career_state->refused = refused;
}

static ShortText deal_text(Deal deal)
{
    bool buying = deal.kind == DEAL_BUY_GOODS || deal.kind == DEAL_BUY_EQUIPMENT;
    if ((deal.kind == DEAL_BUY_GOODS || deal.kind == DEAL_SELL_GOODS) && deal.what < GOOD_COUNT)
        return format_text("%s %s of %s", buying ? "Bought" : "Sold",
                           format_units(deal.what, deal.units).text, good_name(deal.what));
    if ((deal.kind == DEAL_BUY_EQUIPMENT || deal.kind == DEAL_SELL_EQUIPMENT) &&
        deal.what < EQUIPMENT_COUNT)
        return format_text("%s %s", equipment_spec(deal.what)->name, buying ? "fitted" : "sold");
    static const char *const OTHERS[DEAL_KIND_COUNT] = {
        [DEAL_SELL_ALL_GOODS] = "Sold the whole cargo",  [DEAL_BUY_FUEL] = "Refuelled",
        [DEAL_SCRAMBLE] = "Registration scrambled",      [DEAL_BUY_HULL] = "The ship is yours",
        [DEAL_CLEAR_AND_BUY_HULL] = "The ship is yours", [DEAL_ACCEPT_CONTRACT] = "Contract signed",
        [DEAL_BUY_TRUMBLE] = "One Trumble, purring",
    };
    return format_text("%s", OTHERS[deal.kind] ? OTHERS[deal.kind] : "Done");
}

static void apply_answer(CareerState *career_state, const MsgDealAnswer *answer, double now_s)
{
    career_state->deals_pending = max_int(career_state->deals_pending - 1, 0);
    bool refused = answer->result != DEAL_DONE;
    career_state->cues |= refused ? CUE_REFUSED : CUE_CASH;
    if (refused) {
        career_state_remark(career_state, now_s, true, "%s", deal_result_text(answer->result));
        return;
    }
    career_state_remark(career_state, now_s, false, "%s: %s Cr", deal_text(answer->deal).text,
                        format_gain(-answer->cost_tenths).text);
    if (answer->deal.kind == DEAL_ACCEPT_CONTRACT)
        career_state_choose(career_state, answer->deal.what);
}

static void apply_travel(CareerState *career_state, TimedText *notice, Travel travel, double now_s)
{
    career_state->travelled = true;
    career_state->travel = travel;
    career_state->travelled_s = now_s;
    career_state->remark = (TimedText){0};
    career_state->refused = false;
    switch (travel) {
    case TRAVEL_LAUNCHED:
        career_state->cues |= CUE_LAUNCH;
        break;
    case TRAVEL_ESCAPED:
        career_state_remark(career_state, now_s, false,
                            "Your pod was picked up. The insurers have a new ship.");
        /* fall through */
    case TRAVEL_DOCKED:
        career_state->cues |= CUE_DOCK;
        break;
    case TRAVEL_MISJUMP:
        timed_text_set(notice, now_s, "MISJUMP: THIS IS WITCHSPACE");
        /* fall through */
    case TRAVEL_HYPERSPACE:
    case TRAVEL_GALACTIC:
        career_state->cues |= CUE_HYPERSPACE;
        break;
    case TRAVEL_STARTED_OVER:
        career_state_choose(career_state, career_state->commander.system.index);
        career_state_remark(career_state, now_s, false, "A clean sheet. Good luck, Commander.");
        break;
    default:
        break;
    }
}

static void apply_docking(CareerState *career_state, const DockingNews *news, double now_s)
{
    ShortText sum = format_credits(news->contract_tenths);
    career_state->briefing = news->briefing;
    if (news->contract == CONTRACT_DELIVERED) {
        career_state_remark(career_state, now_s, false, "Special Cargo delivered: +%s Cr",
                            sum.text);
        career_state->cues |= CUE_CASH;
    } else if (news->contract == CONTRACT_HALVED) {
        career_state_remark(career_state, now_s, true, "Your Special Cargo is now worth %s Cr.",
                            sum.text);
    } else if (news->contract == CONTRACT_EXPIRED) {
        career_state_remark(career_state, now_s, true,
                            "Your Special Cargo is too late to be worth anything.");
    }
}

static void apply_news(CareerState *career_state, TimedText *notice, const News *news, double now_s)
{
    ShortText good = format_upper(news->what < GOOD_COUNT ? good_name(news->what) : "");
    switch (news->kind) {
    case NEWS_BOUNTY:
        timed_text_set(notice, now_s, "BOUNTY %s CR", format_credits(news->tenths).text);
        career_state->cues |= CUE_CASH;
        break;
    case NEWS_PRAISE:
        timed_text_set(notice, now_s, "FINE SHOOTING, COMMANDER!");
        break;
    case NEWS_SCOOPED:
        timed_text_set(notice, now_s, "%s SCOOPED", good.text);
        career_state->cues |= CUE_SCOOP;
        break;
    case NEWS_JETTISONED:
        timed_text_set(notice, now_s, "%s JETTISONED", good.text);
        break;
    case NEWS_CARGO_BROKEN:
        timed_text_set(notice, now_s, "%s DESTROYED", good.text);
        break;
    case NEWS_EQUIPMENT_BROKEN:
        if (news->what < EQUIPMENT_COUNT)
            timed_text_set(notice, now_s, "%s DESTROYED",
                           format_upper(equipment_spec(news->what)->name).text);
        break;
    case NEWS_INSURANCE:
        career_state->loss.insurance_tenths = news->tenths;
        break;
    default:
        break;
    }
}

static void apply_saved_game(CareerState *career_state, MsgSavedGame saved, double now_s)
{
    career_state->has_saved_game = true;
    career_state->saved_game = saved;
    if (saved.requested) {
        career_state->cues |= CUE_CASH;
        career_state_remark(career_state, now_s, false, "Saved. If the worst happens, it did not.");
    }
}

const char *career_state_notice_words(const CareerState *career_state, Notice notice)
{
    if (career_state->hard_rules.mass_lock && notice == NOTICE_JUMP_HOSTILE)
        return "NO JUMP: MASS LOCKED BY A SHIP";
    if (career_state->hard_rules.mass_lock && notice == NOTICE_JUMP_STATION)
        return "NO JUMP: INSIDE THE SAFE ZONE";
    return notice_words(notice);
}

void career_state_apply(CareerState *career_state, TimedText *notice, const Message *message,
                        double now_s)
{
    switch (message->type) {
    case MSG_RULES:
        career_state->rules = message->rules;
        break;
    case MSG_HARD_RULES:
        career_state->hard_rules = message->hard_rules;
        career_state->has_saved_game &= message->hard_rules.saved_games;
        break;
    case MSG_SAVED_GAME:
        apply_saved_game(career_state, message->saved_game, now_s);
        break;
    case MSG_FINANCES:
        career_state->finances = message->finances;
        break;
    case MSG_COMMANDER:
        apply_commander(career_state, &message->commander, now_s);
        break;
    case MSG_DEAL_ANSWER:
        apply_answer(career_state, &message->deal_answer, now_s);
        break;
    case MSG_TRAVEL:
        apply_travel(career_state, notice, message->travel.kind, now_s);
        break;
    case MSG_DOCKING_NEWS:
        apply_docking(career_state, &message->docking_news, now_s);
        break;
    case MSG_NEWS:
        apply_news(career_state, notice, &message->news, now_s);
        break;
    case MSG_NOTICE:
        if (message->notice.code == NOTICE_ENERGY_BOMB) {
            career_state->cues |= CUE_ENERGY_BOMB;
            career_state->flash_until_s = now_s + BOMB_FLASH_SECONDS;
        }
        break;
    case MSG_COMMANDER_LIST:
        career_state->commander_list = message->commander_list;
        break;
    case MSG_PAUSED:
        career_state->paused = message->paused.paused;
        break;
    case MSG_KILL:
        if (career_state->open && message->kill.you_died) {
            career_state->loss.unseen = true;
            career_state->loss.kill = message->kill;
        }
        break;
    default:
        break;
    }
    job_state_apply(career_state, notice, message, now_s);
}
