/* Evaluates a plural rule: the C expression of gettext's Plural-Forms header, such as
 * "n==1&&v==0?1:5". Besides n, the integer part of the number, it may use CLDR's operands v, f and
 * t. The functions are inline because texbake::baked shares no symbol with the library. */
#ifndef TXB_BASE_PLURAL_EXPRESSION_H
#define TXB_BASE_PLURAL_EXPRESSION_H

#include <stdint.h>
#include <string.h>

constexpr int TXB_MAX_PLURAL_EXPRESSION_LENGTH = 1024;
constexpr int TXB_MAX_PLURAL_EXPRESSION_DEPTH = 64;

typedef struct txb_plural_operands {
    uint64_t n; /* the absolute value of the integer part */
    uint64_t v; /* the number of fraction digits */
    uint64_t f; /* the fraction digits, as an integer */
    uint64_t t; /* f without trailing zeros */
    bool is_negative;
} txb_plural_operands;

/* A value of 10^14 or more keeps its last 14 digits and stays at least 10^14. Rules cannot tell the
 * difference, and the arithmetic stays exact in a run time that has only doubles. */
static inline uint64_t txb_append_digit(uint64_t value, char digit)
{
    constexpr uint64_t MODULUS = 100'000'000'000'000;
    value = value * 10 + (uint64_t)(digit - '0');
    return value < MODULUS ? value : MODULUS + value % MODULUS;
}

/* Returns false unless `text` is a plain decimal number, such as 3 or -1.50. */
static inline bool txb_parse_plural_operands(const char *text, txb_plural_operands *operands)
{
    *operands = (txb_plural_operands){.is_negative = *text == '-'};
    const char *digits = text + operands->is_negative;
    for (text = digits; *text >= '0' && *text <= '9'; text++)
        operands->n = txb_append_digit(operands->n, *text);
    if (text == digits || *text != '.')
        return text > digits && !*text;
    for (text++; *text >= '0' && *text <= '9'; text++, operands->v++) {
        operands->f = txb_append_digit(operands->f, *text);
        operands->t = *text == '0' ? operands->t : operands->f;
    }
    return operands->v && !*text;
}

/* Whether two numbers have the same value, as 1 and 1.0 do. */
static inline bool txb_plural_operands_equal(txb_plural_operands a, txb_plural_operands b)
{
    for (; a.f != a.t && a.v; a.f /= 10)
        a.v--;
    for (; b.f != b.t && b.v; b.f /= 10)
        b.v--;
    bool is_zero = !a.n && !a.t;
    return a.n == b.n && a.t == b.t && (!a.t || a.v == b.v) &&
           (is_zero || a.is_negative == b.is_negative);
}

/* Subtracts `offset`, which must not be negative, from the integer part. */
static inline txb_plural_operands txb_subtract_plural_offset(txb_plural_operands number, int offset)
{
    if (!offset)
        return number;
    int64_t difference = (number.is_negative ? -(int64_t)number.n : (int64_t)number.n) - offset;
    number.is_negative = difference < 0;
    number.n = (uint64_t)(difference < 0 ? -difference : difference);
    return number;
}

typedef struct txb_plural_evaluator {
    const char *cursor;
    txb_plural_operands operands;
    int depth;
    bool is_malformed;
} txb_plural_evaluator;

static inline bool txb_plural_accept(txb_plural_evaluator *evaluator, const char *token)
{
    while (*evaluator->cursor == ' ' || *evaluator->cursor == '\t')
        evaluator->cursor++;
    bool is_match = *evaluator->cursor == *token && (!token[1] || evaluator->cursor[1] == token[1]);
    evaluator->cursor += is_match ? strlen(token) : 0;
    return is_match;
}

