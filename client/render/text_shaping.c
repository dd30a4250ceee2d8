#include "client/render/text_shaping.h"

#include <fribidi.h>
#include <math.h>
#include <stdlib.h>

#include "client/render/text_columns.h"
#include "common/base/util.h"

enum { ARABIC_TATWEEL = 0x640 };

/* Code points that are shaped together: a word of a script whose letters join or vary in width, or
 * else one cluster. */
typedef struct {
    int first, count; /* of the line's code points */
    int columns;
    const Typeface *typeface; /* NULL if no font has it */
    hb_script_t script;
    bool word;
} Run;

typedef struct {
    int length;
    FriBidiChar code_points[SHAPED_GLYPHS_MAX];
    uint8_t columns[SHAPED_GLYPHS_MAX];       /* of the cluster that starts here, or else 0 */
    FriBidiLevel levels[SHAPED_GLYPHS_MAX];   /* odd for right-to-left */
    FriBidiStrIndex order[SHAPED_GLYPHS_MAX]; /* of the code points, as they are displayed */
    Run runs[SHAPED_GLYPHS_MAX];              /* the run that starts here; its count is 0 if none */
} Line;

static void decode(Line *line, const char *text)
{
    while (*text && line->length < SHAPED_GLYPHS_MAX) {
        Cluster cluster = text_first_cluster(text);
        for (; text < cluster.end && line->length < SHAPED_GLYPHS_MAX; cluster.columns = 0) {
            line->columns[line->length] = (uint8_t)cluster.columns;
            line->code_points[line->length++] = text_take_code_point(&text);
        }
    }
}

/* In "Name: words", the words take their own direction, and do not run together with the name. */
static void isolate_speech(const Line *line, FriBidiCharType *types)
{
    int space = 1;
    while (space < line->length &&
           !(line->code_points[space - 1] == ':' && line->code_points[space] == ' '))
        space++;
    if (space >= line->length)
        return;
    types[space] = FRIBIDI_TYPE_FSI;
    for (int i = space; i < line->length; i++)
        if (types[i] == FRIBIDI_TYPE_LTR)
            types[space] = FRIBIDI_TYPE_LRI;
}

static void find_display_order(Line *line)
{
    FriBidiCharType types[SHAPED_GLYPHS_MAX];
    FriBidiBracketType brackets[SHAPED_GLYPHS_MAX];
    fribidi_get_bidi_types(line->code_points, line->length, types);
    fribidi_get_bracket_types(line->code_points, line->length, types, brackets);
    bool from_left = false;
    for (int i = 0; i < line->length; i++) {
        line->order[i] = i;
        /* Two spaces part the columns of a row. Like a tab, they keep each column in its place. */
        if (i > 0 && line->code_points[i] == ' ' && line->code_points[i - 1] == ' ')
            types[i] = FRIBIDI_TYPE_SS;
        from_left |= types[i] == FRIBIDI_TYPE_LTR || types[i] == FRIBIDI_TYPE_SS;
    }
    if (from_left)
        isolate_speech(line, types);
    /* An English sentence that starts with a Hebrew name must not be turned round. */
    FriBidiParType direction = from_left ? FRIBIDI_PAR_LTR : FRIBIDI_PAR_WLTR;
    /* These fail only for want of memory, which leaves the order as it was typed. */
    UNUSED bool ordered =
        fribidi_get_par_embedding_levels_ex(types, brackets, line->length, &direction,
                                            line->levels) &&
        fribidi_reorder_line(0, types, line->length, 0, direction, line->levels, NULL, line->order);
}

static Run run_of_cluster(Typefaces *typefaces, const Typeface *preferred, const Line *line,
                          int first)
{
    uint32_t base = line->code_points[first] < ' ' ? ' ' : line->code_points[first];
    Run run = {
        .first = first, .count = 1, .columns = line->columns[first], .script = script_of(base)};
    while (first + run.count < line->length && !line->columns[first + run.count])
        run.count++;
    bool wide_symbol = run.script == HB_SCRIPT_COMMON && run.columns > 1;
    bool preferred_has_it = typeface_glyph(preferred, base);
    if (wide_symbol || !preferred_has_it)
        run.typeface = typefaces_fallback(typefaces, base);
    if (!run.typeface && preferred_has_it)
        run.typeface = preferred;
    /* The tatweel, which stretches an Arabic word, belongs to no one script. */
    if (base == ARABIC_TATWEEL)
        run.script = HB_SCRIPT_ARABIC;

    /* These scripts' letters each stand alone in their columns. */
    static const hb_script_t ON_GRID[] = {
        HB_SCRIPT_COMMON, HB_SCRIPT_LATIN,    HB_SCRIPT_GREEK,    HB_SCRIPT_CYRILLIC, HB_SCRIPT_HAN,
        HB_SCRIPT_HANGUL, HB_SCRIPT_HIRAGANA, HB_SCRIPT_KATAKANA, HB_SCRIPT_BOPOMOFO};
    run.word = run.typeface != NULL;
    for (int i = 0; i < COUNT_OF(ON_GRID); i++)
        run.word &= run.script != ON_GRID[i];
    return run;
}

