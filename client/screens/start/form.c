#include "client/screens/start/form.h"

#include "client/ui/widgets.h"

void form_choose_preset(Ui *ui, CareerPreset *preset)
{
    int index = (int)*preset;
    ui_choice(ui, "Preset", &index, CAREER_PRESET_NAMES, CAREER_PRESET_COUNT);
    *preset = (CareerPreset)index;
}

const char *form_preset_help(CareerPreset preset)
{
    static const char *const HELP[CAREER_PRESET_COUNT] = {
        "Classic: 100 Cr and a pulse laser, as in 1984.",
        "Evening: 5,000 Cr, a beam laser, E.C.M., scoops and a docking computer. Hulls cost a "
        "tenth."};
    return HELP[preset];
}

ShortText form_preset_setting(CareerPreset preset)
{
    return format_text("universe.preset=%s", CAREER_PRESET_NAMES[preset]);
}

void form_explain(Ui *ui, const Error *error, const char *help)
{
    bool has_error = error->text[0];
    ui_text(ui, has_error ? INK_CAUTION : INK_DIM, ALIGN_CENTRE, "\n%s",
            has_error ? error->text : help);
}
