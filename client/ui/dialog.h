/* Ready-made panels. While a screen shows one, it should call no other widget. */
#pragma once

#include "client/ui/ui.h"

typedef enum { ANSWER_NOT_YET, ANSWER_YES, ANSWER_NO } Answer;

/* A question. "No" is selected at first, and Back means no. */
Answer ui_confirm(Ui *ui, const char *title, const char *question, const char *yes, const char *no);

/* A message. True once it is dismissed. */
bool ui_alert(Ui *ui, const char *title, const char *text);

/* A row of moving dots, for something that goes on while the screen can still be used. */
void ui_progress(Ui *ui);

/* A panel that shows work in progress. ui_waiting() also offers Cancel, and returns true if it is
 * chosen. */
void ui_busy(Ui *ui, const char *title, const char *text);
bool ui_waiting(Ui *ui, const char *title, const char *text);
