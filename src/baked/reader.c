#include "baked/reader.h"

#include <stdio.h>

void txb_baked_fail(txb_baked_reader *reader, texbake_status status, const char *format, ...)
{
    if (reader->status != TEXBAKE_OK)
        return;
    reader->status = status;
    char *message = reader->error.message;
    size_t capacity = sizeof reader->error.message;
    int length = 0;
    if (reader->array_name.length && status == TEXBAKE_ERROR_DATA)
        length = snprintf(message, capacity, "%.*s[%zu]: ", TXB_SLICE_ARGS(reader->array_name),
                          reader->row_index);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message + length, capacity - (size_t)length, format, arguments);
    va_end(arguments);
    txb_utf8_sanitize(message);
}

/* Compares undecoded text, since no writer escapes the ASCII of a key or keyword. */
static bool text_equals(txb_slice text, const char *expected, size_t length)
{
    return text.length == length && memcmp(text.text, expected, length) == 0;
}

static txb_baked_type get_type(txb_baked_value value)
{
    if (txb_baked_is_number(value))
        return TXB_BAKED_NUMBER;
    switch (*value.text) {
    case '"':
        return TXB_BAKED_STRING;
    case '[':
        return TXB_BAKED_ARRAY;
    case '{':
        return TXB_BAKED_OBJECT;
    case 'n':
        return TXB_BAKED_NULL;
    default:
        return TXB_BAKED_BOOLEAN;
    }
}

static inline bool check_type(txb_baked_reader *reader, txb_baked_value member, txb_baked_type type)
{
    static const char *const names[] = {
        [TXB_BAKED_NUMBER] = "a number",       [TXB_BAKED_STRING] = "a string",
        [TXB_BAKED_ARRAY] = "an array",        [TXB_BAKED_OBJECT] = "an object",
        [TXB_BAKED_BOOLEAN] = "true or false", [TXB_BAKED_NULL] = "null"};
    if (get_type(member) == type)
        return true;
    txb_baked_fail(reader, TEXBAKE_ERROR_DATA, "\"%.*s\" must be %s", TXB_SLICE_ARGS(member.key),
                   names[type]);
    return false;
}

void txb_baked_read_object(txb_baked_reader *reader, txb_baked_value value,
                           txb_baked_object *object)
{
    txb_baked_iterator iterator = txb_baked_iterate(value);
    object->member_count = 0;
    if (!iterator.has_keys)
        return;
    if (iterator.remaining_count > TXB_BAKED_MAX_MEMBER_COUNT) {
        txb_baked_fail(reader, TEXBAKE_ERROR_DATA, "an object has %zu members, and the limit is %d",
                       iterator.remaining_count, TXB_BAKED_MAX_MEMBER_COUNT);
        return;
    }
    while (iterator.remaining_count)
        txb_baked_next_child(&iterator, &object->members[object->member_count++]);
}

bool txb_baked_has_member(const txb_baked_object *object, const char *key)
{
    for (size_t i = 0, length = strlen(key); i < object->member_count; i++) {
        if (text_equals(object->members[i].key, key, length))
            return true;
    }
    return false;
}

static const txb_baked_value *find_member(txb_baked_reader *reader, const txb_baked_object *object,
                                          const char *key)
{
    const txb_baked_value *member = nullptr;
    for (size_t i = 0, length = strlen(key); i < object->member_count; i++) {
        if (!text_equals(object->members[i].key, key, length))
            continue;
        if (member)
            txb_baked_fail(reader, TEXBAKE_ERROR_DATA, "\"%s\" is given twice", key);
        member = &object->members[i];
    }
    if (!member)
        txb_baked_fail(reader, TEXBAKE_ERROR_DATA, "\"%s\" is missing", key);
    return member;
}

txb_baked_value txb_baked_read_member(txb_baked_reader *reader, const txb_baked_object *object,
                                      const char *key, txb_baked_type type)
{
    const txb_baked_value *member = find_member(reader, object, key);
    return member && check_type(reader, *member, type) ? *member : (txb_baked_value){};
}

static inline double to_number(txb_baked_reader *reader, txb_baked_value member, int min, int max)
{
    if (!check_type(reader, member, TXB_BAKED_NUMBER))
        return min;
    double number = txb_baked_decode_number(member);
    if (number >= min && number <= max)
        return number;
    txb_baked_fail(reader, TEXBAKE_ERROR_DATA, "\"%.*s\" is %.10g, and must be from %d to %d",
                   TXB_SLICE_ARGS(member.key), number, min, max);
    return min;
}

int txb_baked_to_integer(txb_baked_reader *reader, txb_baked_value member, int min, int max)
{
    double number = to_number(reader, member, min, max);
    if (number != (int)number)
        txb_baked_fail(reader, TEXBAKE_ERROR_DATA, "\"%.*s\" must be a whole number",
                       TXB_SLICE_ARGS(member.key));
    return (int)number;
}

float txb_baked_read_number(txb_baked_reader *reader, const txb_baked_object *object,
                            const char *key, int min, int max)
{
    const txb_baked_value *member = find_member(reader, object, key);
    return (float)(member ? to_number(reader, *member, min, max) : min);
}

int txb_baked_read_integer(txb_baked_reader *reader, const txb_baked_object *object,
                           const char *key, int min, int max)
{
    const txb_baked_value *member = find_member(reader, object, key);
    return member ? txb_baked_to_integer(reader, *member, min, max) : min;
}

bool txb_baked_read_boolean(txb_baked_reader *reader, const txb_baked_object *object,
                            const char *key)
{
    txb_baked_value member = txb_baked_read_member(reader, object, key, TXB_BAKED_BOOLEAN);
    return member.text && *member.text == 't';
}

int txb_baked_read_keyword(txb_baked_reader *reader, const txb_baked_object *object,
                           const char *key, const char *const *keywords, size_t keyword_count)
{
    txb_baked_value member = txb_baked_read_member(reader, object, key, TXB_BAKED_STRING);
    if (!member.text)
        return 0;
    txb_slice text = txb_baked_get_raw_string(member);
    for (size_t i = 0; i < keyword_count; i++) {
        if (text_equals(text, keywords[i], strlen(keywords[i])))
            return (int)i;
    }
    txb_baked_fail(reader, TEXBAKE_ERROR_DATA, "\"%s\" cannot be \"%.*s\"", key,
                   TXB_SLICE_ARGS(text));
    return 0;
}
