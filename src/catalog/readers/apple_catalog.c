/* Apple's string catalogs (.xcstrings), and the .stringsdict files that they replace.
 *
 * In both, a format may name a variable as %#@NAME@, whose text depends on a number. If it has one
 * variable, each form of that gives a form of the whole string. If it has several, each is a plural
 * message of its own, with the key NAME|KEY. */
#include <string.h>

#include "catalog/readers/document.h"
#include "catalog/readers/readers.h"

/* Returns `text` with `replacement` in place of each `pattern`, or NULL on failure. */
static const char *replace_all(txb_table *table, const char *text, const char *pattern,
                               const char *replacement)
{
    txb_string result = {};
    for (const char *match; (match = strstr(text, pattern)); text = match + strlen(pattern)) {
        if (!txb_table_charge_memory(table, strlen(replacement)) ||
            !txb_append(table->env, &result, text, (size_t)(match - text)) ||
            !txb_append_text(table->env, &result, replacement))
            return nullptr;
    }
    return txb_append_text(table->env, &result, text) ? result.items : nullptr;
}

typedef struct plural_variable {
    const char *name;
    bool is_only_variable;
} plural_variable;

/* `entry` has the format as its text, and the plural form of `text`. */
static bool add_variable_form(txb_table *table, texbake_table_entry entry, plural_variable variable,
                              const char *text)
{
    if (!variable.is_only_variable) {
        entry.text = text;
        entry.key = txb_format_context_key(table->env, variable.name, entry.key);
        return entry.key && txb_table_add(table, entry);
    }
    const char *suffix = txb_format(table->env, "#@%s@", variable.name);
    if (!suffix)
        return false;
    const char *end = strstr(entry.text, suffix);
    if (end) {
        const char *start = end; /* of %#@NAME@ or %1$#@NAME@ */
        while (start > entry.text && *start != '%')
            start--;
        char *token =
            txb_copy_slice(table->env, (txb_slice){start, (size_t)(end - start) + strlen(suffix)});
        if (!token || !(entry.text = replace_all(table, entry.text, token, text)))
            return false;
    }
    return txb_table_add(table, entry);
}

static const char *get_unit_text(const txb_node *node)
{
    const txb_node *unit = txb_node_find_child(node, "stringUnit");
    return txb_slice_of(txb_node_get_child_text(unit, "value")).text;
}

static const txb_node *find_variations(const txb_node *node, const char *kind)
{
    return txb_node_find_child(txb_node_find_child(node, "variations"), kind);
}

static bool add_substitution(txb_table *table, texbake_table_entry entry, const txb_node *node,
                             bool is_only_variable)
{
    plural_variable variable = {txb_slice_of(node->name).text, is_only_variable};
    const char *specifier = txb_node_get_child_text(node, "formatSpecifier");
    const char *position = txb_slice_of(txb_node_get_child_text(node, "argNum")).text;
    const char *argument = txb_format(table->env, "%%%s%s%s", position, *position ? "$" : "",
                                      specifier ? specifier : "lld");
    const txb_node *forms = find_variations(node, "plural");
    TXB_FOR_EACH_CHILD (form, forms) {
        const char *text =
            argument ? replace_all(table, get_unit_text(form), "%arg", argument) : nullptr;
        entry.line = form->line;
        if (!text || !txb_table_parse_plural_form(table, form->line, form->name, &entry.plural) ||
            !add_variable_form(table, entry, variable, text))
            return false;
    }
    return argument;
}

static bool add_string_unit(txb_table *table, texbake_table_entry entry, const txb_node *node)
{
    entry.text = get_unit_text(node);
    const txb_node *substitutions = txb_node_find_child(node, "substitutions");
    bool has_one_variable = substitutions && substitutions->first_child &&
                            !substitutions->first_child->next && !entry.plural.kind;
    if (!has_one_variable && !txb_table_add(table, entry))
        return false;
    TXB_FOR_EACH_CHILD (substitution, substitutions) {
        if (!add_substitution(table, entry, substitution, has_one_variable))
            return false;
    }
    return true;
}

/* A variation for a device has that device as its context. */
/* NOLINTNEXTLINE(misc-no-recursion): bounded by TXB_MAX_TABLE_DEPTH */
static bool add_localization(txb_table *table, texbake_table_entry entry, const txb_node *node)
{
    entry.line = node->line;
    const txb_node *forms = find_variations(node, "plural");
    const txb_node *variations = forms ? forms : find_variations(node, "device");
    if (!variations)
        return add_string_unit(table, entry, node);
    const char *key = entry.key;
    TXB_FOR_EACH_CHILD (child, variations) {
        const char *device = txb_node_has_name(child, "other") ? nullptr : child->name;
        if (forms ? !txb_table_parse_plural_form(table, child->line, child->name, &entry.plural)
                  : !(entry.key = txb_format_context_key(table->env, device, key)))
            return false;
        if (!add_localization(table, entry, child))
            return false;
    }
    return true;
}

