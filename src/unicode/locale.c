#include "unicode/locale.h"

#include "base/utf8.h"

constexpr int MAX_TAG_LENGTH = 35;
constexpr int MAX_SUBTAG_LENGTH = 8;
constexpr int MAX_LANGUAGE_LENGTH = 3;
constexpr int REGION_LETTERS = 2;
constexpr int REGION_DIGITS = 3;
constexpr int SCRIPT_LETTERS = 4;

/* ISO 639-1, and the languages without such a code that games are translated into. */
static const char languages[] =
    "aa ab af ak am an ar as av ay az ba be bg bi bm bn bo br bs ca ce ch co cr cs cu cv cy da de "
    "dv dz ee el en eo es et eu fa ff fi fj fo fr fy ga gd gl gn gu gv ha he hi ho hr ht hu hy hz "
    "ia id ie ig ii ik is it iu iw ja jv ka kg ki kj kk kl km kn ko kr ks ku kv kw ky la lb lg li "
    "ln lo lt lu lv mg mh mi mk ml mn mr ms mt my na nb nd ne ng nl nn no nr nv ny oc oj om or os "
    "pa pi pl ps pt qu rm rn ro ru rw sa sc sd se sg si sk sl sm sn so sq sr ss st su sv sw ta te "
    "tg th ti tk tl tn to tr ts tt tw ty ug uk ur uz ve vi vo wa wo xh yi yo za zh zu "
    "ast ceb chr ckb cmn fil gsw haw hsb jbo kab kok lzh nds sah sco szl tok yue";

/* Country codes that tables use for a language, each followed by the tag that it stands for. */
static const char country_aliases[] = "cn zh-CN,cz cs,dk da,gr el,hk zh-HK,jp ja,ua uk,vn vi";

/* POSIX modifiers, each followed by its script. */
static const char script_modifiers[] = "latin Latn,cyrillic Cyrl,devanagari Deva,arabic Arab";

static const char scripts[] = "Arab Cyrl Deva Guru Hans Hant Latn Mong";

/* Each is a tag and then the words of a name, which may come in any order. */
static const char names[] =
    "ar arabic,bg bulgarian,bn bengali,ca catalan,cs czech,da danish,de german,el greek,en english,"
    "es spanish,et estonian,eu basque,fa persian,fa farsi,fi finnish,fil filipino,fr french,"
    "he hebrew,hi hindi,hr croatian,hu hungarian,id indonesian,it italian,ja japanese,ko korean,"
    "lt lithuanian,lv latvian,ms malay,nl dutch,no norwegian,pl polish,pt portuguese,ro romanian,"
    "ru russian,sk slovak,sl slovenian,sr serbian,sv swedish,ta tamil,th thai,tl tagalog,"
    "tr turkish,uk ukrainian,ur urdu,vi vietnamese,zh chinese,"
    "en-GB english british,en-GB english uk,en-GB english gb,en-GB english united kingdom,"
    "en-US english american,en-US english us,en-US english united states,"
    "es-419 spanish latin american,es-419 spanish latin america,es-419 spanish latam,"
    "es-ES spanish european,es-ES spanish spain,es-ES spanish castilian,"
    "es-MX spanish mexican,es-MX spanish mexico,es-MX spanish mx,"
    "fr-CA french canadian,fr-CA french canada,fr-CA french ca,fr-FR french france,"
    "pt-BR portuguese brazilian,pt-BR portuguese brazil,pt-BR portuguese br,"
    "pt-PT portuguese european,pt-PT portuguese portugal,"
    "af afrikaans,be belarusian,fo faroese,is icelandic,sr-Latn serbocroatian,"
    "zh-Hans chinesesimplified,zh-Hant chinesetraditional,zh-Hans schinese,zh-Hant tchinese,"
    "ko koreana,pt-BR brazilian,es-419 latam,"
    "zh-Hans chinese simplified,zh-Hant chinese traditional,zh-CN chinese cn,zh-TW chinese tw";

