#include "server/modes/universe/post.h"

#include <string.h>

#include "common/rules/career/earnings.h"
#include "server/modes/universe/inbox.h"
#include "server/modes/universe/save_queue.h"
#include "server/world/privacy.h"

static const RateLimit POSTS = {.per_s = 0.2, .burst = 10};

static bool take_turn(Career *career)
{
    return rate_take(POSTS, &career->community.posts_full_at_s,
                     game_time_s(career->universe->game));
}

static PostResult check(const Career *career, const MsgPost *post)
{
    const CommunityRules *rules = &career->universe->community_rules;
    const Parcel *parcel = &post->parcel;
    bool has_cash = parcel->cash_tenths > 0, has_cargo = parcel->units > 0;
    if (!career->pilot.commander.docked)
        return POST_NOT_DOCKED;
    if ((has_cash && has_cargo) || !(has_cash || has_cargo || *post->text))
        return POST_MALFORMED;
    if ((has_cash || has_cargo) && !rules->gifts)
        return POST_NO_GIFTS;
    if (*post->text && !rules->mail)
        return POST_NO_MAIL;
    return *post->text && career->player->muted ? POST_MUTED : POST_SENT;
}

/* Changes nothing unless it returns POST_SENT. */
static PostResult take_parcel(Commander *commander, const Parcel *parcel)
{
    if (parcel->units == 0)
        return commander_give(commander, parcel->cash_tenths) ? POST_SENT : POST_NOT_EARNED;
    if (parcel->units > commander->cargo[parcel->good])
        return POST_NOT_ABOARD;
    if (good_contraband(parcel->good)) /* it would give the receiver a record */
        return POST_CONTRABAND;
    if (!commander_can_give_cargo(commander))
        return POST_NOT_EARNED;
    commander->cargo[parcel->good] -= parcel->units;
    return POST_SENT;
}

static LetterRow write_letter(const Career *career, const MsgPost *post)
{
    const Commander *commander = &career->pilot.commander;
    LetterRow row = {
        .letter = {.kind = LETTER_PERSONAL, .parcel = post->parcel, .station = commander->station},
        .sender = career->key,
        .worth_tenths = post->parcel.units * deal_sell_price(commander, post->parcel.good)};
    memcpy(row.letter.text, post->text, sizeof post->text);
    if (privacy_is_public(&career->pilot))
        memcpy(row.letter.from, commander->name, NAME_SIZE);
    else
        registration_print(REGISTRATION_HIDDEN, row.letter.from);
    return row;
}

static Message answer(PostResult result)
{
    return (Message){MSG_POST_ANSWER, .post_answer = {result}};
}

void post_send(Career *career, const MsgPost *post)
{
    Commander before = career->pilot.commander;
    SharedChange change = {SHARED_POST, .dropped_on_failure = true,
                           .post.row = write_letter(career, post)};
    PostResult result = name_clean(post->to, change.post.to) ? check(career, post) : POST_MALFORMED;
    if (result == POST_SENT)
        result = take_turn(career) ? take_parcel(&career->pilot.commander, &post->parcel)
                                   : POST_TOO_FAST;
    Message outcome = answer(result), unsaved = answer(POST_CANNOT_SAVE);
    if (result != POST_SENT) {
        career_send(career, &outcome);
        return;
    }
    save_queue_share(career->universe, change);
    save_queue_add_change(career, &before, &outcome, &unsaved);
}

void post_block(Career *career, MsgBlock block)
{
    if (!take_turn(career))
        return;
    save_queue_share(
        career->universe,
        (SharedChange){SHARED_BLOCK, .inbox = {career->key, block.letter, block.blocked}});
    career->community.mailbox_due = true;
    inbox_check(career);
}
