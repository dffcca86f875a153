/* Reads the strings of a shaped atlas. */
#include <stdlib.h>

#include "baked/loader.h"
#include "base/math.h"

constexpr int RUN_STRIDE = 4;         /* glyph, x, y and cluster */
constexpr int MAX_DISTANCE = 1 << 28; /* as in the layout that made the run */

static float read_distance(txb_baked_loader *load, const txb_baked_object *object, const char *name)
{
    return txb_baked_read_number(&load->reader, object, name, -MAX_DISTANCE, MAX_DISTANCE);
}

static double read_run_number(txb_baked_loader *load, txb_baked_iterator *numbers, double min,
                              double max)
{
    txb_baked_value item;
    if (txb_baked_next_child(numbers, &item) && txb_baked_is_number(item)) {
        double number = txb_baked_decode_number(item);
        if (number >= min && number <= max)
            return number;
    }
    txb_baked_fail(&load->reader, TEXBAKE_ERROR_DATA, "\"run\" needs a number from %.0f to %.0f",
                   min, max);
    return min;
}

static void read_run(txb_baked_loader *load, txb_baked_value numbers, txb_baked_run *line)
{
    const texbake_baked *atlas = load->atlas;
    size_t count = txb_baked_count_children(numbers);
    if (count % RUN_STRIDE)
        txb_baked_fail(&load->reader, TEXBAKE_ERROR_DATA,
                       "\"run\" needs four numbers for each glyph");
    line->placement_count = count / RUN_STRIDE;
    txb_baked_placement *placement =
        txb_baked_load_memory(load, line->placement_count, sizeof *placement);
    line->placements = placement;
    double first = (double)atlas->glyph_count;
    txb_baked_iterator next = txb_baked_iterate(numbers);
    for (; next.remaining_count && !txb_baked_has_failed(load); placement++) {
        double index = read_run_number(load, &next, first, first + (double)atlas->shape_count - 1);
        placement->shape_index = (uint32_t)(index - first);
        placement->x = (float)read_run_number(load, &next, -MAX_DISTANCE, MAX_DISTANCE);
        placement->y = (float)read_run_number(load, &next, -MAX_DISTANCE, MAX_DISTANCE);
        placement->cluster = (uint32_t)read_run_number(load, &next, 0, TEXBAKE_MAX_TEXT_BYTES);
    }
}

static void read_placeholder(txb_baked_loader *load, const txb_baked_row *row, void *item)
{
    txb_baked_reader *reader = &load->reader;
    txb_baked_placeholder *placeholder = item;
    placeholder->name = txb_baked_load_string(load, &row->fields, "name");
    placeholder->run_index =
        (size_t)txb_baked_read_integer(reader, &row->fields, "run_index", 0, MAX_DISTANCE);
    placeholder->x = read_distance(load, &row->fields, "x");
    placeholder->width = read_distance(load, &row->fields, "width");
    placeholder->cluster = (uint32_t)txb_baked_read_integer(reader, &row->fields, "cluster", 0,
                                                            TEXBAKE_MAX_TEXT_BYTES);
    placeholder->offset = txb_baked_load_offset(load, &row->fields);
}

static void read_line(txb_baked_loader *load, const txb_baked_row *row, void *item)
{
    txb_baked_run *line = item;
    *line = (txb_baked_run){.baseline = read_distance(load, &row->fields, "baseline")};
    line->x = read_distance(load, &row->fields, "x");
    line->width = read_distance(load, &row->fields, "width");
    line->align_factor = txb_baked_read_number(&load->reader, &row->fields, "align_factor", 0, 1);
    read_run(load, txb_baked_load_array(load, &row->fields, "run"), line);
    if (txb_baked_has_member(&row->fields, "placeholders"))
        line->placeholders = txb_baked_load_rows(
            load, txb_baked_load_array(load, &row->fields, "placeholders"), read_placeholder,
            sizeof *line->placeholders, &line->placeholder_count);
}

static void read_string(txb_baked_loader *load, const texbake_baked_locale *locale,
                        const txb_baked_row *row)
{
    texbake_baked_string *string = &load->strings[load->atlas->string_count++];
    *string = (texbake_baked_string){.locale = locale->name,
                                     .key = txb_baked_load_key(load, row->value),
                                     .right_to_left = locale->right_to_left};
    load->has_variants |= txb_baked_has_member(&row->fields, "variants");
    string->width = read_distance(load, &row->fields, "width");
    string->height = read_distance(load, &row->fields, "height");
    string->lines = txb_baked_load_rows(load, txb_baked_load_array(load, &row->fields, "lines"),
                                        read_line, sizeof *string->lines, &string->line_count);
}

static txb_baked_value get_strings(txb_baked_loader *load, const txb_baked_row *locale)
{
    return txb_baked_read_member(&load->reader, &locale->fields, "strings", TXB_BAKED_OBJECT);
}

static void read_locale(txb_baked_loader *load, const txb_baked_row *row, void *item)
{
    texbake_baked_locale *locale = item;
    locale->name = txb_baked_load_key(load, row->value);
    locale->right_to_left = txb_baked_read_boolean(&load->reader, &row->fields, "right_to_left");
    txb_baked_iterator strings = txb_baked_iterate(get_strings(load, row));
    txb_baked_row string;
    while (!txb_baked_has_failed(load) && txb_baked_next_row(load, &strings, &string))
        read_string(load, locale, &string);
}

static void sort_strings(txb_baked_loader *load)
{
    texbake_baked_string *strings = load->strings;
    qsort(strings, load->atlas->string_count, sizeof *strings, txb_baked_compare_strings);
    for (size_t i = 1; i < load->atlas->string_count; i++) {
        if (txb_baked_compare_strings(&strings[i - 1], &strings[i]) == 0)
            txb_baked_fail(&load->reader, TEXBAKE_ERROR_DATA, "the key \"%s\" is given twice in %s",
                           strings[i].key, strings[i].locale);
    }
}

static void read_messages(txb_baked_loader *load, txb_baked_value locales)
{
    txb_baked_iterator iterator = txb_baked_iterate(locales);
    const texbake_baked_locale *locale = load->atlas->info.locales;
    for (txb_baked_row row; txb_baked_next_row(load, &iterator, &row); locale++) {
        txb_baked_iterator strings = txb_baked_iterate(get_strings(load, &row));
        while (!txb_baked_has_failed(load) && txb_baked_next_row(load, &strings, &row)) {
            if (txb_baked_has_member(&row.fields, "variants"))
                txb_baked_load_message(load, locale->name, &row);
        }
    }
}

void txb_baked_load_locales(txb_baked_loader *load, const txb_baked_object *root)
{
    texbake_baked *atlas = load->atlas;
    txb_baked_value locales =
        txb_baked_read_member(&load->reader, root, "locales", TXB_BAKED_OBJECT);
    txb_baked_iterator iterator = txb_baked_iterate(locales);
    size_t count = 0;
    for (txb_baked_row locale; txb_baked_next_row(load, &iterator, &locale);)
        count += txb_baked_count_children(get_strings(load, &locale));
    atlas->strings = load->strings = txb_baked_load_memory(load, count, sizeof *atlas->strings);
    atlas->info.locales = txb_baked_load_rows(
        load, locales, read_locale, sizeof *atlas->info.locales, &atlas->info.locale_count);
    if (!txb_baked_has_failed(load))
        sort_strings(load);
    if (!txb_baked_has_failed(load) && load->has_variants)
        read_messages(load, locales);
}
