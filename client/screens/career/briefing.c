/* What the Navy, or a seller of Trumbles, has to say to a commander who docks. */
#include "client/screens/career/career.h"
#include "client/screens/career/page.h"
#include "client/screens/career/requests.h"
#include "client/screens/career/trumble.h"
#include "client/screens/hud/hud.h"
#include "client/ui/widgets.h"

enum { BRIEFING_COLUMNS = 64 };

static void frame(ScreenContext *context, Ui *ui, UNUSED void *state)
{
    CareerState *career_state = career_of(context);
    const BriefingText *briefing = briefing_text(career_state->briefing);
    bool offer = career_state->briefing == BRIEFING_TRUMBLE;
    ui_page(ui, briefing->title);
    ui_narrow(ui, BRIEFING_COLUMNS);
    char text[UI_TEXT_SIZE];
    ui_separate_paragraphs(briefing->text, text);
    int rows = ui_text_rows(text, ui_columns(ui)) + (offer ? 2 : -1);
    Rect stage = ui_cut_top(ui, ui_rows(ui) - rows);
    if (offer)
        trumble_draw(
            &ui->canvas, (Point){stage.x + stage.width / 2.0, stage.y + stage.height / 2.0},
            0.35 * min_int(stage.width, stage.height), ui_ambient_s(ui), ui_ink(ui, INK_CAUTION));
    else
        hud_draw_ship(ui, stage, briefing->model);
    ui_text(ui, INK_TEXT, ALIGN_LEFT, "%s", text);

    bool done = offer && ui_button(ui, "No, thank you");
    if (offer && ui_button(ui, "Buy the Trumble")) {
        request_deal(context->connection, (Deal){.kind = DEAL_BUY_TRUMBLE});
        done = true;
    }
    done |= offer ? ui_hint(ui, ACTION_BACK, "Walk on")
                  : ui_hint(ui, ACTION_ACCEPT, "Continue") || ui_pressed(ui, ACTION_BACK);
    if (done) {
        career_state->briefing = BRIEFING_NONE;
        screens_pop(context->screens);
    }
}

const Screen SCREEN_BRIEFING = {.name = "briefing", .contexts = CONTEXT_MENU, .frame = frame};