const txb_ambiguous_code txb_ambiguous_codes[] = {
    {"tw", "Twi", "zh-TW", 0x4E00, 0x9FFF},
    {"ch", "Chamorro", "zh", 0x4E00, 0x9FFF},
    {"sc", "Sardinian", "zh-Hans", 0x4E00, 0x9FFF},
    {"sg", "Sango", "zh-SG", 0x4E00, 0x9FFF},
    {"kr", "Kanuri", "ko", 0xAC00, 0xD7A3},
    {"sa", "Sanskrit", "ar", 0x0600, 0x06FF},
    {"am", "Amharic", "hy", 0x0530, 0x058F},
    {"la", "Latin", "lo", 0x0E80, 0x0EFF},
    {},
};

static const char word_separators[] = " _-,()";

/* This runs for every cell that might be a header, so it compares first letters before words. */
static bool is_listed(txb_slice word, txb_slice list)
{
    for (size_t end = word.length; word.length && end <= list.length; end++) {
        const char *start = list.text + end - word.length;
        if ((*start | ' ') == (*word.text | ' ') &&
            txb_slice_equals((txb_slice){start, word.length}, word) &&
            (start == list.text || txb_is_one_of(start[-1], word_separators)) &&
            (end == list.length || txb_is_one_of(list.text[end], word_separators)))
            return true;
    }
    return false;
}

static bool are_all_listed(txb_slice words, txb_slice list)
{
    while (words.length) {
        txb_slice word = txb_slice_split(&words, word_separators);
        if (word.length && !is_listed(word, list))
            return false;
    }
    return true;
}

txb_slice txb_locale_find_by_name(txb_slice name)
{
    if (!are_all_listed(name, txb_slice_of(names)))
        return txb_slice_of(nullptr);
    for (txb_slice rest = txb_slice_of(names); rest.length;) {
        txb_slice known = txb_slice_split(&rest, ",");
        txb_slice tag = txb_slice_split(&known, " ");
        if (are_all_listed(name, known) && are_all_listed(known, name))
            return tag;
    }
    return txb_slice_of(nullptr);
}

static bool is_letter(char c)
{
    return (c | ' ') >= 'a' && (c | ' ') <= 'z';
}

/* Returns the value of `key` in a list such as "key value,key value", or an empty slice. */
static txb_slice find_alias(const char *list, txb_slice key)
{
    for (txb_slice rest = txb_slice_of(list); rest.length;) {
        txb_slice pair = txb_slice_split(&rest, ",");
        if (txb_slice_equals(txb_slice_split(&pair, " "), key))
            return pair;
    }
    return txb_slice_of(nullptr);
}

bool txb_locale_is_valid(txb_slice text)
{
    size_t start = 0;
    for (size_t i = 0; i <= text.length; i++) {
        if (i == text.length || txb_is_one_of(text.text[i], "-_@")) {
            size_t min_length = start && i < text.length ? 1 : 2; /* 1 for a singleton, as in -x- */
            size_t max_length = start ? MAX_SUBTAG_LENGTH : MAX_LANGUAGE_LENGTH;
            if (i - start < min_length || i - start > max_length)
                return false;
            start = i + 1;
        } else if (!is_letter(text.text[i]) &&
                   (!start || text.text[i] < '0' || text.text[i] > '9')) {
            return false;
        }
    }
    return text.length <= MAX_TAG_LENGTH;
}

bool txb_locale_is_known(txb_slice text)
{
    if (!txb_locale_is_valid(text))
        return false;
    if (find_alias(country_aliases, text).length)
        return true;
    txb_slice rest = txb_slice_split(&text, "@");
    if (!is_listed(txb_slice_split(&rest, "-_"), txb_slice_of(languages)))
        return false;
    while (rest.length) {
        txb_slice subtag = txb_slice_split(&rest, "-_");
        if (txb_slice_is(subtag, "x"))
            return true;
        size_t region_length = is_letter(subtag.text[0]) ? REGION_LETTERS : REGION_DIGITS;
        if (subtag.length != region_length && !is_listed(subtag, txb_slice_of(scripts)))
            return false;
    }
    return true;
}

