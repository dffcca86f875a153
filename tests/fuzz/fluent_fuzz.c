/* Fluent's .ftl files, and the references between their entries. */
#include "catalog/catalog_fluent.h"
#include "catalog/table.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    check_table("da/main.ftl", data, size);
    txb_env env = {};
    txb_table table;
    txb_catalog catalog = {};
    txb_slice bytes = {size ? (const char *)data : "", size};
    if (!txb_table_read(&env, bytes, (texbake_table_options){.path = "da/main.ftl"}, false,
                        &table) ||
        !txb_catalog_add_table(&env, &catalog, &table, (txb_slice){}) ||
        !txb_catalog_inline_fluent(&env, &catalog))
        REQUIRE(strstr(env.message, "da/main.ftl"));
    txb_env_deinit(&env);
    return 0;
}
