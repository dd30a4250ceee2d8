/* Following a pilot, from their cockpit or from behind their ship. */
#include <stdio.h>

#include "client/screens/hud.h"
#include "client/screens/screens.h"

typedef struct {
    DamageFlash damage;
    bool chasing;
} Spectating;

static void watch_another(App *app, int8_t step)
{
    connection_send(&app->connection, &(Message){.type = MSG_WATCH, .watch = {step}});
}

static void frame(App *app, Ui *ui, void *state)
{
    Spectating *spectating = state;
    const Sky *sky = app->connection.sky;
    SpaceView view = {.damage = &spectating->damage};
    char caption[UI_TEXT_SIZE] = "Waiting for a pilot";
    if (sky->aboard) {
        view.outside = spectating->chasing || sky->cockpit.lamps & LAMP_WRECKED;
        view.eye = space_chase_eye(ui->renderer, sky->type);
        snprintf(caption, sizeof caption, "Watching %s", sky->name);
    }
    hud_draw_cockpit(ui, sky, &view);

    ui->footer = (Rect){ui->area.x, ui->area.y + ui->area.height - ui->cell_height, ui->area.width,
                        ui->cell_height};
    if (ui_hint(ui, ACTION_PREVIOUS_PILOT, "Previous"))
        watch_another(app, -1);
    if (ui_hint(ui, ACTION_NEXT_PILOT, "Next pilot"))
        watch_another(app, 1);
    spectating->chasing ^= ui_hint(ui, ACTION_CAMERA, "Camera");
    if (ui_hint(ui, ACTION_MENU, "Menu"))
        app_push(app, &SCREEN_MENU);
    hud_draw_reports(app, ui, caption);
}

static void describe(const App *app, const void *state, cJSON *json)
{
    const Sky *sky = app->connection.sky;
    cJSON_AddStringToObject(json, "watching", sky && sky->aboard ? sky->name : "");
    cJSON_AddStringToObject(json, "camera",
                            ((const Spectating *)state)->chasing ? "chase" : "cockpit");
}

const Screen SCREEN_SPECTATING = {.name = "spectating",
                                  .when = WHEN_WATCHING,
                                  .ground = GROUND_NONE,
                                  .state_size = sizeof(Spectating),
                                  .frame = frame,
                                  .describe = describe};
