/* Text in every writing system. The fallback fonts are those that deploy/packages.sh installs. */
#include "tests/support/check.h"

#include <string.h>

#include "client/render/text_shaping.h"
#include "common/base/util.h"
#include "tests/support/pixels.h"

enum { EM_PIXELS = 20, COLUMN_PIXELS = 12, SIZE = 24 };

typedef struct {
    int count;
    PlacedGlyph glyphs[SHAPED_GLYPHS_MAX];
} Shaped;

static Shaped shape(Typefaces *typefaces, const char *text)
{
    Shaped shaped;
    TextGrid grid = {typefaces_main(typefaces, FACE_SLENDER), EM_PIXELS, COLUMN_PIXELS, NULL};
    shaped.count = text_shape(typefaces, grid, text, shaped.glyphs);
    return shaped;
}

static uint32_t glyph_alone(Typefaces *typefaces, const char *letter)
{
    return shape(typefaces, letter).glyphs[0].key.number;
}

TEST(columns_follow_what_a_reader_takes_for_characters)
{
    assert_int_equal(text_columns("Zoe\u0308"), 3);
    assert_int_equal(text_columns("宇宙a"), 5);
    assert_int_equal(text_columns("👩\u200d🚀"), 2);
    assert_int_equal(text_columns("ที่"), 1);
    assert_string_equal(text_skip_columns("宇宙a", 3), "宙a");
    assert_string_equal(text_last_columns("宇宙a", 4), "宙a");
    assert_int_equal(text_last_cluster_offset("ab👩\u200d🚀"), 2);
}

TEST(hebrew_runs_from_the_right_and_columns_of_a_row_stay_in_place)
{
    Typefaces *typefaces = typefaces_open();
    Shaped line = shape(typefaces, "x אב  7");
    assert_int_equal(line.count, 4);
    assert_int_equal(line.glyphs[1].key.number, glyph_alone(typefaces, "ב"));
    assert_int_equal(line.glyphs[2].key.number, glyph_alone(typefaces, "א"));
    assert_int_equal(line.glyphs[3].key.number, glyph_alone(typefaces, "7"));
    assert_int_equal(line.glyphs[3].x, 6 * COLUMN_PIXELS);
    assert_int_equal(shape(typefaces, "אב?").glyphs[0].key.number, glyph_alone(typefaces, "?"));
    typefaces_close(typefaces);
}

TEST(a_hebrew_name_stays_before_its_words_which_end_on_the_left)
{
    static const char *const SHOWN[] = {"x", "א", ":", "!", "ג", "ב"};
    Typefaces *typefaces = typefaces_open();
    Shaped line = shape(typefaces, "x א: בג!");
    assert_int_equal(line.count, COUNT_OF(SHOWN));
    for (int i = 0; i < line.count; i++)
        assert_int_equal(line.glyphs[i].key.number, glyph_alone(typefaces, SHOWN[i]));
    typefaces_close(typefaces);
}

TEST(arabic_letters_join)
{
    Typefaces *typefaces = typefaces_open();
    Shaped word = shape(typefaces, "ببب");
    assert_int_equal(word.count, 3);
    /* The final, medial and initial forms, from the left. */
    assert_int_equal(word.glyphs[0].key.number, glyph_alone(typefaces, "\uFE90"));
    assert_int_equal(word.glyphs[1].key.number, glyph_alone(typefaces, "\uFE92"));
    assert_int_equal(word.glyphs[2].key.number, glyph_alone(typefaces, "\uFE91"));
    typefaces_close(typefaces);
}

TEST(each_writing_system_finds_a_font)
{
    Typefaces *typefaces = typefaces_open();
    static const char *const SAMPLES[] = {"宇宙", "カナ、", "우주", "חלל", "อวกาศ", "अंतरिक्ष", "🚀"};
    for (int i = 0; i < COUNT_OF(SAMPLES); i++) {
        Shaped line = shape(typefaces, SAMPLES[i]);
        assert_true(line.count > 0);
        for (int k = 0; k < line.count; k++)
            assert_non_null(line.glyphs[k].key.typeface);
    }
    typefaces_close(typefaces);
}

static Canvas drawn(const Renderer *renderer, const char *text)
{
    Canvas canvas = canvas_create(400, 3 * SIZE);
    text_draw(&canvas, renderer->font, SIZE, SIZE, (TextStyle){SIZE, COLOUR_WHITE, ALIGN_LEFT},
              text);
    return canvas;
}

static void letters_that_no_font_has_still_differ(void **state)
{
    Canvas one = drawn(*state, "\U0010FF00"), other = drawn(*state, "\U0010FF01");
    assert_true(pixels_differing(&one, &other) > 0);
    canvas_destroy(&one);
    canvas_destroy(&other);
}

static void text_stays_in_its_columns_and_on_its_line(void **state)
{
    char tower[128] = "ก";
    for (int i = 0; i < 40; i++)
        memcpy(tower + strlen(tower), "\u0E49", sizeof "\u0E49");
    const char *const samples[] = {"﷽", "ௌஔ", "宇宙 🚀", "\xFF\xE2", tower};
    for (int i = 0; i < COUNT_OF(samples); i++) {
        Canvas canvas = drawn(*state, samples[i]);
        Rect line = {SIZE - 2, SIZE / 2, text_width(SIZE, samples[i]) + 4, 2 * SIZE};
        assert_int_equal(pixels_lit(&canvas, line), pixels_lit(&canvas, canvas_bounds(&canvas)));
        canvas_destroy(&canvas);
    }
}

static void the_8_by_8_faces_draw_ascii_and_leave_the_rest_to_their_outlines(void **state)
{
    const Renderer *renderer = *state;
    const char *const samples[] = {"Lave", "Lave宇", "é宇אב"};
    for (Face face = FACE_SPECTRUM; face <= FACE_C64; face++)
        for (int i = 0; i < COUNT_OF(samples); i++) {
            font_choose(renderer->font, face);
            Canvas dots = drawn(renderer, samples[i]);
            font_choose(renderer->font, face == FACE_C64 ? FACE_HEAVY : FACE_SLENDER);
            Canvas outlines = drawn(renderer, samples[i]);
            assert_true(pixels_lit(&dots, canvas_bounds(&dots)) > 0);
            assert_int_equal(pixels_differing(&dots, &outlines) > 0, samples[i][0] == 'L');
            canvas_destroy(&dots);
            canvas_destroy(&outlines);
        }
    font_choose(renderer->font, FACE_SLENDER);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(columns_follow_what_a_reader_takes_for_characters),
        cmocka_unit_test(hebrew_runs_from_the_right_and_columns_of_a_row_stay_in_place),
        cmocka_unit_test(a_hebrew_name_stays_before_its_words_which_end_on_the_left),
        cmocka_unit_test(arabic_letters_join),
        cmocka_unit_test(each_writing_system_finds_a_font),
        cmocka_unit_test(letters_that_no_font_has_still_differ),
        cmocka_unit_test(text_stays_in_its_columns_and_on_its_line),
        cmocka_unit_test(the_8_by_8_faces_draw_ascii_and_leave_the_rest_to_their_outlines),
    };
    return cmocka_run_group_tests(tests, pixels_setup, pixels_teardown);
}
