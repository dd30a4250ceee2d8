#include "client/render/typeface.h"

#include <SDL_error.h>
#include <stdlib.h>

#include "common/base/util.h"
#include "common/platform/font_files.h"

static const char *const MAIN_FILES[OUTLINE_FACE_COUNT] = {"DejaVuSansMono.ttf",
                                                           "DejaVuSansMono-Bold.ttf"};

#define EMOJI HB_TAG('Z', 's', 'y', 'e')
#define ANY_SCRIPT HB_SCRIPT_INVALID

/* Tried from the top. Each group has the files of Linux, then those of Windows and macOS. */
static const struct {
    hb_tag_t script;
    const char *file;
} FALLBACKS[] = {
    {EMOJI, "Symbola_hint.ttf"},
    {EMOJI, "Symbola.ttf"},
    {EMOJI, "NotoEmoji-Regular.ttf"},
    {EMOJI, "NotoColorEmoji.ttf"},
    {EMOJI, "seguiemj.ttf"},
    {EMOJI, "Apple Color Emoji.ttc"},

    {HB_SCRIPT_HAN, "wqy-microhei.ttc"},
    {HB_SCRIPT_HAN, "NotoSansCJK-Regular.ttc"},
    {HB_SCRIPT_HAN, "NotoSansCJK-VF.ttc"},
    {HB_SCRIPT_HAN, "msyh.ttc"},
    {HB_SCRIPT_HAN, "YuGothR.ttc"},
    {HB_SCRIPT_HAN, "malgun.ttf"},
    {HB_SCRIPT_HAN, "Hiragino Sans GB.ttc"},
    {HB_SCRIPT_HAN, "AppleSDGothicNeo.ttc"},

    {HB_SCRIPT_ARABIC, "NotoSansArabic-Regular.ttf"},
    {HB_SCRIPT_BENGALI, "NotoSansBengali-Regular.ttf"},
    {HB_SCRIPT_DEVANAGARI, "NotoSansDevanagari-Regular.ttf"},
    {HB_SCRIPT_ETHIOPIC, "NotoSansEthiopic-Regular.ttf"},
    {HB_SCRIPT_GUJARATI, "NotoSansGujarati-Regular.ttf"},
    {HB_SCRIPT_GURMUKHI, "NotoSansGurmukhi-Regular.ttf"},
    {HB_SCRIPT_HEBREW, "NotoSansHebrew-Regular.ttf"},
    {HB_SCRIPT_KANNADA, "NotoSansKannada-Regular.ttf"},
    {HB_SCRIPT_KHMER, "NotoSansKhmer-Regular.ttf"},
    {HB_SCRIPT_MALAYALAM, "NotoSansMalayalam-Regular.ttf"},
    {HB_SCRIPT_MYANMAR, "NotoSansMyanmar-Regular.ttf"},
    {HB_SCRIPT_ORIYA, "NotoSansOriya-Regular.ttf"},
    {HB_SCRIPT_SINHALA, "NotoSansSinhala-Regular.ttf"},
    {HB_SCRIPT_TAMIL, "NotoSansTamil-Regular.ttf"},
    {HB_SCRIPT_TELUGU, "NotoSansTelugu-Regular.ttf"},
    {HB_SCRIPT_THAI, "NotoSansThai-Regular.ttf"},
    {HB_SCRIPT_THAI, "Loma.ttf"},

    {ANY_SCRIPT, "DejaVuSans.ttf"},
    {ANY_SCRIPT, "segoeui.ttf"},
    {ANY_SCRIPT, "LeelawUI.ttf"},
    {ANY_SCRIPT, "Nirmala.ttf"},
    {ANY_SCRIPT, "Nirmala.ttc"},
    {ANY_SCRIPT, "ebrima.ttf"},
    {ANY_SCRIPT, "seguisym.ttf"},
    {ANY_SCRIPT, "Arial Unicode.ttf"},
};

typedef struct {
    bool settled; /* it has been loaded, or is known to be missing */
    FontData data;
    Typeface typeface; /* all zeros unless it has been loaded */
} TypefaceSlot;

struct Typefaces {
    FT_Library library;
    FontFiles *files;
    TypefaceSlot main[OUTLINE_FACE_COUNT], fallbacks[COUNT_OF(FALLBACKS)];
};

