/* An instruction from the tutorial or a hint: a short text with the player's own keycaps in it. */
#pragma once

#include "client/state/format.h"
#include "client/ui/ui.h"

enum { INSTRUCTION_KEYS_MAX = 4 };

typedef struct {
    const char *text; /* NULL for none. Each word that starts with {} stands for the next key */
    Action keys[INSTRUCTION_KEYS_MAX];
    Action nudge; /* the control that would help right now, if any */
    bool has_goal;
    Vec3 goal; /* what the player should face, in the ship's frame */
} Instruction;

typedef struct {
    ShortText heading;
    Ink ink; /* of the heading and the frame */
    Instruction instruction;
    const char *preface; /* a sentence that goes first, or NULL */
} InstructionPanel;

/* The width and height that the panel needs within the area. */
Rect instruction_panel_size(const Ui *ui, const InstructionPanel *panel);
void instruction_panel_draw(const Ui *ui, const InstructionPanel *panel, Rect box);

typedef struct {
    char text[UI_TEXT_SIZE];
} InstructionText;

/* With its keys in square brackets. */
InstructionText instruction_text(const Instruction *instruction, const KeyLog *keys);
