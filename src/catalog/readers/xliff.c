/* XLIFF 1.2 and 2. A unit gives a template entry in the source locale, and an entry in the target
 * locale if the file has one. Inline elements are replaced by the codes that they stand for. */
#include <stdlib.h>
#include <string.h>

#include "base/map.h"
#include "base/utf8.h"
#include "catalog/readers/document.h"
#include "catalog/readers/readers.h"

typedef struct xliff_reader {
    txb_table *table;
    const char *source_locale, *target_locale; /* the latter is NULL if none is declared */
    const char *file_name;
    size_t file_index;         /* from 1 */
    txb_map file_index_by_key; /* of the first <file> with each key */

    /* The <originalData> of the current unit. */
    TXB_ARRAY(const txb_node *) codes;
    txb_map code_index_by_id; /* from 1 */
} xliff_reader;

static const char *get_first_attribute(const txb_node *node, const char *name,
                                       const char *alternative_name)
{
    const char *value = txb_node_get_attribute(node, name);
    return value ? value : txb_node_get_attribute(node, alternative_name);
}

static bool index_original_data(xliff_reader *reader, const txb_node *unit)
{
    txb_env *env = reader->table->env;
    reader->codes.count = 0;
    reader->code_index_by_id = (txb_map){};
    const txb_node *original_data = txb_node_find_child(unit, "originalData");
    TXB_FOR_EACH_CHILD (data, original_data) {
        const char *id = txb_node_get_attribute(data, "id");
        if (id && (!TXB_PUSH(env, &reader->codes, data) ||
                   !txb_map_add(env, &reader->code_index_by_id, txb_hash_text(id),
                                &(size_t){reader->codes.count})))
            return false;
    }
    return true;
}

static const txb_node *find_code(const xliff_reader *reader, const txb_node *node,
                                 const char *attribute)
{
    const char *id = txb_node_get_attribute(node, attribute);
    size_t index = id ? txb_map_get(&reader->code_index_by_id, txb_hash_text(id)) : 0;
    return index ? reader->codes.items[index - 1] : nullptr;
}

/* Many elements may refer to one long code, so each use counts against the memory limit. */
static bool append_code(xliff_reader *reader, const txb_node *code, txb_string *text)
{
    size_t start = text->count;
    size_t node_count = 0;
    TXB_FOR_EACH_CHILD (child, code) {
        node_count++;
        if (child->text && !txb_append_text(reader->table->env, text, child->text))
            return false;
    }
    return txb_table_charge_memory(reader->table, text->count - start + node_count);
}

static bool append_code_point(txb_table *table, const txb_node *node, txb_string *text)
{
    char *end = nullptr;
    unsigned long value = strtoul(txb_slice_of(txb_node_get_attribute(node, "hex")).text, &end, 16);
    if (*end || !value || value > 0x10FFFF || (value >= 0xD800 && value <= 0xDFFF))
        return TXB_TABLE_FAIL(table, node->line, "<cp> needs a code point as its hex attribute");
    char bytes[4];
    return txb_append(table->env, text, bytes, txb_utf8_encode((uint32_t)value, bytes));
}

/* An element without content. A placeholder whose code is not in the file becomes {ID}. */
static bool append_empty_element(xliff_reader *reader, const txb_node *node, txb_string *text)
{
    txb_env *env = reader->table->env;
    if (txb_node_has_name(node, "cp"))
        return append_code_point(reader->table, node, text);
    const txb_node *code = find_code(reader, node, "dataRef");
    if (code)
        return append_code(reader, code, text);
    const char *equivalent = get_first_attribute(node, "equiv-text", "disp");
    equivalent = equivalent ? equivalent : txb_node_get_attribute(node, "equiv");
    if (equivalent || txb_node_has_attribute(node, "ctype", "lb"))
        return txb_append_text(env, text, equivalent ? equivalent : "\n");
    const char *id = txb_node_get_attribute(node, "id");
    return !id || !(txb_node_has_name(node, "x") || txb_node_has_name(node, "ph")) ||
           txb_append_format(env, text, "{%s}", id);
}

/* NOLINTNEXTLINE(misc-no-recursion): bounded by TXB_MAX_TABLE_DEPTH */
static bool append_content(xliff_reader *reader, const txb_node *node, txb_string *text)
{
    if (!node || node->text)
        return txb_append_text(reader->table->env, text, node ? node->text : "");
    if (!append_code(reader, find_code(reader, node, "dataRefStart"), text) ||
        (!node->first_child && !append_empty_element(reader, node, text)))
        return false;
    TXB_FOR_EACH_CHILD (child, node) {
        if (!append_content(reader, child, text))
            return false;
    }
    return append_code(reader, find_code(reader, node, "dataRefEnd"), text);
}

typedef struct unit_texts {
    txb_string source, target;
    bool is_untranslated;
} unit_texts;

/* `segment` is a <segment> or an <ignorable>, or in version 1.2 the whole <trans-unit>. */
static bool append_segment(xliff_reader *reader, const txb_node *segment, unit_texts *texts)
{
    const txb_node *source = txb_node_find_child(segment, "source");
    const txb_node *target = txb_node_find_child(segment, "target");
    if (txb_node_has_name(segment, "ignorable") && !target)
        target = source;
    texts->is_untranslated |= !target || txb_node_has_attribute(target, "state", "new") ||
                              txb_node_has_attribute(target, "state", "needs-translation");
    return append_content(reader, source, &texts->source) &&
           append_content(reader, target, &texts->target);
}

