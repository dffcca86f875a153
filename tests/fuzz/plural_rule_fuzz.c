/* gettext's Plural-Forms header. */
#include "base/plural_expression.h"
#include "catalog/plural.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    txb_env env = {};
    txb_plural_rule rule;
    if (txb_parse_plural_forms(&env, (txb_slice){(const char *)data, size}, &rule)) {
        uint64_t form = 0;
        REQUIRE(txb_evaluate_plural_expression(rule.expression,
                                               (txb_plural_operands){.n = size % 1000}, &form));
        REQUIRE(rule.integer_forms >> form & 1 && (rule.integer_forms & ~rule.forms) == 0);
    } else {
        REQUIRE(env.status == TEXBAKE_ERROR_DATA);
    }
    txb_env_deinit(&env);
    return 0;
}
