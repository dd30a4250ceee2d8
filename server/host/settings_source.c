#include "server/host/settings_source.h"

#include <string.h>

#include "common/platform/files.h"
#include "common/platform/options_file.h"
#include "server/host/job_file.h"

/* A symbolic link to nothing is a file that cannot be read, rather than no file. */
static bool has_file(const SettingsSource *source)
{
    return source->path && (!source->path_may_be_missing || path_exists(source->path) ||
                            path_link_info(source->path).kind == PATH_LINK);
}

static bool read_file(Settings *settings, const char *path, TextBuffer *warnings, Error *error)
{
    OptionsReport report;
    bool read = options_read_file(&settings_table, settings, path, &report, error);
    if (warnings && report.warnings.length > 0)
        text_buffer_puts(warnings, text_buffer_text(&report.warnings));
    text_buffer_free(&report.warnings);
    return read && (!report.mistake.text[0] || error_set(error, "%s", report.mistake.text));
}

static bool apply_override(Settings *settings, const SettingOverride *override, Error *error)
{
    if (override->name)
        return options_set(&settings_table, settings, override->name, override->text, error);
    return options_assign(&settings_table, settings, override->text, error);
}

static bool read_jobs(Settings *settings, const SettingsSource *source, Error *error)
{
    const char *name = settings->jobs_file;
    if (!name[0])
        return true;
    if (!source->path || path_is_absolute(name))
        return job_file_read(name, settings->host_jobs, error);
    char folder[PATH_SIZE], path[PATH_SIZE];
    return path_join(path, path_parent(folder, source->path), name, error) &&
           job_file_read(path, settings->host_jobs, error);
}

bool settings_load(Settings *settings, const SettingsSource *source, TextBuffer *warnings,
                   Error *error)
{
    *settings = settings_default();
    settings->read_from_file = has_file(source);
    if (settings->read_from_file && !read_file(settings, source->path, warnings, error))
        return false;
    for (int i = 0; i < source->override_count; i++)
        if (!apply_override(settings, &source->overrides[i], error))
            return false;
    return read_jobs(settings, source, error);
}

static void apply_live_settings(Settings *settings, const Settings *fresh, TextBuffer *report)
{
    for (int i = 0; i < settings_table.count; i++) {
        const Option *option = &settings_table.rows[i];
        if (!option_differs(option, settings, fresh))
            continue;
        if (option->live)
            option_copy(option, settings, fresh);
        text_buffer_printf(report, "%s %s\n", option->name,
                           option->live ? "changed" : "will change at the next start");
    }
    memcpy(settings->host_jobs, fresh->host_jobs, sizeof settings->host_jobs);
    settings->read_from_file |= fresh->read_from_file;
}

bool settings_reload(Settings *settings, const SettingsSource *source, TextBuffer *report,
                     Error *error)
{
    /* A pipe would be empty the second time, or would keep the tick waiting. */
    if (source->path && path_info(source->path).kind == PATH_OTHER)
        return error_set(error, "cannot read %s again: it is not a plain file", source->path);
    /* Falling back to the defaults would drop the password and the allow-list. */
    SettingsSource strict = *source;
    strict.path_may_be_missing &= !settings->read_from_file;
    Settings fresh;
    if (!settings_load(&fresh, &strict, report, error))
        return false;
    apply_live_settings(settings, &fresh, report);
    return true;
}
