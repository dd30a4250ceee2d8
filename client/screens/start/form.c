#include "client/screens/start/form.h"

#include "client/ui/widgets.h"

const char *form_solo_folder(CareerPreset preset)
{
    return preset == CAREER_1984 ? "solo-1984" : "solo";
}

void form_choose_preset(Ui *ui, CareerPreset *preset)
{
    int index = (int)*preset;
    ui_choice(ui, "Preset", &index, CAREER_PRESET_NAMES, CAREER_PRESET_COUNT);
    *preset = (CareerPreset)index;
}

const char *form_preset_help(CareerPreset preset)
{
    static const char *const HELP[CAREER_PRESET_COUNT] = {
        "Classic: 100 Cr and a pulse laser.",
        ("Evening: 5,000 Cr, a beam laser, E.C.M., scoops and a docking computer. Hulls cost a "
         "tenth."),
        "1984: no jobs, no events and no mercy. Ships lock your jump, and a bad docking kills."};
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
