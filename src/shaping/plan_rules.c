#include "shaping/plan_rules.h"

#include <hb-ot.h>

#include "base/math.h"

static bool has_table(const texbake_font *font, const char *tag)
{
    return txb_sfnt_get_table(font, hb_tag_from_string(tag, 4)).size;
}

bool txb_has_stateful_substitutions(const texbake_font *font)
{
    txb_bytes features = txb_bytes_follow(txb_sfnt_get_table(font, HB_OT_TAG_GSUB), 6);
    for (size_t i = 0; i < txb_bytes_u16(features, 0); i++) {
        if (txb_bytes_u32(features, 2 + 6 * i) == HB_TAG('r', 'a', 'n', 'd'))
            return true;
    }
    return has_table(font, "morx") || has_table(font, "mort") || has_table(font, "trak");
}

static bool read_kern_table(txb_env *env, const texbake_font *font, txb_lookup_rules *rules)
{
    txb_bytes kern = txb_sfnt_get_table(font, HB_TAG('k', 'e', 'r', 'n'));
    rules->is_incomplete |= txb_bytes_u16(kern, 0) != 0 ||
                            txb_bytes_u16(kern, 2) > TXB_MAX_PAIR_TABLE_COUNT ||
                            has_table(font, "kerx");
    rules->has_kern_table = kern.size;
    txb_bytes subtable = txb_bytes_at(kern, 4);
    for (size_t i = 0; i < txb_bytes_u16(kern, 2) && !rules->is_incomplete; i++) {
        txb_pair_table table;
        rules->is_incomplete = !txb_pair_table_init_kern(&table, subtable);
        if (!TXB_PUSH(env, &rules->pair_tables, table))
            return false;
        subtable = txb_bytes_at(subtable, txb_bytes_u16(subtable, 2));
    }
    return true;
}

/* The request's own features come last, so they can still enable the fraction features. */
static hb_shape_plan_t *create_plan_without_fractions(txb_env *env,
                                                      const txb_shape_request *request)
{
    static const char fractions[][6] = {"-frac", "-numr", "-dnom"};
    const txb_shape_settings *settings = request->settings;
    size_t count = TXB_COUNT(fractions) + settings->features.count;
    hb_feature_t *features = txb_scratch_allocate(env, count, sizeof *features);
    if (!features)
        return hb_shape_plan_get_empty();
    for (size_t i = 0; i < count; i++) {
        if (i < TXB_COUNT(fractions))
            hb_feature_from_string(fractions[i], -1, &features[i]);
        else
            features[i] = settings->features.items[i - TXB_COUNT(fractions)];
    }
    hb_segment_properties_t properties = {.direction = txb_get_shape_direction(request),
                                          .script = request->script,
                                          .language = settings->language};
    unsigned axis_count = 0;
    const int *axes = hb_font_get_var_coords_normalized(request->font->hb_font, &axis_count);
    const char *const shapers[] = {"ot", nullptr};
    return hb_shape_plan_create2(hb_font_get_face(request->font->hb_font), &properties, features,
                                 (unsigned)count, axes, axis_count, shapers);
}

void txb_plan_lookups_deinit(txb_plan_lookups *lookups)
{
    hb_set_destroy(lookups->top_level);
    hb_set_destroy(lookups->nested);
}

/* `result` may be NULL. */
static bool read_plan_lookups(txb_env *env, const texbake_font *font, hb_shape_plan_t *plan,
                              hb_tag_t table, txb_lookup_rules *rules, txb_plan_lookups *result)
{
    txb_plan_lookups lookups = {hb_set_create(), hb_set_create()};
    hb_ot_shape_plan_collect_lookups(plan, table, lookups.top_level);
    bool is_read =
        hb_set_allocation_successful(lookups.top_level)
            ? txb_read_lookups(env, font, table, lookups.top_level, lookups.nested, rules)
            : TXB_FAIL_MEMORY(env);
    if (result)
        *result = lookups;
    else
        txb_plan_lookups_deinit(&lookups);
    return is_read;
}

bool txb_read_plan_rules(txb_env *env, const txb_shape_request *request, txb_lookup_rules *rules,
                         txb_plan_lookups *substitutions)
{
    const texbake_font *font = request->font;
    *rules = (txb_lookup_rules){};
    hb_shape_plan_t *plan = create_plan_without_fractions(env, request);
    if (plan == hb_shape_plan_get_empty())
        return TXB_FAIL_MEMORY(env);
    bool is_read = read_plan_lookups(env, font, plan, HB_OT_TAG_GSUB, rules, substitutions) &&
                   read_plan_lookups(env, font, plan, HB_OT_TAG_GPOS, rules, nullptr) &&
                   read_kern_table(env, font, rules);
    hb_shape_plan_destroy(plan);
    return is_read;
}

txb_script_model txb_get_script_model(hb_script_t script)
{
    switch (script) {
    case HB_SCRIPT_ARMENIAN:
    case HB_SCRIPT_COMMON:
    case HB_SCRIPT_CYRILLIC:
    case HB_SCRIPT_ETHIOPIC:
    case HB_SCRIPT_GEORGIAN:
    case HB_SCRIPT_GREEK:
    case HB_SCRIPT_HAN:
    case HB_SCRIPT_HANGUL:
    case HB_SCRIPT_HIRAGANA:
    case HB_SCRIPT_KATAKANA:
    case HB_SCRIPT_LATIN:
        return TXB_SCRIPT_SIMPLE;
    case HB_SCRIPT_ARABIC:
    case HB_SCRIPT_HEBREW:
    case HB_SCRIPT_LAO:
    case HB_SCRIPT_THAI:
        return TXB_SCRIPT_WORDS;
    case HB_SCRIPT_BENGALI:
    case HB_SCRIPT_DEVANAGARI:
    case HB_SCRIPT_GUJARATI:
    case HB_SCRIPT_GURMUKHI:
    case HB_SCRIPT_KANNADA:
    case HB_SCRIPT_KHMER:
    case HB_SCRIPT_MALAYALAM:
    case HB_SCRIPT_MYANMAR:
    case HB_SCRIPT_ORIYA:
    case HB_SCRIPT_TAMIL:
    case HB_SCRIPT_TELUGU:
        return TXB_SCRIPT_SYLLABIC;
    default:
        return TXB_SCRIPT_UNKNOWN;
    }
}

static bool is_conjoining_jamo(uint32_t code_point)
{
    return (code_point >= 0x1100 && code_point <= 0x11FF) ||
           (code_point >= 0xA960 && code_point <= 0xA97F) ||
           (code_point >= 0xD7B0 && code_point <= 0xD7FF);
}

bool txb_is_context_independent(uint32_t code_point)
{
    constexpr uint32_t THAI_SARA_AM = 0x0E33; /* it contains a mark, as does Lao's */
    constexpr uint32_t LAO_SIGN_AM = 0x0EB3;
    constexpr uint32_t FIRST_HALFWIDTH_SOUND_MARK = 0xFF9E; /* skin tones and flags follow */
    if (code_point == TXB_FRACTION_SLASH || code_point == THAI_SARA_AM ||
        code_point == LAO_SIGN_AM || code_point >= FIRST_HALFWIDTH_SOUND_MARK ||
        is_conjoining_jamo(code_point))
        return false;
    switch (hb_unicode_general_category(hb_unicode_funcs_get_default(), code_point)) {
    case HB_UNICODE_GENERAL_CATEGORY_FORMAT:
    case HB_UNICODE_GENERAL_CATEGORY_UNASSIGNED:
    case HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK:
    case HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK:
    case HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK:
        return false;
    default:
        return true;
    }
}
