/* The first run: a name, a control scheme and where to begin, one question at a time. */
#include "client/screens/menus/menus.h"
#include "client/screens/settings/settings.h"
#include "client/screens/start/start.h"
#include "client/screens/training/training.h"
#include "client/state/format.h"
#include "client/ui/dialog.h"
#include "client/ui/widgets.h"
#include "common/base/util.h"
#include "common/platform/target.h"

enum { PANEL_ROWS = 10, MENU_COLUMNS = 36 };

typedef enum { ASKING_NAME, ASKING_SCHEME, ASKING_START } Question;

typedef struct {
    Question question;
    char name[NAME_SIZE];
    Error error;
} Welcome;

static const struct {
    Scheme scheme;
    const char *label, *help;
} SCHEMES[SCHEME_COUNT] = {
    {SCHEME_MODERN, "Mouse and keyboard", "Steer with the mouse and click to fire."},
    {SCHEME_STANDARD, "Keyboard", "Steer with the arrows. Space speeds up."},
    {SCHEME_GAMEPAD, "Gamepad", "The left stick steers and the right trigger fires."},
    {SCHEME_BBC, "BBC Micro keys", "As in 1984, with digits for the red keys."},
    {SCHEME_C64, "Commodore 64 keys", "As in 1985, with the views on F1, F3, F5 and F7."},
};

static void open_solo(ScreenContext *context)
{
    screens_push(context->screens, &SCREEN_SOLO);
}

static const struct {
    const char *label, *help;
    void (*start)(ScreenContext *context);
} STARTS[] = {
    {"Tutorial", "Ten minutes, to a first kill and a first profit.", tutorial_start},
    {"Start a career", "A Cobra, 100 credits and eight galaxies.", open_solo},
    {"Quick match", "Straight into a dogfight with AI pilots.", start_quick_match},
    {"Main menu", "Join friends, host a game, or change more settings.", NULL},
};

static void ask(Welcome *welcome, Ui *ui, Question question)
{
    welcome->question = question;
    ui->memory->focus = 0;
    for (int i = 0; i < SCHEME_COUNT && question == ASKING_SCHEME; i++)
        if (ui->keys->pad_in_use && SCHEMES[i].scheme == SCHEME_GAMEPAD)
            ui->memory->focus = i;
}

static void ask_name(Profile *profile, Ui *ui, Welcome *welcome, Rect note)
{
    ui_text(ui, INK_TEXT, ALIGN_CENTRE, "What shall we call you, Commander?\n\n");
    ui_narrow(ui, MENU_COLUMNS);
    bool entered = ui_field(ui, "Name", welcome->name, sizeof welcome->name);
    ui_cut_top(ui, 1);
    entered |= ui_button(ui, "Continue");
    entered |= ui_hint(ui, ACTION_ACCEPT, ui->keys->pad_in_use ? "Choose" : "Continue");
    if (entered &&
        profile_rename(profile, *welcome->name ? welcome->name : profile->name, &welcome->error))
        ask(welcome, ui, ASKING_SCHEME);
    if (welcome->error.text[0])
        settings_note(ui, note, INK_CAUTION, welcome->error.text);
    else
        settings_note(ui, note, INK_DIM,
                      format_text("Leave it empty to be %s.", profile->name).text);
}

static void ask_scheme(Profile *profile, Ui *ui, Welcome *welcome, Rect note)
{
    ui_text(ui, INK_TEXT, ALIGN_CENTRE, "How would you like to fly?\n\n");
    ui_narrow(ui, MENU_COLUMNS);
    for (int i = 0; i < SCHEME_COUNT; i++) {
        if (ui_button(ui, SCHEMES[i].label)) {
            profile->preferences.scheme = SCHEMES[i].scheme;
            profile->preferences.welcomed = true;
            profile_commit(profile);
            ask(welcome, ui, ASKING_START);
            return;
        }
        if (ui_last_focused(ui))
            settings_note(ui, note, INK_DIM, SCHEMES[i].help);
    }
    ui_hint(ui, ACTION_ACCEPT, "Choose");
}

static void ask_start(ScreenContext *context, Ui *ui, Rect note)
{
    ui_text(ui, INK_TEXT, ALIGN_CENTRE, "Where to, Commander %s?\n\n", context->profile->name);
    ui_narrow(ui, MENU_COLUMNS);
    for (int i = 0; i < COUNT_OF(STARTS); i++) {
        if (ui_button(ui, STARTS[i].label)) {
            screens_pop(context->screens);
            if (STARTS[i].start)
                STARTS[i].start(context);
        }
        if (ui_last_focused(ui))
            settings_note(ui, note, INK_DIM, STARTS[i].help);
    }
    ui_hint(ui, ACTION_ACCEPT, "Choose");
}

static void frame(ScreenContext *context, Ui *ui, void *state)
{
    Welcome *welcome = state;
    Question question = welcome->question;
    bool warning = IN_BROWSER && question == ASKING_NAME;
    ui_panel(ui, "Welcome to Witchspace", SETTINGS_COLUMNS,
             PANEL_ROWS + (warning ? SETTINGS_NOTE_ROWS : 0));
    if (warning)
        settings_note(ui, settings_cut_note(ui), INK_CAUTION, BROWSER_KEY_WARNING);
    Rect note = settings_cut_note(ui);
    if (question == ASKING_NAME)
        ask_name(context->profile, ui, welcome, note);
    else if (question == ASKING_SCHEME)
        ask_scheme(context->profile, ui, welcome, note);
    else
        ask_start(context, ui, note);
    if (welcome->question == ASKING_START && context->invited) {
        screens_pop(context->screens);
        return;
    }
    if (welcome->question != question)
        ui->next_focus = 0; /* the next question has lines of its own */
    if (!ui_hint(ui, ACTION_BACK, question == ASKING_NAME ? "Later" : "Back"))
        return;
    if (question == ASKING_NAME)
        screens_pop(context->screens);
    else
        ask(welcome, ui, question - 1);
}

const Screen SCREEN_WELCOME = {
    .name = "welcome", .contexts = CONTEXT_MENU, .state_size = sizeof(Welcome), .frame = frame};

static void settings_error_frame(ScreenContext *context, Ui *ui, UNUSED void *state)
{
    char text[UI_TEXT_SIZE];
    snprintf(text, sizeof text,
             "%s\n\nThe rest of the file is in use. A copy of it will be kept when a setting is "
             "next saved.",
             context->profile->settings_error.text);
    if (ui_alert(ui, "A mistake in your settings", text))
        screens_pop(context->screens);
}

const Screen SCREEN_SETTINGS_ERROR = {
    .name = "mistake", .contexts = CONTEXT_MENU, .frame = settings_error_frame};
