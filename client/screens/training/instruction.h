/* An instruction from the tutorial or a hint: a short text with the player's own keycaps in it. */
#pragma once

#include "client/ui/ui.h"

enum { INSTRUCTION_KEYS_MAX = 4 };

typedef struct {
    const char *text; /* NULL for none. Each word that starts with {} stands for the next key */
    Action keys[INSTRUCTION_KEYS_MAX];
    Action nudge; /* the control that would help right now, if any */
} Instruction;

typedef struct {
    const char *heading;
    Ink ink; /* of the heading and the frame */
    Instruction instruction;
} InstructionPanel;

/* Draws the panel at the top or bottom of the area, and removes that space from the area. */
void instruction_panel_draw(Ui *ui, const InstructionPanel *panel, bool at_top);

typedef struct {
    char text[UI_TEXT_SIZE];
} InstructionText;

/* With its keys in square brackets. */
InstructionText instruction_text(const Instruction *instruction, const KeyLog *keys);