/* NULL if the file is missing, is not a font, or is still on its way. */
static const Typeface *load(Typefaces *typefaces, TypefaceSlot *slot, const char *file)
{
    Typeface *typeface = &slot->typeface;
    if (!slot->settled) {
        FontFileStatus status = font_files_load(typefaces->files, file, &slot->data);
        slot->settled = status != FONT_FILE_PENDING;
        if (status != FONT_FILE_LOADED ||
            FT_New_Memory_Face(typefaces->library, slot->data.bytes, (FT_Long)slot->data.size, 0,
                               &typeface->outlines) != 0)
            return NULL;
        hb_blob_t *blob = hb_blob_create(slot->data.bytes, (unsigned)slot->data.size,
                                         HB_MEMORY_MODE_READONLY, NULL, NULL);
        hb_face_t *face = hb_face_create(blob, 0);
        typeface->shaper = hb_font_create(face);
        typeface->units_per_em = (int)hb_face_get_upem(face);
        hb_face_destroy(face);
        hb_blob_destroy(blob);
    }
    return typeface->shaper ? typeface : NULL;
}

Typefaces *typefaces_open(void)
{
    Typefaces *typefaces = allocate(1, sizeof *typefaces);
    typefaces->files = font_files_open();
    FT_Init_FreeType(&typefaces->library); /* after a failure, no face loads */
    for (int face = 0; face < OUTLINE_FACE_COUNT; face++)
        if (!load(typefaces, &typefaces->main[face], MAIN_FILES[face])) {
            typefaces_close(typefaces);
            SDL_SetError("%s is not in the program's fonts folder, or among the system's fonts: "
                         "install DejaVu Sans Mono (fonts-dejavu-core)",
                         MAIN_FILES[face]);
            return NULL;
        }
    return typefaces;
}

static void free_slots(TypefaceSlot *slots, int count)
{
    for (int i = 0; i < count; i++) {
        hb_font_destroy(slots[i].typeface.shaper);
        FT_Done_Face(slots[i].typeface.outlines);
        free(slots[i].data.bytes);
    }
}

void typefaces_close(Typefaces *typefaces)
{
    free_slots(typefaces->main, COUNT_OF(typefaces->main));
    free_slots(typefaces->fallbacks, COUNT_OF(typefaces->fallbacks));
    FT_Done_FreeType(typefaces->library);
    font_files_close(typefaces->files);
    free(typefaces);
}

const Typeface *typefaces_main(const Typefaces *typefaces, Face face)
{
    return &typefaces->main[face == FACE_HEAVY || face == FACE_C64 ? FACE_HEAVY : FACE_SLENDER]
                .typeface;
}

uint32_t typeface_glyph(const Typeface *typeface, uint32_t code_point)
{
    hb_codepoint_t glyph;
    return hb_font_get_nominal_glyph(typeface->shaper, code_point, &glyph) ? glyph : 0;
}

hb_script_t script_of(uint32_t code_point)
{
    return hb_unicode_script(hb_unicode_funcs_get_default(), code_point);
}

/* Which rows of FALLBACKS to try. East Asian fonts each cover several scripts, and the punctuation
 * and full-width forms that those share. */
static hb_tag_t fallback_group(uint32_t code_point)
{
    hb_script_t script = script_of(code_point);
    if (script == HB_SCRIPT_HIRAGANA || script == HB_SCRIPT_KATAKANA ||
        script == HB_SCRIPT_HANGUL || script == HB_SCRIPT_BOPOMOFO ||
        (code_point >= 0x3000 && code_point <= 0x33FF) ||
        (code_point >= 0xFF00 && code_point <= 0xFFEF))
        return HB_SCRIPT_HAN;
    return script == HB_SCRIPT_COMMON ? EMOJI : (hb_tag_t)script;
}

const Typeface *typefaces_fallback(Typefaces *typefaces, uint32_t code_point)
{
    hb_tag_t group = fallback_group(code_point);
    for (int i = 0; i < COUNT_OF(FALLBACKS); i++) {
        if (FALLBACKS[i].script != group && FALLBACKS[i].script != ANY_SCRIPT)
            continue;
        TypefaceSlot *slot = &typefaces->fallbacks[i];
        const Typeface *typeface = load(typefaces, slot, FALLBACKS[i].file);
        if (!slot->settled) /* fetching the later ones too would probably be wasted */
            return NULL;
        if (typeface && typeface_glyph(typeface, code_point))
            return typeface;
    }
    return NULL;
}