static void split_into_runs(Typefaces *typefaces, const Typeface *preferred, Line *line)
{
    Run *last = NULL;
    for (int at = 0; at < line->length;) {
        Run run = run_of_cluster(typefaces, preferred, line, at);
        if (last && run.word && run.script == last->script && run.typeface == last->typeface &&
            line->levels[at] == line->levels[last->first]) {
            last->count += run.count;
            last->columns += run.columns;
        } else {
            last = &line->runs[at];
            *last = run;
        }
        at += run.count;
    }
}

/* Places a run's glyphs in the columns that start at `left`. Returns how many there are. */
static int shape_run(hb_buffer_t *buffer, const Line *line, const Run *run, TextGrid grid, int left,
                     PlacedGlyph *glyphs, int room)
{
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_codepoints(buffer, line->code_points, line->length, run->first, run->count);
    hb_buffer_set_script(buffer, run->script);
    hb_buffer_set_direction(buffer, FRIBIDI_LEVEL_IS_RTL(line->levels[run->first])
                                        ? HB_DIRECTION_RTL
                                        : HB_DIRECTION_LTR);
    hb_shape(run->typeface->shaper, buffer, NULL, 0);
    int count = min_int((int)hb_buffer_get_length(buffer), room);
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(buffer, NULL);
    const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(buffer, NULL);

    double ems = 0, per_unit = 1.0 / run->typeface->units_per_em;
    for (int i = 0; i < count; i++)
        ems += positions[i].x_advance * per_unit;
    int width = run->columns * grid.column_pixels, em = grid.em_pixels;
    if (ems * em > width + 1) /* a column's width was rounded */
        em = max_int((int)(width / ems), 1);
    double pen = left + (width - ems * em) / 2, scale = em * per_unit;
    for (int i = 0; i < count; i++) {
        /* A glyph of 0 is an accent that this typeface lacks. */
        GlyphKey key = infos[i].codepoint
                           ? (GlyphKey){run->typeface, infos[i].codepoint, em, NULL}
                           : (GlyphKey){NULL, line->code_points[infos[i].cluster], em, NULL};
        glyphs[i] = (PlacedGlyph){key, (int)lround(pen + positions[i].x_offset * scale),
                                  (int)lround(-positions[i].y_offset * scale)};
        pen += positions[i].x_advance * scale;
    }
    return count;
}

int text_shape(Typefaces *typefaces, TextGrid grid, const char *text,
               PlacedGlyph glyphs[SHAPED_GLYPHS_MAX])
{
    Line *line = allocate(1, sizeof *line);
    decode(line, text);
    find_display_order(line);
    split_into_runs(typefaces, grid.typeface, line);

    hb_buffer_t *buffer = hb_buffer_create();
    /* This makes each glyph's `cluster` the index of its own code point, even for an accent. */
    hb_buffer_set_cluster_level(buffer, HB_BUFFER_CLUSTER_LEVEL_CHARACTERS);
    int count = 0, left = 0;
    for (int i = 0; i < line->length && count < SHAPED_GLYPHS_MAX; i++) {
        const Run *run = &line->runs[line->order[i]];
        if (run->count == 0)
            continue;
        uint32_t first = line->code_points[run->first];
        /* HarfBuzz mirrors the brackets in right-to-left text, so those are left to it. */
        if (grid.pixel_face && pixel_face_has(first) && run->count == 1 &&
            !FRIBIDI_LEVEL_IS_RTL(line->levels[run->first]))
            glyphs[count++] = (PlacedGlyph){text_grid_pixel_glyph(grid, first), left, 0};
        else if (!run->typeface)
            glyphs[count++] = (PlacedGlyph){{NULL, first, grid.em_pixels, NULL},
                                            left + (run->columns - 1) * grid.column_pixels / 2,
                                            0};
        else if (first > ' ')
            count +=
                shape_run(buffer, line, run, grid, left, glyphs + count, SHAPED_GLYPHS_MAX - count);
        left += run->columns * grid.column_pixels;
    }
    hb_buffer_destroy(buffer);
    free(line);
    return count;
}
