/* Shows why a game could not be joined or has ended, and offers what to do next. */
#include <stdio.h>

#include "client/screens/join/join.h"
#include "client/screens/settings/settings.h"
#include "client/ui/dialog.h"
#include "client/ui/widgets.h"
#include "common/base/util.h"
#include "common/platform/target.h"

enum { PANEL_COLUMNS = 52, KEY_HALF = PUBLIC_KEY_TEXT_SIZE / 2 };

static const char *const TITLES[REFUSAL_COUNT] = {
    [REFUSAL_NONE] = "Cannot play",
    [REFUSAL_VERSION] = "Different version",
    [REFUSAL_PASSWORD] = "Password needed",
    [REFUSAL_FULL] = "Server full",
    [REFUSAL_BANNED] = "Banned",
    [REFUSAL_NOT_ALLOWED] = "Private server",
    [REFUSAL_BAD_NAME] = "Name refused",
    [REFUSAL_NAME_TAKEN] = "Name taken",
    [REFUSAL_NO_SPECTATORS] = "No spectators",
    [REFUSAL_SHUTDOWN] = "Server closed",
    [REFUSAL_BAD_CODE] = "Code refused",
    [REFUSAL_LINK_LOST] = "Link lost",
    [REFUSAL_NO_ANSWER] = "No answer",
    [REFUSAL_BAD_ADDRESS] = "Unknown address",
    [REFUSAL_WRONG_KEY] = "Wrong server",
};

static void warn_of_new_key(Connection *connection, Ui *ui)
{
    char key[PUBLIC_KEY_TEXT_SIZE], text[UI_TEXT_SIZE];
    public_key_to_text(&connection->offered_key, key);
    snprintf(text, sizeof text,
             "The key given for %s is not the one that it had when you last joined. Its host may "
             "have set it up "
             "afresh, or somebody may be posing as it to learn your password.\n\n"
             "Ask the host whether this is their key:\n%.*s\n%s",
             destination_label(&connection->destination).text, KEY_HALF, key, key + KEY_HALF);
    Answer answer = ui_confirm(ui, "The server's key has changed", text,
                               "Trust the new key and join", "Stay away");
    if (answer == ANSWER_YES)
        connection_trust_new_key(connection);
    if (answer == ANSWER_NO)
        connection_leave(connection);
}

/* Trying again as before would only be refused again. */
static bool needs_other_details(Refusal refusal)
{
    return refusal == REFUSAL_PASSWORD || refusal == REFUSAL_BAD_NAME ||
           refusal == REFUSAL_BAD_CODE;
}

/* These are what a player meets who has a commander here, but on another device. */
static bool code_would_help(Refusal refusal)
{
    return refusal == REFUSAL_NAME_TAKEN || refusal == REFUSAL_NOT_ALLOWED ||
           refusal == REFUSAL_TOO_MANY_COMMANDERS || refusal == REFUSAL_BAD_CODE;
}

static void change_details(Connection *connection, ScreenStack *screens)
{
    Destination destination = connection->destination;
    Error failure = connection->failure;
    if (connection->refusal == REFUSAL_NO_ANSWER) /* the form has no room for all that was tried */
        error_set(&failure, "There was no answer. Check the address, or paste a new invitation.");
    connection_leave(connection);
    screens_set_home(screens, screens->title);
    join_open_with(screens, destination, failure.text);
}

static void open_refusal(ScreenContext *context, UNUSED void *state)
{
    audio_play(context->audio, SOUND_MENU_REFUSE);
}

static void frame(ScreenContext *context, Ui *ui, UNUSED void *state)
{
    Connection *connection = context->connection;
    if (connection->refusal == REFUSAL_SERVER_KEY_CHANGED) {
        warn_of_new_key(connection, ui);
        return;
    }
    const char *title = TITLES[connection->refusal] ? TITLES[connection->refusal] : "Disconnected";
    const char *text = connection->failure.text;
    if (connection->destination.ours) {
        if (ui_alert(ui, title, text))
            connection_leave(connection);
        return;
    }
    bool offers_code = code_would_help(connection->refusal);
    bool offers_key = connection->refusal == REFUSAL_NOT_ALLOWED && !IN_BROWSER;
    ui_panel(ui, title, PANEL_COLUMNS,
             offers_key + ui_text_rows(text, PANEL_COLUMNS) + 3 + offers_code);
    ui_text(ui, INK_TEXT, ALIGN_CENTRE, "%s", text);
    ui_cut_top(ui, 1);
    if (!needs_other_details(connection->refusal) && ui_button(ui, "Try again"))
        connection_join(connection, connection->destination);
    if (ui_button(ui, "Change address, name or password"))
        change_details(context->connection, context->screens);
    if (offers_code && ui_button(ui, "Enter a code from your other device"))
        screens_push(context->screens, &SCREEN_ENTER_CODE);
    if (offers_key)
        settings_offer_public_key(context, ui);
    if (ui_hint(ui, ACTION_BACK, "Title screen"))
        connection_leave(connection);
}

static void describe(const ScreenContext *context, UNUSED const void *state, cJSON *json)
{
    cJSON *refusal = cJSON_AddObjectToObject(json, "refusal");
    cJSON_AddStringToObject(refusal, "reason", refusal_name(context->connection->refusal));
    cJSON_AddStringToObject(refusal, "text", context->connection->failure.text);
}

const Screen SCREEN_REFUSAL = {.name = "refusal",
                               .contexts = CONTEXT_MENU,
                               .frame = frame,
                               .open = open_refusal,
                               .describe = describe};