/* Division by zero gives 0. */
static inline uint64_t txb_plural_apply(const char *token, uint64_t left, uint64_t right)
{
    switch (*token) {
    case '|':
        return left || right;
    case '&':
        return left && right;
    case '=':
        return left == right;
    case '!':
        return left != right;
    case '<':
        return token[1] ? left <= right : left < right;
    case '>':
        return token[1] ? left >= right : left > right;
    case '+':
        return left + right;
    case '-':
        return left - right;
    case '*':
        return left * right;
    case '/':
        return right ? left / right : 0;
    default:
        return right ? left % right : 0;
    }
}

static inline uint64_t txb_plural_read_expression(txb_plural_evaluator *evaluator,
                                                  int min_precedence);

/* NOLINTBEGIN(misc-no-recursion): bounded by TXB_MAX_PLURAL_EXPRESSION_DEPTH */
static inline uint64_t txb_plural_read_operand(txb_plural_evaluator *evaluator)
{
    constexpr int UNARY_PRECEDENCE = 7;
    if (txb_plural_accept(evaluator, "!"))
        return !txb_plural_read_expression(evaluator, UNARY_PRECEDENCE);
    if (txb_plural_accept(evaluator, "(")) {
        uint64_t value = txb_plural_read_expression(evaluator, 0);
        evaluator->is_malformed |= !txb_plural_accept(evaluator, ")");
        return value;
    }
    const txb_plural_operands *operands = &evaluator->operands;
    const uint64_t values[] = {operands->n, operands->v, operands->f, operands->t};
    const char *const names[] = {"n", "v", "f", "t"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        if (txb_plural_accept(evaluator, names[i]))
            return values[i];
    }
    const char *start = evaluator->cursor;
    uint64_t value = 0;
    while (*evaluator->cursor >= '0' && *evaluator->cursor <= '9')
        value = txb_append_digit(value, *evaluator->cursor++);
    evaluator->is_malformed |= evaluator->cursor == start;
    return value;
}

/* Precedence climbing. The conditional operator has precedence 0. */
static inline uint64_t txb_plural_read_expression(txb_plural_evaluator *evaluator,
                                                  int min_precedence)
{
    static const struct {
        char token[3];
        char precedence;
    } operators[] = {{"||", 1}, {"&&", 2}, {"==", 3}, {"!=", 3}, {"<=", 4}, {">=", 4}, {"<", 4},
                     {">", 4},  {"+", 5},  {"-", 5},  {"*", 6},  {"/", 6},  {"%", 6}};
    evaluator->is_malformed |= evaluator->depth == TXB_MAX_PLURAL_EXPRESSION_DEPTH;
    if (evaluator->is_malformed)
        return 0;
    evaluator->depth++;
    uint64_t value = txb_plural_read_operand(evaluator);
    for (size_t i = 0; i < sizeof operators / sizeof *operators;) {
        if (operators[i].precedence < min_precedence ||
            !txb_plural_accept(evaluator, operators[i].token)) {
            i++;
            continue;
        }
        uint64_t right = txb_plural_read_expression(evaluator, operators[i].precedence + 1);
        value = txb_plural_apply(operators[i].token, value, right);
        i = 0;
    }
    if (!min_precedence && txb_plural_accept(evaluator, "?")) {
        uint64_t if_true = txb_plural_read_expression(evaluator, 0);
        evaluator->is_malformed |= !txb_plural_accept(evaluator, ":");
        uint64_t if_false = txb_plural_read_expression(evaluator, 0);
        value = value ? if_true : if_false;
    }
    evaluator->depth--;
    return value;
}
/* NOLINTEND(misc-no-recursion) */

/* Returns false if `expression` is malformed or exceeds a limit, which does not depend on
 * `operands`. */
static inline bool txb_evaluate_plural_expression(const char *expression,
                                                  txb_plural_operands operands, uint64_t *form)
{
    txb_plural_evaluator evaluator = {.cursor = expression,
                                      .operands = operands,
                                      .is_malformed =
                                          strlen(expression) > TXB_MAX_PLURAL_EXPRESSION_LENGTH};
    *form = txb_plural_read_expression(&evaluator, 0);
    return !evaluator.is_malformed && !*evaluator.cursor;
}

#endif