typedef struct tag_buffer {
    char text[MAX_TAG_LENGTH + 1];
    size_t length;
    bool is_in_extension; /* after a singleton, where every subtag is in lower case */
} tag_buffer;

static void append_subtag(tag_buffer *tag, txb_slice subtag)
{
    bool may_have_capitals = tag->length && !tag->is_in_extension;
    if (tag->length)
        tag->text[tag->length++] = '-';
    for (size_t i = 0; i < subtag.length; i++) {
        bool is_capital =
            may_have_capitals && is_letter(subtag.text[i]) &&
            (subtag.length == REGION_LETTERS || (subtag.length == SCRIPT_LETTERS && i == 0));
        tag->text[tag->length++] =
            (char)(is_capital ? subtag.text[i] & ~' ' : subtag.text[i] | ' ');
    }
    tag->is_in_extension |= subtag.length == 1;
}

/* `text` must be valid. The result fits, since a script is shorter than its modifier. */
static tag_buffer canonicalize_tag(txb_slice text)
{
    txb_slice alias = find_alias(country_aliases, text);
    txb_slice rest = alias.length ? alias : text;
    txb_slice modifier = rest;
    txb_slice base = txb_slice_split(&modifier, "@");
    txb_slice script = find_alias(script_modifiers, modifier);
    if (script.length)
        rest = base;
    tag_buffer tag = {};
    append_subtag(&tag, txb_slice_split(&rest, "-_@"));
    if (script.length)
        append_subtag(&tag, script);
    while (rest.length)
        append_subtag(&tag, txb_slice_split(&rest, "-_@"));
    return tag;
}

const char *txb_locale_canonicalize(txb_env *env, txb_slice text)
{
    tag_buffer tag = canonicalize_tag(text);
    return txb_copy_text(env, tag.text);
}

txb_locale_match_kind txb_locale_match(const char *range, const char *tag)
{
    if (!range)
        return TXB_LOCALE_MATCH_ANY;
    if (!txb_locale_is_valid(txb_slice_of(range)))
        return TXB_LOCALE_MATCH_NONE;
    tag_buffer prefix = canonicalize_tag(txb_slice_of(range));
    if (!txb_starts_with(tag, prefix.text))
        return TXB_LOCALE_MATCH_NONE;
    if (!tag[prefix.length])
        return TXB_LOCALE_MATCH_EXACT;
    return tag[prefix.length] == '-' ? TXB_LOCALE_MATCH_PREFIX : TXB_LOCALE_MATCH_NONE;
}

txb_slice txb_locale_get_parent(txb_slice tag)
{
    txb_slice parent = tag;
    while (parent.length && parent.text[--parent.length] != '-')
        continue;
    txb_slice last_subtag = {tag.text + parent.length + 1, tag.length - parent.length - 1};
    bool changes_script = (parent.length && last_subtag.length == SCRIPT_LETTERS) ||
                          txb_slice_find_keyword(tag, "zh-TW|zh-HK|zh-MO|pa-PK|sr-ME");
    return changes_script ? txb_slice_of(nullptr) : parent;
}

bool txb_locale_has_invalid_language(const char *tag)
{
    txb_slice rest = txb_slice_of(tag);
    txb_slice language = txb_slice_split(&rest, "-_");
    return language.length > MAX_LANGUAGE_LENGTH || find_alias(country_aliases, language).length ||
           txb_slice_find_keyword(language, "il|ir|pk|rs");
}

bool txb_locale_text_has_script(const char *text, const txb_ambiguous_code *code)
{
    for (size_t length = strlen(text), size = 1; length && size; text += size, length -= size) {
        uint32_t code_point = 0;
        size = txb_utf8_decode(text, length, &code_point);
        if (code_point >= code->first_code_point && code_point <= code->last_code_point)
            return true;
    }
    return false;
}