/* The source comes first. If it has no localization, the key is its text. */
static bool add_catalog_string(txb_table *table, const txb_node *string, const char *source_tag)
{
    const char *should_translate = txb_node_get_child_text(string, "shouldTranslate");
    texbake_table_entry entry = {
        .key = string->name,
        .text = string->name,
        .line = string->line,
        .is_invariant = txb_slice_is(txb_slice_of(should_translate), "false"),
        .syntax = TEXBAKE_SYNTAX_PRINTF,
    };
    const txb_node *localizations = txb_node_find_child(string, "localizations");
    const txb_node *source = txb_node_find_child(localizations, source_tag);
    if (!(source ? add_localization(table, entry, source) : txb_table_add(table, entry)))
        return false;
    TXB_FOR_EACH_CHILD (child, localizations) {
        if (child != source &&
            (!txb_table_parse_locale(table, child->line, child->name, &entry.locale) ||
             !add_localization(table, entry, child)))
            return false;
    }
    return true;
}

bool txb_read_xcstrings_table(txb_table *table, char *text)
{
    const txb_node *document = txb_parse_json_document(table, text);
    if (!document)
        return false;
    const char *source_tag = txb_node_get_child_text(document->first_child, "sourceLanguage");
    const txb_node *strings = txb_node_find_child(document->first_child, "strings");
    if (!source_tag || !strings)
        return TXB_TABLE_FAIL(table, 1, "expected an object with sourceLanguage and strings");
    if (!txb_table_parse_locale(table, 1, source_tag, &table->locale))
        return false;
    TXB_FOR_EACH_CHILD (string, strings) {
        if (string->name && string->name[0] && !add_catalog_string(table, string, source_tag))
            return false;
    }
    return true;
}

/* A member of a property list's <dict>. */
typedef struct plist_member {
    const char *key, *text; /* `text` is empty unless the value is a <string> */
    const txb_node *value;
} plist_member;

static const char *get_element_text(const txb_node *element)
{
    return txb_slice_of(element->first_child ? element->first_child->text : nullptr).text;
}

/* Advances `member`, which starts as all zero, to the next member of `dictionary`. */
static bool find_next_member(const txb_node *dictionary, plist_member *member)
{
    const char *key = nullptr;
    for (const txb_node *node = member->value ? member->value->next : dictionary->first_child; node;
         node = node->next) {
        if (txb_node_has_name(node, "key")) {
            key = get_element_text(node);
        } else if (key && node->name) {
            const char *text = txb_node_has_name(node, "string") ? get_element_text(node) : "";
            *member = (plist_member){key, text, node};
            return true;
        }
    }
    return false;
}

static bool add_dictionary_string(txb_table *table, plist_member string)
{
    texbake_table_entry entry = {
        .key = string.key, .line = string.value->line, .syntax = TEXBAKE_SYNTAX_PRINTF};
    size_t variable_count = 0;
    for (plist_member member = {}; find_next_member(string.value, &member);) {
        if (strcmp(member.key, "NSStringLocalizedFormatKey") == 0)
            entry.text = member.text;
        variable_count += txb_node_has_name(member.value, "dict");
    }
    if (!entry.text)
        return TXB_TABLE_FAIL(table, entry.line, "'%.80s' has no NSStringLocalizedFormatKey",
                              entry.key);
    if (variable_count != 1 && !txb_table_add(table, entry))
        return false;
    for (plist_member member = {}; find_next_member(string.value, &member);) {
        plural_variable variable = {member.key, variable_count == 1};
        for (plist_member form = {}; find_next_member(member.value, &form);) {
            entry.line = form.value->line;
            if (!txb_starts_with(form.key, "NSStringFormat") &&
                (!txb_table_parse_plural_form(table, entry.line, form.key, &entry.plural) ||
                 !add_variable_form(table, entry, variable, form.text)))
                return false;
        }
    }
    return true;
}

bool txb_read_stringsdict_table(txb_table *table, char *text)
{
    const txb_node *root = txb_parse_xml_root(table, text, "plist");
    const txb_node *strings = txb_node_find_child(root, "dict");
    for (plist_member string = {}; strings && find_next_member(strings, &string);) {
        if (!add_dictionary_string(table, string))
            return false;
    }
    return root;
}
