#include "client/state/community.h"

#include <string.h>

#include "client/state/json.h"
#include "common/base/util.h"

int64_t community_time_s(const Community *community, double now_s)
{
    return community->greeted_s + (int64_t)fmax(0, now_s - community->greeted_local_s);
}

/* Moves the items from `place` on down by one. The last is lost if the array was full. */
static void make_room(void *items, int *count, int capacity, int place, size_t size)
{
    *count = min_int(*count + 1, capacity);
    char *gap = (char *)items + (size_t)place * size;
    memmove(gap + size, gap, (size_t)(*count - 1 - place) * size);
}

/* When the list is full, the oldest event of another system goes, so an old honour still fits. */
static void apply_event(Community *community, const MsgGalaxyEvent *news)
{
    MsgGalaxyEvent *events = community->events;
    int place = 0, *count = &community->event_count;
    while (place < *count && events[place].event.id > news->event.id)
        place++;
    if (place == *count || events[place].event.id != news->event.id) {
        for (int i = *count - 1; *count == COMMUNITY_EVENTS_MAX; i--) {
            if (i > 0 && system_id_equal(events[i].event.system, news->event.system))
                continue;
            memmove(events + i, events + i + 1, (size_t)(--*count - i) * sizeof *events);
            place -= i < place;
        }
        make_room(events, count, COMMUNITY_EVENTS_MAX, place, sizeof *events);
    }
    events[place] = *news;
}

bool community_was_missed(const Community *community, const Headline *headline)
{
    return headline->id > community->news_read && headline->time_s < community->greeted_s;
}

int community_unseen_news(const Community *community)
{
    int count = 0;
    while (count < community->headline_count &&
           community->headlines[count].id > community->news_seen)
        count++;
    return count;
}

static void apply_headline(Community *community, CareerState *career_state, Radio *radio,
                           const Headline *headline, double now_s)
{
    make_room(community->headlines, &community->headline_count, COMMUNITY_HEADLINES_MAX, 0,
              sizeof *headline);
    community->headlines[0] = *headline;
    if (community_was_missed(community, headline))
        career_state_remark(career_state, now_s, false, "While you were away: %s on the News page.",
                            format_count(community_unseen_news(community), "headline").text);
    /* A start is not announced, because one follows each login and each end. */
    else if (headline->id > community->news_read && headline->kind != HEADLINE_EVENT_BEGUN)
        radio_add_entry(radio, RADIO_ENTRY_NEWS, now_s, "%s", headline->text);
}

ShortText community_parcel_text(const Parcel *parcel)
{
    if (parcel->units > 0)
        return format_text("%s of %s", format_units(parcel->good, parcel->units).text,
                           good_name(parcel->good));
    return parcel->cash_tenths > 0 ? format_text("%s Cr", format_credits(parcel->cash_tenths).text)
                                   : (ShortText){""};
}

static void announce_letter(CareerState *career_state, Radio *radio, const Letter *letter,
                            double now_s)
{
    ShortText parcel = community_parcel_text(&letter->parcel);
    ShortText line =
        letter->kind == LETTER_RETURNED ? format_text("%s", letter->text)
        : !letter->collected ? format_text("%s has left you %s at %s.", letter->from, parcel.text,
                                           system_at(letter->station).name)
        : parcel.text[0]     ? format_text("%s has sent you %s.", letter->from, parcel.text)
                             : format_text("You have a letter from %s.", letter->from);
    radio_add_entry(radio, RADIO_ENTRY_NEWS, now_s, "%s", line.text);
    career_state_remark(career_state, now_s, letter->kind == LETTER_RETURNED, "%s", line.text);
    career_state->cues |= career_state->refused ? CUE_REFUSED
                          : parcel.text[0]      ? CUE_CASH
                                                : CUE_MILESTONE;
}

/* Returns where it was. A blocked sender's letters go last, as only they can lift the block. */
static int drop_old_letter(Community *community)
{
    Letter *letters = community->letters;
    int last = --community->letter_count, old = last;
    while (old >= 0 && letters[old].blocked)
        old--;
    old = old < 0 ? last : old;
    memmove(letters + old, letters + old + 1, (size_t)(last - old) * sizeof *letters);
    return old;
}

