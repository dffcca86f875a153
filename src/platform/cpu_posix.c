#include "platform/cpu.h"

bool txb_cpu_has_avx2(void)
{
#ifdef TXB_HAS_AVX2_BUILD
    __builtin_cpu_init(); /* a game may create a context before main() */
    return __builtin_cpu_supports("avx2");
#else
    return false;
#endif
}
