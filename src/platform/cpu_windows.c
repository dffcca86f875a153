#include "platform/cpu.h"

#include "platform/support_windows.h"

/* Windows before 10 version 2004 says no, which costs only speed. */
bool txb_cpu_has_avx2(void)
{
    constexpr int AVX2_FEATURE = 40; /* older SDKs lack PF_AVX2_INSTRUCTIONS_AVAILABLE */
    return IsProcessorFeaturePresent(AVX2_FEATURE);
}
