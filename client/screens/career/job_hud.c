#include "client/screens/career/job_hud.h"

void job_hud_draw(const Connection *connection, Hud *hud)
{
    const CareerState *career_state = &connection->server_state.career_state;
    const ViewState *view_state = connection->view_state;
    const Ui *ui = hud->ui;
    Site course = job_state_course(career_state), job_site = job_state_site(career_state);
    bool away = view_state->has_goal && vec_length(view_state->goal) > SITE_RADIUS;
    if (job_site != SITE_NONE && job_site != course)
        hud_write(hud, HUD_LEFT, HUD_SMALL, ui_ink(ui, INK_DIM),
                  format_text("Your job: %s", site_name(job_site)).text);
    else if (job_held(&career_state->commander) && !(away && course == job_site))
        hud_write(hud, HUD_LEFT, HUD_SMALL, ui_ink(ui, INK_ACCENT), job_orders(career_state).text);
    if (away)
        hud_write(
            hud, HUD_LEFT, HUD_SMALL, ui_ink(ui, INK_ACCENT),
            format_text("%s: %s jumps there", site_name(course), ui_keycap(ui, ACTION_JUMP).text)
                .text);
    else if (course > SITE_STATION && course != job_site)
        hud_write(hud, HUD_LEFT, HUD_SMALL, ui_ink(ui, INK_DIM), site_purpose(course));
}

void job_hud_steer(Connection *connection, Ui *ui)
{
    CareerState *career_state = &connection->server_state.career_state;
    if (job_state_course(career_state) != SITE_NONE && ui_pressed(ui, ACTION_NEXT_PLACE)) {
        job_state_next_course(career_state);
        timed_text_set(&connection->server_state.notice, ui->time_s, "COMPASS: %s",
                       format_upper(site_name(job_state_course(career_state))).text);
    }
    Site course = job_state_course(career_state);
    if (course != career_state->jobs.course_sent)
        connection_send(connection, &(Message){MSG_SET_COURSE, .set_course = {course}});
    career_state->jobs.course_sent = course;
}
