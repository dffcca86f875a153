/* None of these fonts and strings is among those that the other benchmarks were tuned to. */
#include "rows.h"

#include <hb.h>

#define TRUETYPE(name) TXB_TEST_FONTS "/truetype/" name ".ttf"
#define NOTO(name) TRUETYPE("noto/Noto" name "-Regular")
#define OPEN_SANS TRUETYPE("open-sans/OpenSans-Regular")
#define SERIF TRUETYPE("liberation2/LiberationSerif-Regular")
#define VARIABLE TRUETYPE("inter-vf/InterDisplay-roman.var")
#define CJK TXB_TEST_FONTS "/opentype/noto/NotoSerifCJK-Regular.ttc"
#define PIXEL TXB_TEST_FONTS "/opentype/unifont/unifont.otf"
#define WOFF2 TXB_TEST_FONTS "/woff2/dejavu/DejaVuSerif.woff2"
#define EMOJI " --font " TRUETYPE("noto/NotoColorEmoji")
#define COLR_EMOJI " --font " TXB_SOURCE_DIR "/examples/emoji/NotoColorEmoji-subset.ttf"

#define FONT(name) " --font " NOTO(name)
#define GLYPH(digit) " --glyph " digit "=" TXB_SOURCE_DIR "/examples/digits/" digit ".png"
#define THREE_FONTS FONT("SansArmenian") FONT("SansGeorgian") FONT("SansHebrew")
#define TEN_TIMES(text) text text text text text text text text text text

#define TEXTURE(file) "--text-file " SWEEP_TEXT " -o " SWEEP_OUTPUT "/" file
#define ATLAS "--atlas -o " SWEEP_OUTPUT "/atlas.png"
#define TABLE "--strings " SWEEP_TEXT " --size 24 --placeholder-syntax none"

/* The text grows. */
#define PARAGRAPH {50, 500}, "", " "
#define WRAPPED TEXTURE("text.png") " --size 20 --width 600"
#define LINES(usual) {usual, 10 * (usual)}, "", "\n"
/* The text stays, and the options make ten times the pixels. */
#define TITLE {1, 1}, "", ""
#define PLAIN TEXTURE("text.png")

