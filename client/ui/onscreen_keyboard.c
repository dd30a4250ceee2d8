#include "client/ui/onscreen_keyboard.h"

enum { KEY_COLUMNS = 20, KEY_ROWS = 4, KEY_COUNT = KEY_COLUMNS * KEY_ROWS, KEY_CELLS = 3 };

static const char KEYS[KEY_COUNT + 1] = "abcdefghijklm 123.:-"
                                        "nopqrstuvwxyz 456,!?"
                                        "ABCDEFGHIJKLM 789/'@"
                                        "NOPQRSTUVWXYZ _0+#&*";

void onscreen_keyboard_update(Ui *ui)
{
    UiState *memory = ui->memory;
    int across = ui_pressed(ui, ACTION_RIGHT) - ui_pressed(ui, ACTION_LEFT);
    int down = ui_pressed(ui, ACTION_DOWN) - ui_pressed(ui, ACTION_UP);
    int column = (memory->keyboard_key + across + KEY_COLUMNS) % KEY_COLUMNS;
    int row = (memory->keyboard_key / KEY_COLUMNS + down + KEY_ROWS) % KEY_ROWS;
    memory->keyboard_key = row * KEY_COLUMNS + column;
    if (ui_pressed(ui, ACTION_ACCEPT))
        SDL_strlcat(ui->events.typed, (char[]){KEYS[memory->keyboard_key], '\0'},
                    sizeof ui->events.typed);
    if (ui_pressed(ui, ACTION_ALTERNATE))
        keylog_press(ui->keys, ACTION_ERASE);
    if (ui_pressed(ui, ACTION_BACK) || !ui->keys->pad_in_use)
        memory->keyboard_open = false;
}

void onscreen_keyboard_draw(Ui *ui)
{
    ui->area = canvas_bounds(&ui->canvas);
    ui->area = ui_cut_bottom(ui, KEY_ROWS + 2);
    canvas_fill(&ui->canvas, ui->area, COLOUR_BLACK);
    ui_rule(ui, 0, ui->area.y, ui->area.width, ui_ink(ui, INK_BORDER));
    ui_narrow(ui, KEY_COLUMNS * KEY_CELLS);
    int width = KEY_CELLS * ui->cell_width, top = ui->area.y + ui->cell_height / 2;
    for (int key = 0; key < KEY_COUNT; key++) {
        Rect box = {ui->area.x + key % KEY_COLUMNS * width,
                    top + key / KEY_COLUMNS * ui->cell_height, width, ui->cell_height};
        if (key == ui->memory->keyboard_key)
            canvas_box(&ui->canvas, box, ui_ink(ui, INK_ACCENT));
        ui_print(ui, box, ui_ink(ui, INK_TEXT), ALIGN_CENTRE,
                 KEYS[key] == ' ' ? "␣" : (char[]){KEYS[key], '\0'});
    }
    ui->footer = ui_cut_bottom(ui, 1);
    ui_hint(ui, ACTION_ACCEPT, "Type");
    ui_hint(ui, ACTION_ALTERNATE, "Erase");
    ui_hint(ui, ACTION_BACK, "Done");
}
