#include "client/screens/training/instruction.h"

#include <stdio.h>
#include <string.h>

#include "common/base/util.h"

#define KEY_MARK "{}"

enum { INSTRUCTION_PANEL_COLUMNS = 76, HEADING_PERCENT = 80 };

/* A stick or a mouse steers with no binding. "Mouse left" would read as a button. */
static const char *steering_label(const KeyLog *keys, Action action)
{
    bool pad = keys->pad_in_use;
    bool inverted = pad ? keys->input_settings.roles[AXIS_ROLE_PAD_PITCH].inverted
                        : keys->input_settings.invert_mouse;
    bool back = (action == ACTION_CLIMB) != inverted;
    if (!pad && !keys->bindings.mouse_flight)
        return NULL;
    switch (action) {
    case ACTION_ROLL_LEFT:
        return pad ? "Stick left" : "Move mouse left";
    case ACTION_ROLL_RIGHT:
        return pad ? "Stick right" : "Move mouse right";
    case ACTION_CLIMB:
    case ACTION_DIVE:
        return pad ? (back ? "Stick back" : "Stick forward")
                   : (back ? "Move mouse up" : "Move mouse down");
    default:
        return NULL;
    }
}

/* A gamepad has no button for each page. It uses the tabs, or Status from the cockpit. */
static BindingLabel page_key_label(const KeyLog *keys)
{
    if (keys->contexts & CONTEXT_FLYING)
        return bindings_label(&keys->bindings, ACTION_STATUS, DEVICE_PAD, 1);
    BindingLabel label = bindings_label(&keys->bindings, ACTION_PREVIOUS_TAB, DEVICE_PAD, 1);
    SDL_strlcat(label.text, " or ", sizeof label.text);
    SDL_strlcat(label.text, bindings_label(&keys->bindings, ACTION_NEXT_TAB, DEVICE_PAD, 1).text,
                sizeof label.text);
    return label;
}

static BindingLabel key_label(const KeyLog *keys, Action action)
{
    BindingLabel label = {""};
    const char *steering = steering_label(keys, action);
    if (steering) {
        SDL_strlcpy(label.text, steering, sizeof label.text);
        return label;
    }
    /* A comma alone is hard to read as a keycap, so steering shows its second key too. */
    label = bindings_label(&keys->bindings, action, keys->pad_in_use ? DEVICE_PAD : DEVICE_KEYS,
                           action_steers(action) ? 2 : 1);
    if (!label.text[0] && keys->pad_in_use && (action_spec(action)->contexts & CONTEXT_DOCKED))
        label = page_key_label(keys);
    return label.text[0] ? label : bindings_label(&keys->bindings, action, DEVICE_KEYS, 1);
}

InstructionText instruction_text(const Instruction *instruction, const KeyLog *keys)
{
    InstructionText out = {""};
    const char *rest = instruction->text ? instruction->text : "", *mark;
    for (int key = 0; (mark = strstr(rest, KEY_MARK)); rest = mark + strlen(KEY_MARK)) {
        size_t used = strlen(out.text);
        snprintf(out.text + used, sizeof out.text - used, "%.*s[%s]", (int)(mark - rest), rest,
                 key_label(keys, instruction->keys[key++]).text);
    }
    SDL_strlcat(out.text, rest, sizeof out.text);
    return out;
}

/* Wraps the words to the box, and returns the rows that they take. */
static int lay_out(const Ui *ui, const InstructionPanel *panel, Rect box, bool drawing)
{
    const Instruction *instruction = &panel->instruction;
    ShortText text = panel->preface ? format_text("%s %s", panel->preface, instruction->text)
                                    : format_text("%s", instruction->text);
    int x = 0, row = 0, key = 0;
    for (const char *rest = text.text; *rest; rest += strspn(rest, " ")) {
        BindingLabel cap = {""};
        if (strncmp(rest, KEY_MARK, strlen(KEY_MARK)) == 0) {
            cap = key_label(ui->keys, instruction->keys[key++]);
            rest += strlen(KEY_MARK);
        }
        char word[BINDING_LABEL_SIZE];
        int length = (int)strcspn(rest, " ");
        snprintf(word, sizeof word, "%.*s", length, rest);
        rest += length;

        int cap_width = cap.text[0] ? ui_keycap_width(ui, cap.text) : 0;
        int width = cap_width + text_width(ui->text_size, word);
        if (x > 0 && x + width > box.width) {
            x = 0;
            row++;
        }
        Rect place = {box.x + x, box.y + row * ui->cell_height, box.width, ui->cell_height};
        if (drawing && cap.text[0])
            place.x += ui_draw_keycap(ui, place, cap.text, 1);
        if (drawing)
            ui_print(ui, place, ui_ink(ui, INK_TEXT), ALIGN_LEFT, word);
        x += width + ui->cell_width;
    }
    return row + 1;
}

static void draw_heading(const Ui *ui, const InstructionPanel *panel, Rect row)
{
    int size = ui->text_size * HEADING_PERCENT / 100, top = row.y + (row.height - size) / 2;
    text_draw(&ui->canvas, ui->renderer->font, row.x, top,
              (TextStyle){size, ui_ink(ui, panel->ink), ALIGN_LEFT}, panel->heading.text);
    Action nudge = panel->instruction.nudge;
    if (nudge == ACTION_NONE)
        return;
    BindingLabel cap = key_label(ui->keys, nudge);
    char words[UI_TEXT_SIZE];
    snprintf(words, sizeof words, "Now: %s ",
             action_spec(nudge)->held ? action_spec(nudge)->label : "press");
    row.x += row.width - ui_keycap_width(ui, cap.text);
    ui_draw_keycap(ui, row, cap.text, 1);
    text_draw(&ui->canvas, ui->renderer->font, row.x, top,
              (TextStyle){size, ui_ink(ui, INK_CAUTION), ALIGN_RIGHT}, words);
}

static int padding(const Ui *ui)
{
    return ui->cell_height / 6;
}

Rect instruction_panel_size(const Ui *ui, const InstructionPanel *panel)
{
    int width = min_int(INSTRUCTION_PANEL_COLUMNS * ui->cell_width, ui->area.width);
    int rows = 1 + lay_out(ui, panel, (Rect){.width = width - 2 * ui->cell_width}, false);
    return (Rect){.width = width, .height = rows * ui->cell_height + 2 * padding(ui)};
}

void instruction_panel_draw(const Ui *ui, const InstructionPanel *panel, Rect box)
{
    canvas_fill(&ui->canvas, box, colour_fade(COLOUR_BLACK, 0.65));
    canvas_box(&ui->canvas, box, colour_fade(ui_ink(ui, panel->ink), 0.7));
    Rect row = {box.x + ui->cell_width, box.y + padding(ui), box.width - 2 * ui->cell_width,
                ui->cell_height};
    draw_heading(ui, panel, row);
    row.y += row.height;
    lay_out(ui, panel, row, true);
}
