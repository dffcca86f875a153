#include "catalog/table.h"

#include <string.h>

#include "api/context.h"
#include "base/memory.h"

/* Copies a string to the end of a block, or with no block only counts its bytes. */
static void copy_string(const char **string, char *block, size_t *offset)
{
    size_t size = strlen(*string) + 1;
    if (block)
        *string = memcpy(block + *offset, *string, size);
    *offset += size;
}

/* Returns the size of a block that holds the entries and then their strings. */
static size_t copy_strings(texbake_table *table, char *block)
{
    size_t offset = table->entry_count * sizeof *table->entries;
    copy_string(&table->unknown_columns, block, &offset);
    for (size_t i = 0; i < table->entry_count; i++) {
        texbake_table_entry *entry = &table->entries[i];
        copy_string(&entry->locale, block, &offset);
        copy_string(&entry->key, block, &offset);
        copy_string(&entry->text, block, &offset);
        copy_string(&entry->source, block, &offset);
        copy_string(&entry->plural.base_key, block, &offset);
        copy_string(&entry->plural.rule, block, &offset);
        copy_string(&entry->plural.singular_source, block, &offset);
        copy_string(&entry->plural.plural_source, block, &offset);
    }
    return offset;
}

static bool read_table(txb_env *env, txb_slice bytes, texbake_table_options options,
                       texbake_table *table)
{
    for (size_t i = 0; i < options.column_count; i++) {
        if (!options.columns || !options.columns[i].header)
            return TXB_FAIL(env, TEXBAKE_ERROR_ARGUMENT, "options->columns[%zu] has no header", i);
    }
    txb_table builder;
    if (!txb_table_read(env, bytes, options, false, &builder))
        return false;
    texbake_table result = {builder.entries.items, builder.entries.count,
                            txb_slice_of(builder.unknown_columns.items).text, builder.is_catalog,
                            env->allocator};
    void *block = txb_heap_allocate(env, copy_strings(&result, nullptr));
    if (!block)
        return false;
    copy_strings(&result, block);
    if (result.entry_count)
        memcpy(block, result.entries, result.entry_count * sizeof *result.entries);
    result.entries = block;
    *table = result;
    return true;
}

texbake_status texbake_table_read(texbake_context *context, const void *bytes, size_t size,
                                  const texbake_table_options *options, texbake_table *table)
{
    if (table)
        *table = (texbake_table){};
    return txb_call_end(
        context,
        txb_call_begin(context) && TXB_REQUIRE(context, table) && TXB_REQUIRE(context, options) &&
            TXB_REQUIRE(context, options->path) && (!size || TXB_REQUIRE(context, bytes)) &&
            read_table(&context->env, (txb_slice){size ? bytes : "", size}, *options, table));
}

void texbake_table_free(texbake_table *table)
{
    if (!table)
        return;
    txb_release(&table->allocator, table->entries);
    *table = (texbake_table){};
}