/* clang-format off */
const row rows[] = {
    {"Russian paragraph", "ru", OPEN_SANS, PARAGRAPH, WRAPPED, {"", ""}},
    {"Vietnamese paragraph", "vi", SERIF, PARAGRAPH, WRAPPED, {"", ""}},
    {"Persian paragraph", "fa", NOTO("NaskhArabic"), PARAGRAPH, WRAPPED, {"", ""}},
    {"Bengali paragraph", "bn", NOTO("SerifBengali"), PARAGRAPH, WRAPPED, {"", ""}},
    {"Thai paragraph", "th", NOTO("SerifThai"), PARAGRAPH, WRAPPED, {"", ""}},
    {"Chinese paragraph", "zh_CN", CJK, PARAGRAPH, WRAPPED, {"", ""}},
    {"Japanese paragraph", "ja", CJK, PARAGRAPH, WRAPPED, {"", ""}},
    {"vertical text", "ja", CJK, PARAGRAPH, TEXTURE("text.png") " --size 20 --height 600 --writing-mode vertical-rl", {"", ""}},
    {"ruby", "ja", CJK, {50, 500}, "[ruby=かな]字[/ruby]", " ", WRAPPED " --markup", {"", ""}},
    {"superscripts", "ja", CJK, {50, 500}, "", "[sup]1[/sup]", WRAPPED " --markup", {"", ""}},
    {"tabular digits", "ja", CJK, {50, 500}, "", "10", WRAPPED " --digits tabular", {"", ""}},
    {"aligned by ink", "ja", CJK, PARAGRAPH, WRAPPED " --align-box ink", {"", ""}},
    {"words kept whole", "ja", CJK, PARAGRAPH, WRAPPED " --word-break keep-all", {"", ""}},
    {"scaled and shifted font", "ja", CJK, PARAGRAPH, WRAPPED " --font " CJK " --font-scale 0.9 --baseline-shift 0.1", {"", ""}},
    {"WOFF2 font", "el", WOFF2, PARAGRAPH, WRAPPED, {"", ""}},
    {"pixel font", "ko", PIXEL, PARAGRAPH, WRAPPED " --size 16", {"", ""}},
    {"variable font in bold", "it", VARIABLE, {50, 500}, "[b]", "[/b] ", WRAPPED " --markup", {"", ""}},
    {"emoji", "it", SERIF, {50, 500}, "🎲", "🏆 ", WRAPPED EMOJI, {"", ""}},
    {"images as glyphs", "it", SERIF, {25, 250}, "10", "01 ", WRAPPED GLYPH("0") GLYPH("1"), {"", ""}},
#if HB_VERSION_ATLEAST(7, 0, 0)
    {"COLRv1 emoji", "it", SERIF, {50, 500}, "🎲", "🏆 ", WRAPPED COLR_EMOJI, {"", ""}},
#endif
    {"3 and 30 fallbacks", "ru", OPEN_SANS, {50, 50}, "", " ", WRAPPED,
     {THREE_FONTS, TEN_TIMES(THREE_FONTS)}},
    {"markup", "it", SERIF, {50, 500}, "[u]a[/u] [color=gold][i]", "[/i][/color] ", WRAPPED " --markup", {"", ""}},
    {"justified and spaced", "it", SERIF, PARAGRAPH, WRAPPED " --align justify --letter-spacing 1", {"", ""}},
    {"shrinking", "it", SERIF, PARAGRAPH, WRAPPED " --overflow shrink --min-size 1", {"--height 100", "--height 1000"}},
    {"ellipsis", "it", SERIF, PARAGRAPH, WRAPPED " --overflow ellipsis", {"--height 100", "--height 1000"}},
    {"light hinting", "ru", OPEN_SANS, PARAGRAPH, WRAPPED " --hinting light", {"", ""}},
    {"full hinting", "ru", OPEN_SANS, PARAGRAPH, WRAPPED " --hinting full", {"", ""}},
    {"gamma", "ru", OPEN_SANS, PARAGRAPH, WRAPPED " --gamma 1.4", {"", ""}},
    {"metrics", "ru", OPEN_SANS, PARAGRAPH, WRAPPED " --metrics " SWEEP_OUTPUT "/text.json", {"", ""}},
    {"text input", "ru", OPEN_SANS, PARAGRAPH, /* with no image, the library's work is editing */
     "--text-file " SWEEP_TEXT " --size 20 --width 600 --metrics " SWEEP_OUTPUT "/text.json", {"", ""}},
    {"paragraph with effects", "ru", OPEN_SANS, PARAGRAPH, WRAPPED " --outline 2 --shadow 1,1,3", {"", ""}},
    {"paragraph as MSDF", "ru", OPEN_SANS, PARAGRAPH, WRAPPED " --type msdf", {"", ""}},

    {"large size", "it", SERIF, TITLE, PLAIN, {"--size 200", "--size 632"}},
    {"large variable font", "it", VARIABLE, TITLE, PLAIN, {"--size 200", "--size 632"}},
    {"gradient", "it", SERIF, TITLE, PLAIN " --gradient gold,red", {"--size 200", "--size 632"}},
    {"outline", "it", SERIF, TITLE, PLAIN, {"--size 200 --outline 12", "--size 632 --outline 38"}},
    {"glow", "it", SERIF, TITLE, PLAIN, {"--size 200 --shadow 0,0,20", "--size 632 --shadow 0,0,63"}},
    {"MSDF title", "it", SERIF, TITLE, PLAIN " --type msdf", {"--size 200 --range 16", "--size 632 --range 50"}},
    {"KTX2 with mipmaps", "it", SERIF, TITLE, TEXTURE("text.ktx2") " --mipmaps", {"--size 200", "--size 632"}},
    {"premultiplied-linear", "it", SERIF, TITLE, PLAIN " --alpha premultiplied-linear --color gold",
     {"--size 200", "--size 632"}},

    {"atlas of 300 and 3,000", "it", NOTO("Serif"), TITLE, ATLAS " --size 24",
     {"--charset latin-ext", "--charset all"}},
    {"atlas with effects", "it", SERIF, TITLE, ATLAS " --charset latin1 --format json,fnt",
     {"--size 32 --outline 2 --shadow 2,2,4", "--size 101 --outline 6 --shadow 6,6,13"}},
    {"atlas of Hangul", "ko", CJK, TITLE, ATLAS " --size 24 --format json,fnt,xml",
     {"--charset U+AC00-AFE7", "--charset U+AC00-D30F"}},
    {"atlas as MTSDF", "it", OPEN_SANS, TITLE, ATLAS " --charset latin1 --type mtsdf", {"--size 48", "--size 152"}},
    {"emoji beside fields", "it", OPEN_SANS, TITLE, ATLAS EMOJI " --charset ascii,U+1F600-1F64F --type mtsdf",
     {"--size 48", "--size 152"}},

    {"checking a table", "ru", OPEN_SANS, LINES(10000), TABLE " --check --width 800 --max-lines 2", {"", ""}},
    {"labels", "ru", OPEN_SANS, LINES(1000), TABLE " -o " SWEEP_OUTPUT, {"", ""}},
    {"labels with effects", "ru", OPEN_SANS, LINES(1000), TABLE " --outline 2 --shadow 1,1,3 -o " SWEEP_OUTPUT, {"", ""}},
    {"label sheets", "ru", OPEN_SANS, LINES(1000), TABLE " --sheet -o " SWEEP_OUTPUT, {"", ""}},
    {"shaped atlas", "bn", NOTO("SerifBengali"), LINES(5000), TABLE " " ATLAS " --format json,fnt", {"", ""}},
};
/* clang-format on */

const size_t row_count = sizeof rows / sizeof *rows;
