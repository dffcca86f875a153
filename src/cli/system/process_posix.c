/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for madvise() */
#define _DEFAULT_SOURCE
#include "cli/system/process.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

#include "base/math.h"

/* Reading a memory-mapped file past its new end raises SIGBUS. */
static void exit_on_truncated_input(int)
{
    static const char message[] = "texbake: an input file was truncated while it was being read\n";
    (void)!write(STDERR_FILENO, message, sizeof message - 1);
    _exit(EXIT_FAILURE);
}

int txb_process_run(txb_program *program, char *const *arguments)
{
    (void)sigaction(SIGBUS, &(struct sigaction){.sa_handler = exit_on_truncated_input}, nullptr);
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    return program(arguments + (*arguments != nullptr));
}

void txb_process_hold_interrupts(bool is_held)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGHUP);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    (void)pthread_sigmask(is_held ? SIG_BLOCK : SIG_UNBLOCK, &signals, nullptr);
}

#if defined(MADV_HUGEPAGE) && !defined(TXB_SANITIZE_ADDRESS)
constexpr size_t HUGE_PAGE_SIZE = 2 << 20;
constexpr size_t MIN_POOLED_SIZE = 16 << 10;
constexpr size_t UNPOOLED_BYTES = 384 << 10; /* fewer do not repay clearing a huge page */
/* A run that allocates a block of this size, usually a font, goes on to pass UNPOOLED_BYTES. */
constexpr size_t MIN_STARTING_SIZE = 128 << 10;
constexpr size_t POOL_SIZE = 4 * HUGE_PAGE_SIZE;

/* One huge page costs as much as about 100 faults on small ones. So the blocks that a run allocates
 * first, which are all of a Latin atlas's, come from this pool. Its memory is never reused. */
static uint8_t pool_storage[POOL_SIZE + HUGE_PAGE_SIZE];
static atomic_size_t requested_bytes, pool_offset;

static void *allocate_from_pool(size_t size)
{
    constexpr size_t CACHE_LINE_SIZE = 64;
    size = txb_round_up(size, CACHE_LINE_SIZE);
    size_t counted_size = size >= MIN_STARTING_SIZE ? UNPOOLED_BYTES : size;
    if (atomic_load(&pool_offset) > POOL_SIZE ||
        atomic_fetch_add(&requested_bytes, counted_size) + counted_size < UNPOOLED_BYTES)
        return nullptr;
    size_t offset = atomic_fetch_add(&pool_offset, size);
    uint8_t *pool = pool_storage + -(uintptr_t)pool_storage % HUGE_PAGE_SIZE;
    if (offset == 0)
        (void)madvise(pool, POOL_SIZE, MADV_HUGEPAGE); /* only a hint */
    return offset + size <= POOL_SIZE ? pool + offset : nullptr;
}

static void *allocate(void *, size_t size)
{
    void *block = nullptr;
    if (size < 2 * HUGE_PAGE_SIZE)
        block = size >= MIN_POOLED_SIZE ? allocate_from_pool(size) : nullptr;
    else if (posix_memalign(&block, HUGE_PAGE_SIZE, size) == 0)
        (void)madvise(block, size, MADV_HUGEPAGE);
    return block ? block : malloc(size);
}

static void release(void *, void *block)
{
    if ((uintptr_t)block - (uintptr_t)pool_storage >= sizeof pool_storage)
        free(block);
}

texbake_allocator txb_process_get_allocator(void)
{
    return (texbake_allocator){allocate, release, nullptr};
}
#else
texbake_allocator txb_process_get_allocator(void)
{
    return (texbake_allocator){};
}
#endif

bool txb_is_terminal(FILE *stream)
{
    return isatty(fileno(stream));
}

void txb_terminal_update(void)
{
}

double txb_get_monotonic_seconds(void)
{
    struct timespec now = {};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}
