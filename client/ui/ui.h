/* An immediate-mode toolkit for keyboard, mouse and gamepad.
 *
 * A screen is one function, run every frame, that draws its widgets and acts on what they return:
 *
 *     ui_page(ui, "Join a game");
 *     ui_field(ui, "Address", form->address, sizeof form->address);
 *     if (ui_button(ui, "Join"))
 *         join(form);
 *     if (ui_hint(ui, ACTION_BACK, "Back"))
 *         screens_pop(screens);
 *
 * Layout is in character cells, which scale with the window. A page always has room for
 * UI_COLUMNS_MIN by UI_ROWS_MIN of them. Each widget cuts its rows off the top of `ui->area`; for
 * columns, cut a piece off one side and make that the area for a while. The focus moves through
 * the widgets in the order in which they are called. This file has the frame, layout and text;
 * widgets.h, table.h and dialog.h have the rest. */
#pragma once

#include "client/input/keylog.h"
#include "client/render/renderer.h"
#include "common/base/error.h"

enum {
    UI_COLUMNS_MIN = 60,
    UI_ROWS_MIN = 20,
    UI_TEXT_SIZE = 1024, /* bytes in one formatted text */
};

/* What the toolkit remembers about one screen from frame to frame. It starts zeroed. */
typedef struct {
    int focus, focus_count;
    char focus_label[64]; /* the last focused widget's label, for scripts */
    Rect focus_box;       /* where that widget was drawn, for scripts */
    int scroll;           /* the first row showing in the screen's list */
    bool typing;          /* a text field has the focus */
    bool yes_selected;    /* a question's "yes" is selected */
    bool keyboard_open;
    int keyboard_key;
    bool offered[ACTION_COUNT]; /* the actions that the screen listened for, which F1 lists */
} UiState;

/* The mouse and the typing of one frame. */
typedef struct {
    Point pointer; /* in the canvas's pixels */
    bool moved, clicked;
    int wheel;                    /* rows; positive is down the page */
    char typed[UI_TEXT_SIZE];     /* UTF-8 */
    char composing[UI_TEXT_SIZE]; /* what an input method is working on; it lasts between frames */
    char clipboard[UI_TEXT_SIZE]; /* filled only when the paste key was pressed */
} UiEvents;

/* Call it after a frame's events. Reading the clipboard can pump SDL's events, which is not allowed
 * while a frame is being drawn, so a text field cannot do it for itself. */
void ui_read_clipboard(UiEvents *events, const KeyLog *keys);

typedef struct {
    Action action;
    const char *label;
} UiHint;

typedef struct {
    Canvas canvas;
    const Renderer *renderer;
    KeyLog *keys;
    UiEvents events;
    UiState *memory;
    double time_s;
    double rested_s; /* how much of that time the decoration has stood still */
    bool inactive;   /* covered by another screen: drawn, but gets no input */

    int cell_width, cell_height; /* pixels */
    int text_size;               /* for text.h: a little under a cell's height */
    Rect area;                   /* what is left for widgets */
    Rect footer;                 /* what is left for key hints */
    UiHint focus_hint;           /* the focused widget's hint, until the footer shows it */
    int next_focus;
    bool accepted; /* something was chosen or clicked in this frame */
} Ui;

/* The application fills in the first group of fields, and calls these around each screen. */
void ui_begin(Ui *ui);
void ui_end(Ui *ui);

/* The clock for whatever moves only as decoration. It stops on a docked page that is left alone. */
static inline double ui_ambient_s(const Ui *ui)
{
    return ui->time_s - ui->rested_s;
}

/* Input. Each press is reported once, to whoever asks first. */
bool ui_pressed(Ui *ui, Action action);
bool ui_held(Ui *ui, Action action);
bool ui_pointing_at(const Ui *ui, Rect area);
bool ui_clicked(Ui *ui, Rect area);

/* An action's keycap on the device in use. */
BindingLabel ui_keycap(const Ui *ui, Action action);

/* Frames. Each sets the area and the footer. A page fills the window, up to a readable size; a
 * panel is a box in the middle with room for the given cells, over a dimmed picture. */
void ui_page(Ui *ui, const char *title);
void ui_panel(Ui *ui, const char *title, int columns, int rows);

/* The most columns that a panel can have in this window. */
int ui_panel_columns_max(const Ui *ui);

/* Adds a key and its meaning to the footer. True when it is pressed or clicked. Call it for
 * ACTION_BACK last: that call also adds the focused widget's hint, unless the screen has already
 * added it. */
bool ui_hint(Ui *ui, Action action, const char *label);

/* Adds a hint to the footer without taking its key. Returns its place, which is empty if it does
 * not fit. */
Rect ui_show_hint(Ui *ui, UiHint hint);

/* Layout. These cut a piece off the area and return it. */
Rect ui_cut_top(Ui *ui, int rows);
Rect ui_cut_bottom(Ui *ui, int rows);
Rect ui_cut_left(Ui *ui, int columns);
Rect ui_cut_right(Ui *ui, int columns);

/* A copy for writing in smaller or larger text, which takes no input. */
Ui ui_scaled(const Ui *ui, int percent);

/* Keeps only the middle columns of the area. */
void ui_narrow(Ui *ui, int columns);
int ui_columns(const Ui *ui);
int ui_rows(const Ui *ui);

/* Text that takes rows from the area. ui_text wraps at spaces and newlines. */
void ui_text(Ui *ui, Ink ink, Align align, const char *format, ...) PRINTF_LIKE(4);
void ui_labelled_value(Ui *ui, const char *label, const char *format, ...) PRINTF_LIKE(3);
void ui_heading(Ui *ui, const char *text);

/* The rows that ui_text would take in an area this wide. */
int ui_text_rows(const char *text, int columns);

/* Copies text, with a blank line after each paragraph. */
void ui_separate_paragraphs(const char *paragraphs, char text[UI_TEXT_SIZE]);

/* Word wrap: returns the length in bytes of the first line of `*text`, and advances it to the next
 * line. */
int ui_wrap(const char **text, int columns);

/* For a screen's own drawing. ui_print() puts one line in a box, shortened with "…" to fit. */
Colour ui_ink(const Ui *ui, Ink ink);
void ui_print(const Ui *ui, Rect box, Colour colour, Align align, const char *text);
void ui_rule(const Ui *ui, int x, int y, int width, Colour colour);

/* Draws a key as a small cap at the left of `box`, and returns its width. */
int ui_draw_keycap(const Ui *ui, Rect box, const char *key, double opacity);
int ui_keycap_width(const Ui *ui, const char *key);

/* For new widgets: joins the focus order, and draws the highlight when `box` has the focus. */
bool ui_focusable(Ui *ui, Rect box);
