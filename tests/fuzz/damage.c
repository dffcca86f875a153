/* Runs a target on truncated and damaged copies of files: damage COPIES FILE... */
#include "fuzz.h"

#include "fixture.h"

/* Every scale of offset is as likely as another, since a large file has its headers first. */
static size_t random_offset(uint64_t *seed, size_t size)
{
    int reach = (int)size >> (random_below(seed, 2) ? 0 : random_below(seed, 10));
    return (size_t)random_below(seed, reach + 1) % size;
}

static void damage(uint64_t *seed, uint8_t *bytes, size_t size)
{
    static const uint8_t extremes[] = {0, 1, 0x7F, 0x80, 0xFF};
    for (int changes = 1 + random_below(seed, 8); changes > 0; changes--) {
        bytes[random_offset(seed, size)] = random_below(seed, 2)
                                               ? extremes[random_below(seed, sizeof extremes)]
                                               : (uint8_t)random_below(seed, 256);
    }
}

static void run_copy(uint64_t seed, const uint8_t *whole, size_t whole_size)
{
    bool is_cut = random_below(&seed, 8) == 0;
    size_t size = is_cut ? 1 + random_offset(&seed, whole_size) : whole_size;
    uint8_t *copy = malloc(size);
    REQUIRE(copy);
    memcpy(copy, whole, size);
    if (!is_cut)
        damage(&seed, copy, size);
    LLVMFuzzerTestOneInput(copy, size);
    free(copy);
}

int main(int argc, char **argv)
{
    REQUIRE(argc > 2);
    uint64_t copies = strtoul(argv[1], nullptr, 10);
    for (int i = 2; i < argc; i++) {
        size_t size = 0;
        uint8_t *whole = read_input(argv[i], &size);
        for (uint64_t seed = 0; seed < copies; seed++)
            run_copy(seed << 32 | size, whole, size);
        free(whole);
    }
    return 0;
}
