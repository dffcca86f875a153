/* The parts of CSS value syntax that colours, paints and layers share. */
#ifndef TXB_BASE_CSS_H
#define TXB_BASE_CSS_H

#include "base/slice.h"

#define TXB_CSS_WHITE_SPACE " \t\r\n"

/* Like txb_slice_split(), but ignores separators inside parentheses or quotes, and removes any
 * ASCII white space around the result. */
txb_slice txb_split_css_list(txb_slice *rest, const char *separators);

/* Splits "NAME(ARGUMENTS)". Returns false if `text` has another form. */
bool txb_parse_css_function(txb_slice text, txb_slice *name, txb_slice *arguments);

/* Removes `unit` from the end of `text` and returns true, if it is there in any letter case. */
bool txb_remove_css_unit(txb_slice *text, const char *unit);

/* Reads an angle in deg, grad, rad or turn. A number without a unit is in degrees. */
bool txb_parse_css_angle(txb_slice text, double *degrees);

/* Converts a number that was read, and limits it so that it also fits an int. */
float txb_narrow_css_number(double number);

typedef struct txb_direction {
    double x, y; /* y grows downwards */
} txb_direction;

/* Returns the unit vector at an angle clockwise from straight up. It is exact on the axes. */
txb_direction txb_get_direction(double degrees);

#endif