static bool read_unit_texts(xliff_reader *reader, const txb_node *unit, unit_texts *texts)
{
    if (!index_original_data(reader, unit))
        return false;
    if (txb_node_has_name(unit, "trans-unit"))
        return append_segment(reader, unit, texts);
    TXB_FOR_EACH_CHILD (child, unit) {
        if ((txb_node_has_name(child, "segment") || txb_node_has_name(child, "ignorable")) &&
            !append_segment(reader, child, texts))
            return false;
    }
    return true;
}

/* An id is unique only within its <file>, so a later file's name is the context of a repeated one.
 */
static const char *get_key(xliff_reader *reader, const txb_node *node)
{
    txb_env *env = reader->table->env;
    const char *key = get_first_attribute(node, "resname", "name");
    if (!key && !(key = txb_node_get_attribute(node, "id"))) {
        txb_table_record_failure(reader->table, node->line, "<%s> needs an id attribute",
                                 node->name);
        return nullptr;
    }
    size_t file_index = reader->file_index;
    if (!txb_map_add(env, &reader->file_index_by_key, txb_hash_text(key), &file_index))
        return nullptr;
    return file_index == reader->file_index ? key
                                            : txb_format_context_key(env, reader->file_name, key);
}

static bool add_unit(xliff_reader *reader, const txb_node *unit, texbake_table_entry entry)
{
    unit_texts texts = {};
    if (!(entry.key || (entry.key = get_key(reader, unit))) ||
        !read_unit_texts(reader, unit, &texts))
        return false;
    entry.line = unit->line;
    texbake_table_entry source = entry;
    source.locale = reader->source_locale;
    source.text = texts.source.items;
    source.is_template = true;
    if (!txb_table_add(reader->table, source))
        return false;
    if (texts.is_untranslated && (entry.is_invariant || !reader->target_locale))
        return true;
    entry.locale = reader->target_locale;
    entry.text = texts.is_untranslated ? "" : texts.target.items;
    entry.source = texts.source.items;
    return txb_table_add(reader->table, entry);
}

/* NOLINTNEXTLINE(misc-no-recursion): bounded by TXB_MAX_TABLE_DEPTH */
static bool add_units(xliff_reader *reader, const txb_node *group, bool is_invariant)
{
    texbake_table_entry entry = {};
    bool has_plural_forms = txb_node_has_attribute(group, "restype", "x-gettext-plurals");
    entry.plural.kind = has_plural_forms ? TEXBAKE_PLURAL_GETTEXT : TEXBAKE_PLURAL_NONE;
    if (has_plural_forms && get_first_attribute(group, "resname", "id") &&
        !(entry.key = get_key(reader, group)))
        return false;
    TXB_FOR_EACH_CHILD (child, group) {
        const char *translate = txb_node_get_attribute(child, "translate");
        entry.is_invariant = translate ? strcmp(translate, "no") == 0 : is_invariant;
        if (txb_node_has_name(child, "body") || txb_node_has_name(child, "group")) {
            if (!add_units(reader, child, entry.is_invariant))
                return false;
        } else if ((txb_node_has_name(child, "trans-unit") || txb_node_has_name(child, "unit")) &&
                   !txb_node_has_attribute(child, "restype", "x-gettext-domain-header")) {
            if ((has_plural_forms && !entry.key && !(entry.key = get_key(reader, child))) ||
                !add_unit(reader, child, entry))
                return false;
            entry.plural.index += has_plural_forms;
        }
    }
    return true;
}

/* Version 2 declares the languages on the root, and version 1.2 on each <file>. */
static bool add_file(xliff_reader *reader, const txb_node *file, const char *source_tag,
                     const char *target_tag)
{
    txb_table *table = reader->table;
    source_tag = source_tag ? source_tag : txb_node_get_attribute(file, "source-language");
    target_tag = target_tag ? target_tag : txb_node_get_attribute(file, "target-language");
    reader->file_name = get_first_attribute(file, "original", "id");
    reader->file_index++;
    reader->target_locale = nullptr;
    return txb_table_parse_locale(table, file->line, source_tag, &reader->source_locale) &&
           (!target_tag || !*target_tag ||
            txb_table_parse_locale(table, file->line, target_tag, &reader->target_locale)) &&
           add_units(reader, file, txb_node_has_attribute(file, "translate", "no"));
}

bool txb_read_xliff_table(txb_table *table, char *text)
{
    const txb_node *root = txb_parse_xml_root(table, text, "xliff");
    const char *source_tag = txb_node_get_attribute(root, "srcLang");
    const char *target_tag = txb_node_get_attribute(root, "trgLang");
    xliff_reader reader = {.table = table};
    TXB_FOR_EACH_CHILD (file, root) {
        if (txb_node_has_name(file, "file") && !add_file(&reader, file, source_tag, target_tag))
            return false;
    }
    return root;
}
