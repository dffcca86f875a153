#include <msdfgen.h>

#include "msdfgen_peer.h"

namespace
{

struct Pen {
    msdfgen::Shape shape;
    msdfgen::Point2 at;
};

msdfgen::Point2 in_pixels(const FT_Vector *point)
{
    return {static_cast<double>(point->x) / 1024, static_cast<double>(point->y) / 1024};
}

int move_to(const FT_Vector *to, void *user)
{
    Pen &pen = *static_cast<Pen *>(user);
    pen.shape.addContour();
    pen.at = in_pixels(to);
    return 0;
}

template <typename... Controls> int add_edge(void *user, const FT_Vector *to, Controls... controls)
{
    Pen &pen = *static_cast<Pen *>(user);
    if (sizeof...(controls) > 0 || in_pixels(to) != pen.at)
        pen.shape.contours.back().addEdge(
            msdfgen::EdgeHolder(pen.at, in_pixels(controls)..., in_pixels(to)));
    pen.at = in_pixels(to);
    return 0;
}

int line_to(const FT_Vector *to, void *user)
{
    return add_edge(user, to);
}

int conic_to(const FT_Vector *control, const FT_Vector *to, void *user)
{
    return add_edge(user, to, control);
}

int cubic_to(const FT_Vector *first, const FT_Vector *second, const FT_Vector *to, void *user)
{
    return add_edge(user, to, first, second);
}

template <int N> void store(const msdfgen::Bitmap<float, N> &bitmap, const txb_sdf &field)
{
    for (int y = 0; y < bitmap.height(); y++) {
        uint8_t *out = field.texels + static_cast<size_t>(bitmap.height() - 1 - y) * field.stride;
        for (int x = 0; x < bitmap.width(); x++) {
            for (int channel = 0; channel < N; channel++)
                *out++ = msdfgen::pixelFloatToByte(bitmap(x, y)[channel]);
            if (N == 3)
                *out++ = 255;
        }
    }
}

struct Job {
    msdfgen::Shape &shape;
    msdfgen::SDFTransformation transformation;
    const txb_sdf &field;
    bool mend_signs;
};

void draw_one_channel(const Job &job)
{
    msdfgen::Bitmap<float, 1> bitmap(txb_box_width(job.field.box), txb_box_height(job.field.box));
    msdfgen::generateSDF(bitmap, job.shape, job.transformation);
    if (job.mend_signs)
        msdfgen::distanceSignCorrection(bitmap, job.shape, job.transformation);
    store(bitmap, job.field);
}

template <int N>
void draw_channels(const Job &job,
                   void (*generate)(const msdfgen::BitmapSection<float, N> &,
                                    const msdfgen::Shape &, const msdfgen::SDFTransformation &,
                                    const msdfgen::MSDFGeneratorConfig &))
{
    using Correction = msdfgen::ErrorCorrectionConfig;
    msdfgen::Bitmap<float, N> bitmap(txb_box_width(job.field.box), txb_box_height(job.field.box));
    msdfgen::edgeColoringInkTrap(job.shape, 3.0);
    msdfgen::MSDFGeneratorConfig config;
    if (job.mend_signs)
        config.errorCorrection.mode = Correction::DISABLED;
    generate(bitmap, job.shape, job.transformation, config);
    if (job.mend_signs) {
        msdfgen::distanceSignCorrection(bitmap, job.shape, job.transformation);
        config.errorCorrection =
            Correction(Correction::EDGE_PRIORITY, Correction::DO_NOT_CHECK_DISTANCE);
        msdfgen::msdfErrorCorrection(bitmap, job.shape, job.transformation, config);
    }
    store(bitmap, job.field);
}

} // namespace

bool txb_msdfgen_draw(const FT_Outline *outline, const txb_sdf *field, bool mend_signs)
{
    const FT_Outline_Funcs callbacks = {move_to, line_to, conic_to, cubic_to, 0, 0};
    FT_Outline contours = *outline;
    Pen pen;
    if (FT_Outline_Decompose(&contours, &callbacks, &pen) != 0)
        return false;
    if (FT_Outline_Get_Orientation(&contours) == FT_ORIENTATION_POSTSCRIPT)
        for (msdfgen::Contour &contour : pen.shape.contours)
            contour.reverse();
    pen.shape.normalize();

    msdfgen::Projection projection(1, msdfgen::Vector2(-field->box.left, field->box.bottom));
    Job job = {pen.shape, {projection, msdfgen::Range(field->range)}, *field, mend_signs};
    if (field->type == TEXBAKE_TYPE_SDF)
        draw_one_channel(job);
    else if (field->type == TEXBAKE_TYPE_MSDF)
        draw_channels<3>(job, msdfgen::generateMSDF);
    else
        draw_channels<4>(job, msdfgen::generateMTSDF);
    return true;
}
