#include "field_quality.h"

#include <math.h>
#include <stdlib.h>

#include FT_MULTIPLE_MASTERS_H

const txb_sample_font txb_sample_fonts[TXB_SAMPLE_FONT_COUNT] = {
    {"Noto Sans", TXB_TEST_FONTS "/truetype/noto/NotoSans-Regular.ttf", 0, false},
    {"Noto Serif", TXB_TEST_FONTS "/truetype/noto/NotoSerif-Regular.ttf", 0, false},
    {"Noto Sans CJK", TXB_TEST_FONTS "/opentype/noto/NotoSansCJK-Regular.ttc", 0, true},
    {"Inter 700", TXB_TEST_FONTS "/truetype/inter-vf/Inter.var.ttf", 700, false},
};

static bool set_weight(FT_Library library, FT_Face face, int weight)
{
    FT_MM_Var *variations = nullptr;
    if (FT_Get_MM_Var(face, &variations) != 0)
        return false;
    FT_Fixed coordinates[8];
    FT_UInt count = TXB_MIN(variations->num_axis, (FT_UInt)TXB_COUNT(coordinates));
    for (FT_UInt i = 0; i < count; i++) {
        const FT_Var_Axis *axis = &variations->axis[i];
        coordinates[i] = axis->tag == FT_MAKE_TAG('w', 'g', 'h', 't') ? weight * 65536L : axis->def;
    }
    FT_Done_MM_Var(library, variations);
    return FT_Set_Var_Design_Coordinates(face, count, coordinates) == 0;
}

FT_Face txb_sample_open(FT_Library library, const txb_sample_font *font)
{
    FT_Face face = nullptr;
    if (FT_New_Face(library, font->path, 0, &face) != 0)
        return nullptr;
    if (font->weight && !set_weight(library, face, font->weight)) {
        FT_Done_Face(face);
        return nullptr;
    }
    return face;
}

uint32_t txb_sample_character(const txb_sample_font *font, int index)
{
    const int ascii_count = 95;
    if (font->cjk) /* a prime stride, so that any first few are spread over the radicals */
        return 0x4E00U + (uint32_t)index * 67 % 20902;
    return (uint32_t)(index < ascii_count ? 0x20 + index : 0xA0 + index - ascii_count);
}

static bool copy_outline(FT_Library library, const FT_Outline *source, FT_Outline *copy)
{
    return FT_Outline_New(library, (FT_UInt)source->n_points, source->n_contours, copy) == 0 &&
           FT_Outline_Copy(source, copy) == 0;
}

bool txb_sample_load(FT_Face face, uint32_t character, double size, FT_Outline *outline)
{
    if (FT_Load_Char(face, character, FT_LOAD_NO_SCALE) != 0 ||
        !copy_outline(face->glyph->library, &face->glyph->outline, outline))
        return false;
    FT_Fixed scale = (FT_Fixed)txb_round(size * 1024 * 65536 / face->units_per_EM);
    FT_Outline_Transform(outline, &(FT_Matrix){.xx = scale, .yy = scale});
    return true;
}

txb_sdf txb_sample_field(const FT_Outline *outline, texbake_type type, float range)
{
    FT_BBox bounds;
    FT_Outline_Get_CBox(outline, &bounds);
    txb_box tight = {
        (int)txb_floor((double)bounds.xMin / 1024), (int)txb_floor((double)-bounds.yMax / 1024),
        (int)txb_ceil((double)bounds.xMax / 1024), (int)txb_ceil((double)-bounds.yMin / 1024)};
    txb_sdf field = {type, range, txb_box_grow(tight, (int)txb_ceil(range / 2)), nullptr, 0};
    field.stride = (size_t)txb_box_width(field.box) * (type == TEXBAKE_TYPE_SDF ? 1 : 4);
    field.texels = malloc(field.stride * (size_t)txb_box_height(field.box));
    return field;
}

