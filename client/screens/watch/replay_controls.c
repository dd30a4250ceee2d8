/* A replay's controls and timeline. The timeline has a bar chart of hits, and a mark at each
 * kill. */

#include "client/screens/hud/hud.h"
#include "client/screens/watch/watch.h"
#include "common/base/util.h"

static const double SPEED_MIN = 0.125, SPEED_MAX = 16;
enum {
    SKIP_TICKS = 5 * TICKS_PER_SECOND,
    KILL_RUN_UP_TICKS = 3 * TICKS_PER_SECOND,
    CLOCK_COLUMNS = 16,
    STATE_COLUMNS = 8,
    FULL_BAR_HITS = 16, /* between two keyframes */
};

static ShortText clock_text(double tick)
{
    return format_clock((int)(tick / TICKS_PER_SECOND));
}

static double place_of(const Replay *replay, Rect bar, double tick)
{
    return bar.x + bar.width * fmin(tick / fmax((double)replay->reader.length, 1), 1);
}

static void draw_bar(const Ui *ui, const Replay *replay, Rect bar)
{
    const RecordingReader *reader = &replay->reader;
    const Canvas *canvas = &ui->canvas;
    int floor_y = bar.y + bar.height * 3 / 4, thick = max_int(2, bar.height / 12);
    for (int i = 0; i < reader->key_count; i++) {
        const Keyframe *key = &reader->keys[i];
        int left = (int)place_of(replay, bar, (double)key->tick);
        int right = (int)place_of(replay, bar, (double)key->tick + TICKS_PER_KEY);
        int height = (int)(bar.height * 0.4 * fmin((double)key->hits / FULL_BAR_HITS, 1));
        canvas_fill(canvas, (Rect){left, floor_y - height, max_int(right - left - 1, 1), height},
                    ui_ink(ui, INK_FAINT));
    }
    double now_x = place_of(replay, bar, replay->tick), size = bar.height / 8.0;
    canvas_fill(canvas, (Rect){bar.x, floor_y, bar.width, thick}, ui_ink(ui, INK_DIM));
    canvas_fill(canvas, (Rect){bar.x, floor_y, (int)now_x - bar.x, thick}, ui_ink(ui, INK_ACCENT));
    for (int i = 0, last_x = -1; i < reader->kill_count; i++) {
        double x = place_of(replay, bar, (double)reader->kills[i]), y = bar.y + size / 2;
        if ((int)x != last_x)
            canvas_fill_convex(canvas, (Point[]){{x - size, y}, {x + size, y}, {x, y + 2 * size}},
                               3, ui_ink(ui, INK_WARNING));
        last_x = (int)x;
    }
    canvas_disc(canvas, (Point){now_x, floor_y + thick / 2.0}, 1.4 * size, ui_ink(ui, INK_TEXT));
}

static void run_timeline(Ui *ui, Replay *replay, Rect row)
{
    ShortText pace = replay->paused ? (ShortText){"Paused"} : format_text("x%g", replay->speed);
    ui->area = row;
    hud_print(ui, ui_cut_left(ui, STATE_COLUMNS), HUD_NORMAL, ui_ink(ui, INK_ACCENT), ALIGN_LEFT,
              pace.text);
    ShortText clock = format_text(" %s / %s", clock_text(replay->tick).text,
                                  clock_text((double)replay->reader.length).text);
    hud_print(ui, ui_cut_right(ui, CLOCK_COLUMNS), HUD_NORMAL, ui_ink(ui, INK_TEXT), ALIGN_RIGHT,
              clock.text);
    Rect bar = ui->area;
    if (ui_clicked(ui, bar))
        replay_seek(replay,
                    (ui->events.pointer.x - bar.x) / bar.width * (double)replay->reader.length);
    draw_bar(ui, replay, bar);
}

static void go_to_next_kill(Replay *replay)
{
    for (int i = 0; i < replay->reader.kill_count; i++) {
        double run_up = (double)(replay->reader.kills[i] - KILL_RUN_UP_TICKS);
        if (run_up > replay->tick) {
            replay_seek(replay, run_up);
            return;
        }
    }
}

void replay_controls_run(Ui *ui, Replay *replay, Rect timeline, Rect keys)
{
    run_timeline(ui, replay, timeline);
    ui->footer = keys;
    if (ui_hint(ui, ACTION_REPLAY_PAUSE, replay->paused ? "Play " : "Pause")) {
        if (replay->paused && replay->tick >= (double)replay->reader.length)
            replay_seek(replay, 0);
        replay->paused ^= true;
    }
    if (ui_hint(ui, ACTION_REPLAY_BACK, "Back"))
        replay_seek(replay, replay->tick - SKIP_TICKS);
    if (ui_hint(ui, ACTION_REPLAY_ON, "On"))
        replay_seek(replay, replay->tick + SKIP_TICKS);
    if (ui_hint(ui, ACTION_REPLAY_KILL, "Next kill"))
        go_to_next_kill(replay);
    if (ui_hint(ui, ACTION_REPLAY_SLOWER, "Slower"))
        replay->speed = fmax(replay->speed / 2, SPEED_MIN);
    if (ui_hint(ui, ACTION_REPLAY_FASTER, "Faster"))
        replay->speed = fmin(replay->speed * 2, SPEED_MAX);
    int step = -ui_pressed(ui, ACTION_REPLAY_STEP_BACK);
    step += ui_hint(ui, ACTION_REPLAY_STEP, "Step");
    if (step != 0) {
        replay->paused = true;
        replay_seek(replay, floor(replay->tick) + step);
    }
    if (ui_pressed(ui, ACTION_REPLAY_START))
        replay_seek(replay, 0);
    if (ui_pressed(ui, ACTION_REPLAY_END))
        replay_seek(replay, INFINITY);
}