static void apply_letter(Community *community, const Letter *letter)
{
    Letter *letters = community->letters;
    int place = 0;
    while (place < community->letter_count && letters[place].id > letter->id)
        place++;
    if (place == community->letter_count || letters[place].id != letter->id) {
        if (community->letter_count == MAILBOX_SIZE)
            place -= drop_old_letter(community) < place;
        make_room(letters, &community->letter_count, MAILBOX_SIZE, place, sizeof *letters);
    }
    letters[place] = *letter;
}

void community_apply(Community *community, CareerState *career_state, Radio *radio,
                     const Message *message, double now_s)
{
    switch (message->type) {
    case MSG_COMMUNITY:
        community->rules = message->community.rules;
        community->greeted_s = message->community.now_s;
        community->greeted_local_s = now_s;
        community->news_read = community->news_seen = message->community.news_read;
        community->event_count = community->headline_count = 0;
        community->honours_asked = false;
        break;
    case MSG_GALAXY_EVENT:
        apply_event(community, &message->galaxy_event);
        break;
    case MSG_HEADLINE:
        apply_headline(community, career_state, radio, &message->headline, now_s);
        break;
    case MSG_LETTER:
        apply_letter(community, &message->letter.letter);
        community->letters_unseen += message->letter.is_new;
        if (message->letter.is_new)
            announce_letter(career_state, radio, &message->letter.letter, now_s);
        break;
    case MSG_POST_ANSWER:
        community->post_answer = message->post_answer;
        community->post_answers++;
        break;
    default:
        break;
    }
}

const MsgGalaxyEvent *community_event_at(const Community *community, SystemId system, double now_s)
{
    for (int i = 0; i < community->event_count; i++) {
        const GalaxyEvent *event = &community->events[i].event;
        if (system_id_equal(event->system, system))
            return galaxy_event_effect(event, community_time_s(community, now_s))
                       ? &community->events[i]
                       : NULL;
    }
    return NULL;
}

ShortText community_progress_text(const GalaxyEvent *event)
{
    if (galaxy_event_points_wanted(event, true) > 0)
        return format_text("Kill %s", galaxy_event_warlord(event).text);
    int done = event->progress_points, all = done + galaxy_event_points_wanted(event, false);
    if (done == event->target_points)
        return format_text("Done");
    return format_text("%d of %d %s", done / EVENT_POINTS_PER_UNIT, all / EVENT_POINTS_PER_UNIT,
                       galaxy_event_spec(event->kind)->units);
}

void community_describe(const Community *community, cJSON *json)
{
    cJSON *events = cJSON_AddArrayToObject(json, "events");
    for (int i = 0; i < community->event_count; i++) {
        const GalaxyEvent *event = &community->events[i].event;
        cJSON *item = json_add_item(events);
        cJSON_AddStringToObject(item, "kind", galaxy_event_spec(event->kind)->word);
        cJSON_AddStringToObject(item, "system", system_at(event->system).name);
        cJSON_AddStringToObject(item, "state", galaxy_event_state_word(event->state));
        json_add_rounded(item, "progress", (double)event->progress_points / EVENT_POINTS_PER_UNIT);
        json_add_rounded(item, "target", (double)event->target_points / EVENT_POINTS_PER_UNIT);
        json_add_rounded(item, "own",
                         (double)community->events[i].own_points / EVENT_POINTS_PER_UNIT);
    }
    cJSON *news = cJSON_AddArrayToObject(json, "news");
    for (int i = 0; i < community->headline_count; i++) {
        cJSON *item = json_add_item(news);
        cJSON_AddStringToObject(item, "text", community->headlines[i].text);
        cJSON_AddBoolToObject(item, "missed",
                              community_was_missed(community, &community->headlines[i]));
    }
    cJSON *mail = cJSON_AddArrayToObject(json, "mail");
    for (int i = 0; i < community->letter_count; i++) {
        const Letter *letter = &community->letters[i];
        cJSON *item = json_add_item(mail);
        cJSON_AddStringToObject(item, "from", letter->from);
        cJSON_AddStringToObject(item, "text", letter->text);
        cJSON_AddStringToObject(item, "parcel", community_parcel_text(&letter->parcel).text);
        cJSON_AddBoolToObject(item, "collected", letter->collected);
    }
}
