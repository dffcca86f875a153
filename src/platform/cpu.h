/* Vector kernels are plain loops, written once and built per instruction set: for the target's
 * baseline (SSE2, NEON), and on x86-64 again for AVX2. Every build gives the same bytes.
 *
 * A kernel file, added with texbake_add_kernels() in CMake, defines a table of functions named
 * TXB_THIS_BUILD(table). Its header declares both builds, and callers use TXB_BEST_BUILD(). */
#ifndef TXB_PLATFORM_CPU_H
#define TXB_PLATFORM_CPU_H

#ifdef TXB_BUILDING_AVX2
#define TXB_THIS_BUILD(table) table##_avx2
#else
#define TXB_THIS_BUILD(table) table##_baseline
#endif

#ifdef TXB_HAS_AVX2_BUILD
#define TXB_BEST_BUILD(env, table) ((env)->use_avx2 ? &table##_avx2 : &table##_baseline)
#else
#define TXB_BEST_BUILD(env, table) ((void)(env), &table##_baseline)
#endif

/* Put before a loop of a few fixed steps, which gcc would otherwise unroll instead of vectorising.
 */
#if defined(__GNUC__) && !defined(__clang__)
#define TXB_DO_NOT_UNROLL _Pragma("GCC unroll 1")
#else
#define TXB_DO_NOT_UNROLL
#endif

bool txb_cpu_has_avx2(void);

#endif