double txb_field_sample(const txb_sdf *field, double x, double y)
{
    int last_x = txb_box_width(field->box) - 1;
    int last_y = txb_box_height(field->box) - 1;
    x = TXB_CLAMP(x - 0.5, 0, last_x);
    y = TXB_CLAMP(y - 0.5, 0, last_y);
    int left = (int)x;
    int top = (int)y;
    size_t bytes = field->type == TEXBAKE_TYPE_SDF ? 1 : 4;
    size_t right = left < last_x ? bytes : 0;
    size_t down = top < last_y ? field->stride : 0;

    double values[3];
    for (size_t channel = 0; channel < 3; channel++) {
        const uint8_t *at =
            field->texels + (size_t)top * field->stride + (size_t)left * bytes + channel % bytes;
        double upper = at[0] + (at[right] - at[0]) * (x - left);
        double lower = at[down] + (at[down + right] - at[down]) * (x - left);
        values[channel] = upper + (lower - upper) * (y - top);
    }
    double low = TXB_MIN(values[0], values[1]);
    double high = TXB_MAX(values[0], values[1]);
    return (TXB_CLAMP(values[2], low, high) / 255 - 0.5) * field->range;
}

static bool draw_reference(FT_Library library, const FT_Outline *outline, txb_box box,
                           const FT_Bitmap *bitmap)
{
    const double scale = TXB_MAGNIFICATION * 64.0 / 1024;
    FT_Outline copy;
    if (!copy_outline(library, outline, &copy))
        return false;
    for (int i = 0; i < copy.n_points; i++) {
        FT_Vector *point = &copy.points[i];
        point->x = (FT_Pos)txb_round((double)(point->x - box.left * 1024L) * scale);
        point->y = (FT_Pos)txb_round((double)(point->y + box.bottom * 1024L) * scale);
    }
    bool drawn = FT_Outline_Get_Bitmap(library, &copy, bitmap) == 0;
    FT_Outline_Done(library, &copy);
    return drawn;
}

static bool is_far_from_boundary(const FT_Bitmap *reference, int x, int y)
{
    const int reach = TXB_MAGNIFICATION / 2;
    uint8_t own = reference->buffer[y * reference->pitch + x];
    int right = TXB_MIN(x + reach, (int)reference->width - 1);
    int bottom = TXB_MIN(y + reach, (int)reference->rows - 1);
    for (int row = TXB_MAX(y - reach, 0); row <= bottom; row++)
        for (int column = TXB_MAX(x - reach, 0); column <= right; column++)
            if (reference->buffer[row * reference->pitch + column] != own)
                return false;
    return true;
}

static txb_field_error measure_error(const txb_sdf *field, const FT_Bitmap *reference)
{
    const double size_scale = TXB_MAGNIFICATION;
    txb_field_error error = {};
    for (int y = 0; y < (int)reference->rows; y++) {
        for (int x = 0; x < (int)reference->width; x++) {
            double drawn = txb_field_sample(field, (x + 0.5) / size_scale, (y + 0.5) / size_scale) *
                               size_scale +
                           0.5;
            double expected = reference->buffer[y * reference->pitch + x] / 255.0;
            double wrong = fabs(TXB_CLAMP(drawn, 0, 1) - expected);
            error.wrong_area += wrong / (size_scale * size_scale);
            error.stray_pixels += wrong > 0.5 && is_far_from_boundary(reference, x, y);
        }
    }
    return error;
}

bool txb_field_compare(FT_Library library, const FT_Outline *outline, const txb_sdf *field,
                       txb_field_error *error)
{
    FT_Bitmap reference = {
        .rows = (unsigned)txb_box_height(field->box) * TXB_MAGNIFICATION,
        .width = (unsigned)txb_box_width(field->box) * TXB_MAGNIFICATION,
        .pitch = txb_box_width(field->box) * TXB_MAGNIFICATION,
        .num_grays = 256,
        .pixel_mode = FT_PIXEL_MODE_GRAY,
    };
    reference.buffer = calloc(reference.rows, reference.width);
    bool drawn = reference.buffer && draw_reference(library, outline, field->box, &reference);
    if (drawn)
        *error = measure_error(field, &reference);
    free(reference.buffer);
    return drawn;
}
