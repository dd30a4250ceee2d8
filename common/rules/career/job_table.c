#include "common/rules/career/job_table.h"

#include <assert.h>

static const JobSpec KINDS[JOB_KIND_COUNT] = {
    [JOB_NONE] = {"None", "", .stage_count = 1, .stages = {{{.kind = OBJECTIVE_NONE}, 0, ""}}},
    [JOB_HAULAGE] =
        {"Haulage", "Sealed crates. Somebody has talked, so expect company on arrival.",
         .pay_cr = 250, .tonnes = 4, .tonnes_per_grade = 2, .extra_wave_from_grade = 2,
         .stage_count = 1,
         .stages = {{{OBJECTIVE_FLY_TO, .site = SITE_STATION}, 1, "Dock at the station"}}},
    [JOB_PASSENGERS] =
        {"Passengers",
         "They must consult the hermit on the way. Others would rather they did "
         "not.",
         .pay_cr = 320, .tonnes = 2, .stage_count = 2,
         .stages = {{{OBJECTIVE_REACH, .site = SITE_HERMIT, .target = TYPE_ROCK_HERMIT},
                     1,
                     "Fly close to the hermit"},
                    {{OBJECTIVE_FLY_TO, .site = SITE_STATION}, 1, "Dock at the station"}}},
    [JOB_PIRATE] =
        {"Pirate", "Wanted, and not for a chat. The bounty is yours as well.", .pay_cr = 220,
         .may_be_local = true, .stage_count = 1,
         .stages = {{{OBJECTIVE_DESTROY, .site = SITE_HAUNT}, 1, "Destroy the named pirate"}}},
    [JOB_ESCORT] = {"Escort", "A slow freighter, and three waves. Hit a raider to draw it off.",
                    .pay_cr = 380, .may_be_local = true, .stage_count = 1,
                    .stages = {{{OBJECTIVE_PROTECT, .site = SITE_LANE, .target = TYPE_PYTHON},
                                3,
                                "Protect the freighter"}}},
    [JOB_RESCUE] =
        {"Rescue", "An escape pod is adrift among the rocks. You need no scoops.", .pay_cr = 230,
         .may_be_local = true, .stage_count = 2,
         .stages = {{{OBJECTIVE_REACH, .site = SITE_FIELD, .target = TYPE_ESCAPE_POD},
                     1,
                     "Fly close to the pod"},
                    {{OBJECTIVE_FLY_TO, .site = SITE_STATION}, 0, "Dock at the station"}}},
};

static const JobGradeSpec GRADES[JOB_GRADES] = {
    {"Unknown", 0, 100},  {"Handy", 4, 130},         {"Reliable", 14, 160},
    {"Trusted", 36, 195}, {"Sought After", 80, 250}, {"Legendary", 160, 320},
};

const JobSpec *job_spec(JobKind kind)
{
    assert(kind < JOB_KIND_COUNT);
    return &KINDS[kind];
}

const JobGradeSpec *job_grade_spec(int grade)
{
    assert(grade >= 0 && grade < JOB_GRADES);
    return &GRADES[grade];
}

int job_grade_for(int standing)
{
    int grade = JOB_GRADES - 1;
    while (standing < GRADES[grade].standing)
        grade--;
    return grade;
}
