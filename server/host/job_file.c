#include "server/host/job_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/text.h"
#include "common/base/util.h"
#include "common/platform/files.h"
#include "common/platform/options_file.h"

enum { OPTION_NAME_SIZE = 16, SYSTEM_TEXT_SIZE = 32 };

/* A section as it is written. */
typedef struct {
    JobKind kind;
    char title[JOB_TITLE_SIZE];
    char from[SYSTEM_TEXT_SIZE], to[SYSTEM_TEXT_SIZE];
    int galaxy, grade, pay_cr;
} Section;

static const char *const KINDS[JOB_KIND_COUNT] = {[JOB_HAULAGE] = "haulage",
                                                  [JOB_PASSENGERS] = "passengers",
                                                  [JOB_PIRATE] = "pirate",
                                                  [JOB_ESCORT] = "escort",
                                                  [JOB_RESCUE] = "rescue"};

static bool check_title(const char *title, Error *error)
{
    return text_is_plain(title, strlen(title)) ||
           error_set(error, "it must be plain text; save the file as UTF-8");
}

static const Option KEYS[] = {
    {"kind", OPTION_CHOICE(Section, kind, KINDS)},
    {"title", OPTION_TEXT(Section, title), .check = check_title},
    {"from", OPTION_TEXT(Section, from)},
    {"to", OPTION_TEXT(Section, to)},
    {"galaxy", OPTION_INTEGER(Section, galaxy, 1, GALAXY_COUNT)},
    {"grade", OPTION_INTEGER(Section, grade, 1, JOB_GRADES)},
    {"pay", OPTION_INTEGER(Section, pay_cr, 1, JOB_PAY_TENTHS_MAX / 10)},
};

/* The settings' reader needs a row for each key of each section. */
typedef struct {
    Option rows[HOST_JOBS_MAX * COUNT_OF(KEYS)];
    char names[HOST_JOBS_MAX * COUNT_OF(KEYS)][OPTION_NAME_SIZE];
    Section sections[HOST_JOBS_MAX];
} Form;

static bool read_form(Form *form, const char *path, Error *error)
{
    for (int row = 0; row < COUNT_OF(form->rows); row++) {
        int section = row / COUNT_OF(KEYS);
        Option *option = &form->rows[row];
        *option = KEYS[row % COUNT_OF(KEYS)];
        snprintf(form->names[row], OPTION_NAME_SIZE, "job%d.%s", section + 1, option->name);
        option->name = form->names[row];
        option->offset += section * sizeof(Section);
    }
    if (path_info(path).kind == PATH_OTHER) /* a pipe would keep a reload, and the tick, waiting */
        return error_set(error, "%s is not a plain file", path);
    OptionsReport report;
    bool read = options_read_file(&(OptionTable){form->rows, COUNT_OF(form->rows)}, form->sections,
                                  path, &report, error);
    text_buffer_free(&report.warnings);
    return read && (!report.mistake.text[0] || error_set(error, "%s", report.mistake.text));
}

static bool find_system(const Galaxy *galaxy, const char *key, const char *name, SystemId *found,
                        Error *error)
{
    int index = galaxy_find_exact(galaxy, name);
    if (index < 0)
        return error_set(error, "%s must name a system of galaxy %d, and '%s' does not", key,
                         galaxy->systems[0].id.galaxy + 1, name);
    *found = galaxy->systems[index].id;
    return true;
}

static bool convert(const Section *section, HostJob *job, Error *error)
{
    if (section->kind == JOB_NONE) {
        bool unused = !section->title[0] && !section->from[0] && !section->to[0] &&
                      section->galaxy + section->grade + section->pay_cr == 0;
        return unused || error_set(error, "it needs a kind");
    }
    *job = (HostJob){
        .kind = section->kind, .grade = max_int(section->grade - 1, 0), .pay_cr = section->pay_cr};
    memcpy(job->title, section->title, sizeof job->title);
    Galaxy galaxy;
    galaxy_generate(&galaxy, max_int(section->galaxy - 1, 0));
    if (!find_system(&galaxy, "from", section->from, &job->from, error) ||
        !find_system(&galaxy, "to", section->to[0] ? section->to : section->from, &job->to, error))
        return false;
    return job_spec(job->kind)->may_be_local || !system_id_equal(job->from, job->to) ||
           error_set(error, "a job of this kind needs a `to` that is another system");
}

bool job_file_read(const char *path, HostJob jobs[HOST_JOBS_MAX], Error *error)
{
    Form *form = allocate(1, sizeof *form);
    HostJob fresh[HOST_JOBS_MAX] = {0};
    bool ok = read_form(form, path, error);
    for (int i = 0; ok && i < HOST_JOBS_MAX; i++) {
        Error cause;
        ok = convert(&form->sections[i], &fresh[i], &cause) ||
             error_set(error, "%s, [job%d]: %s", path, i + 1, cause.text);
    }
    if (ok)
        memcpy(jobs, fresh, sizeof fresh);
    free(form);
    return ok;
}
