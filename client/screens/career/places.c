/* The Places page: what there is in this system, and which of it the compass points to. */
#include "client/screens/career/page.h"
#include "client/screens/hud/hud.h"
#include "common/rules/galaxy/layout.h"

static ShortText detail(const CareerState *career_state, Site site)
{
    const StarSystem *here = career_state_here(career_state);
    if (site == job_state_site(career_state))
        return (ShortText){"Your job"};
    if (site == SITE_FIELD)
        return format_text("%s", good_name(site_ore(here)));
    if (site == SITE_LANE)
        return format_text("%s", here->government == GOVERNMENT_ANARCHY ? "No law" : "Policed");
    if (site == SITE_HAUNT)
        return format_text("%s",
                           here->government <= GOVERNMENT_FEUDAL ? "Big packs" : "Small packs");
    return (ShortText){""};
}

static ObjectType typical_sight(const CareerState *career_state, Site site)
{
    switch (site) {
    case SITE_FIELD:
        return TYPE_ASTEROID;
    case SITE_HAUNT:
        return TYPE_KRAIT;
    case SITE_LANE:
        return TYPE_PYTHON;
    case SITE_HERMIT:
        return TYPE_ROCK_HERMIT;
    default:
        return system_station_type(career_state_here(career_state));
    }
}

static void show_sites(ScreenContext *context, Ui *ui, const Site *sites, int count)
{
    static const UiColumn COLUMNS[] = {
        {"Place", 18, ALIGN_LEFT}, {"", 0, ALIGN_LEFT}, {"Compass", 9, ALIGN_RIGHT}};
    CareerState *career_state = career_of(context);
    Rect note = ui_cut_bottom(ui, max_int(ui_rows(ui) - count - 2, 0));
    UiTable table = ui_table(ui, COLUMNS, COUNT_OF(COLUMNS), count);
    while (ui_table_row(ui, &table)) {
        Site site = sites[table.list.row];
        ui_cell(ui, &table, INK_TEXT, "%s", site_name(site));
        ui_cell(ui, &table, INK_INFO, "%s", detail(career_state, site).text);
        ui_cell(ui, &table, INK_ACCENT, "%s",
                site == job_state_course(career_state) ? "◂ set" : "");
    }
    Site site = sites[clamp_int(table.list.selected, 0, count - 1)];
    ui->area = note;
    ui_text(ui, INK_INFO, ALIGN_LEFT, "%s", site_purpose(site));
    ui_text(ui, INK_DIM, ALIGN_LEFT, "The in-system jump goes wherever the compass is set.");
    hud_draw_ship(ui, ui->area, typical_sight(career_state, site));
    if (ui_hint(ui, ACTION_ACCEPT, "Set the compass") || table.chosen) {
        career_state->jobs.picked = site;
        if (!career_state->commander.docked)
            screens_pop_to(context->screens, 1);
    }
}

static void frame(ScreenContext *context, Ui *ui, UNUSED void *state)
{
    Site sites[SITE_COUNT];
    int count = 0;
    for (Site site = 0; site < SITE_COUNT; site++)
        if (job_state_offers_site(career_of(context), site))
            sites[count++] = site;
    page_begin(context, ui, &PAGE_PLACES, "Places");
    if (count > 0)
        show_sites(context, ui, sites, count);
    else
        ui_text(ui, INK_DIM, ALIGN_CENTRE, "There is nowhere to go here.");
    page_end(career_of(context), context->screens, ui);
}

const Screen PAGE_PLACES = {.name = "places",
                            .contexts = PAGE_CONTEXTS,
                            .background = BACKGROUND_SCREEN_BELOW,
                            .frame = frame};
