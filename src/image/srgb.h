/* The sRGB curve. Light runs from 0 to 1. */
#ifndef TXB_IMAGE_SRGB_H
#define TXB_IMAGE_SRGB_H

#include <math.h>

#include "base/math.h"

static inline double txb_srgb_to_linear(uint8_t byte)
{
    double encoded = byte / 255.0;
    return encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
}

static inline uint8_t txb_srgb_from_linear(double light)
{
    double encoded = light <= 0.0031308 ? light * 12.92 : 1.055 * pow(light, 1 / 2.4) - 0.055;
    return (uint8_t)txb_round(encoded * 255);
}

#endif
