#version 300 es
// Draws text from a distance-field atlas, with an outline and a shadow. For desktop OpenGL, make
// the first line "#version 330 core".
//
// Draw all of a text's quads once for each layer, so that no outline covers a letter:
//
//     layer      quads                     spread            softness
//     shadow     moved by its offset       the outline's     its blur
//     outline    in place                  its width         0
//     fill       in place                  0                 0
//
// spread + softness must stay under range / 2, where the stored distances end. Effects need an
// MTSDF or SDF page, uploaded as linear data, not premultiplied, and filtered bilinearly.
// The result is premultiplied: blend with ONE, ONE_MINUS_SRC_ALPHA.
//
// Draw colour glyphs and icons with the fill only, and with is_color set. They are the quads of
// kind TEXBAKE_QUAD_COLOR, or the glyphs that have "is_color" in the atlas's JSON.
precision highp float;

uniform sampler2D page;
uniform float range;    // from the atlas's JSON
uniform vec4 color;     // with straight alpha
uniform float spread;   // how far the layer reaches beyond the letters, in texels
uniform float softness; // how far to either side its edge fades, in texels
uniform bool is_color;  // the texels are premultiplied colours, not distances

in vec2 uv;
out vec4 result;

float median(vec3 v)
{
    return max(min(v.r, v.g), min(max(v.r, v.g), v.b));
}

void main()
{
    vec4 texel = texture(page, uv);
    // The median keeps corners sharp, but is a distance only near the edge. Alpha is the true
    // distance, which gives effects round corners.
    float field = spread > 0.0 || softness > 0.0 ? texel.a : median(texel.rgb);
    float depth = (field - 0.5) * range + spread;

    vec2 at = uv * vec2(textureSize(page, 0));
    float pixel = 0.5 * (length(dFdx(at)) + length(dFdy(at))); // a screen pixel, in texels
    float coverage = softness > 0.5 * pixel ? smoothstep(-softness, softness, depth)
                                            : clamp(depth / pixel + 0.5, 0.0, 1.0);
    result = (is_color ? texel : vec4(color.rgb, 1.0) * coverage) * color.a;
}
