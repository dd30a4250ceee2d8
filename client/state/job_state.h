/* The client's copy of what the server says about jobs and places, and the course that the pilot
 * has chosen. The job in hand is in the commander's `work`. */
#pragma once

#include <cJSON.h>

#include "client/state/format.h"
#include "client/state/timed_text.h"
#include "client/state/view_state.h"
#include "proto/messages/message.h"

typedef struct CareerState CareerState;

typedef struct {
    MsgPlayRules rules; /* all off if the server has none of this */
    JobBoard board;
    MsgMarkers markers;
    Site picked;      /* by the pilot, until they leave the system or the job moves on */
    Site course_sent; /* to the server */
} JobState;

/* Call it after the rest of the career has seen the message. */
void job_state_apply(CareerState *career_state, TimedText *notice, const Message *message,
                     double now_s);

/* The site of the job's objective if that is in this system, or SITE_NONE. */
Site job_state_site(const CareerState *career_state);

/* Whether the compass can be set to a site of this system. */
bool job_state_offers_site(const CareerState *career_state, Site site);

/* Where the compass points and the in-system jump leads: the pilot's choice, or else the job's
 * site, or else the station. SITE_NONE if the server has no use for a course. */
Site job_state_course(const CareerState *career_state);

/* Picks the next site that is offered. */
void job_state_next_course(CareerState *career_state);

/* Adds the names of marked objects, and the compass's goal. */
void job_state_annotate(const CareerState *career_state, ViewState *view_state);

/* "Pirate: Mad Mab Quill", or the host's title. */
ShortText job_title(const Job *job);

/* What to do next, as a sentence without its full stop. */
ShortText job_orders(const CareerState *career_state);

void job_state_describe(const CareerState *career_state, cJSON *json);
