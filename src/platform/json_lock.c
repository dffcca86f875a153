#include "platform/json_lock.h"

#include "platform/thread.h"

static txb_mutex parser_mutex;
static bool has_parser_mutex;

static void init_parser_mutex(void)
{
    has_parser_mutex = txb_mutex_init(&parser_mutex);
}

cJSON *txb_json_parse_locked(txb_slice json, txb_json_error *error)
{
    static txb_once once;
    txb_call_once(&once, init_parser_mutex);
    if (!has_parser_mutex) {
        *error = (txb_json_error){{1, 1}, "cannot create the JSON parser's mutex"};
        return nullptr;
    }
    txb_mutex_lock(&parser_mutex);
    cJSON *root = txb_json_parse(json, error);
    txb_mutex_unlock(&parser_mutex);
    return root;
}
