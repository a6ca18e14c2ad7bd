// What every call does with bad arguments, overlaps, the floating-point flags and a job system.
#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier)
#include "check.h"

#include <fenv.h>
#include <pthread.h>
#include <sys/mman.h>
#ifdef __SSE__
#include <xmmintrin.h>
#endif

static void refusals(void) {
    float in[30] = {1, 2, 3}, out[30] = {0};
    SwatheKernels *kernels = NULL;
    OK(swathe_normalize3(NULL, 0, NULL, 0, NULL, 0));
    REFUSED(NULL_POINTER, swathe_normalize3(NULL, 5, NULL, 12, out, 12));
    EXPECT(strcmp(swathe_last_error(), "swathe_normalize3: `in` is null, but is to have 5 values") == 0);
    REFUSED(NULL_POINTER, swathe_normalize3(NULL, 5, in, 12, NULL, 12));
    REFUSED(NULL_POINTER, swathe_transform_points(NULL, 5, NULL, in, 12, out, 12));
    REFUSED(BAD_STRIDE, swathe_normalize3(NULL, 5, in, 8, out, 12));
    REFUSED(BAD_STRIDE, swathe_normalize3(NULL, 5, in, 14, out, 12));
    REFUSED(BAD_STRIDE, swathe_normalize3(NULL, 5, in, 12, out, 0));
    REFUSED(BAD_ALIGNMENT, swathe_normalize3(NULL, 5, in, 12, (void *)((char *)out + 2), 12));
    REFUSED(BAD_ALIGNMENT, swathe_normalize3((void *)((char *)in + 1), 5, in, 12, out, 12));
    REFUSED(TOO_LARGE, swathe_normalize3(NULL, SIZE_MAX, in, 0, out, 12));
    REFUSED(TOO_LARGE, swathe_normalize3(NULL, 2, in, (size_t)-12, out, 12));
    REFUSED(OVERLAP, swathe_integrate3(NULL, 5, out, 12, out, 12, in, 0, 1));
    REFUSED(OVERLAP, swathe_length3(NULL, 5, out, 12, out, 12));
    REFUSED(UNKNOWN_ENUM, swathe_look_rotation(NULL, 5, in, 12, in, 12, 2, out, 16));
    REFUSED(UNKNOWN_ENUM, swathe_kernels_new(99, &kernels));
    REFUSED(UNSUPPORTED, swathe_kernels_new(SWATHE_BACKEND_SIMD128, &kernels));
    REFUSED(NULL_POINTER, swathe_kernels_new(SWATHE_BACKEND_SCALAR, NULL));
    REFUSED(NULL_POINTER, swathe_kernels_with_jobs(NULL, 2, NULL, NULL, NULL, &kernels));
    for (int i = 0; i < 30; i++) EXPECT(out[i] == 0);
    EXPECT(kernels == NULL);
    swathe_kernels_free(NULL);
}

// Every way for two short arrays to lie in one buffer, against a count of the floats that they share.
static void overlaps(void) {
    for (size_t way = 0; way < 4 * 24 * 24 * 7 * 6; way++) {
        const size_t count = way % 4 + 1, in = way / 4 % 24, out = way / 96 % 24, out_step = 3 + way / 2304 / 7;
        const size_t in_step = way / 2304 % 7 == 0 ? 0 : 2 + way / 2304 % 7;
        float floats[64], before[64], lone[3];
        int is_read[64] = {0}, is_written[64] = {0}, shared = 0;
        for (int i = 0; i < 64; i++) floats[i] = before[i] = (float)i + 1;
        for (size_t i = 0; i < 3 * count; i++) is_read[in + i / 3 * in_step + i % 3] = is_written[out + i / 3 * out_step + i % 3] = 1;
        for (int i = 0; i < 64; i++) shared += is_read[i] && is_written[i];
        const int is_allowed = shared == 0 || (in == out && (in_step == out_step || count == 1));
        const SwatheStatus status = swathe_normalize3(NULL, count, floats + in, 4 * in_step, floats + out, 4 * out_step);
        EXPECT(status == (is_allowed ? SWATHE_STATUS_OK : SWATHE_STATUS_OVERLAP));
        for (int i = 0; i < 64; i++) EXPECT((floats[i] == before[i]) == !(is_allowed && is_written[i]));
        OK(swathe_normalize3(NULL, 1, before + in + (count - 1) * in_step, 0, lone, 0));
        EXPECT(!is_allowed || floats[out + (count - 1) * out_step] == lone[0]);
    }
}

#define PAGES 65536

// Returns zeros that end where a page with no access starts. The sanitizer does not see the library's own loads.
static void *fenced(size_t size) {
    char *start = mmap(NULL, 2 * PAGES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    EXPECT(start != MAP_FAILED && mprotect(start + PAGES, PAGES, PROT_NONE) == 0);
    return start + PAGES - size;
}

static void unfence(void *values, size_t size) { munmap((char *)values + size - PAGES, 2 * PAGES); }

static void lengths_and_strides(SwatheBackend backend) {
    SwatheKernels *kernels = NULL;
    SwatheBackend actual = SWATHE_BACKEND_DETECTED;
    OK(swathe_kernels_new(backend, &kernels));
    OK(swathe_kernels_backend(kernels, &actual));
    EXPECT(actual != SWATHE_BACKEND_DETECTED && (actual == backend || backend == SWATHE_BACKEND_DETECTED));
    for (size_t count = 1; count < 140; count++) {
        for (size_t step = 3; step < 6; step++) {
            const size_t len = (count - 1) * step + 3, words = (count + 63) / 64;
            float *a = fenced(4 * len), *b = fenced(4 * len);
            uint64_t *mask = fenced(8 * words);
            uint32_t *indices = fenced(4 * count);
            size_t found = 0;
            for (size_t i = 0; i < count; i++) a[i * step] = (float)i, b[i * step + 1] = 2;
            // The second input is the output, which takes a copy, and then the first is, which does not.
            OK(swathe_cross3(kernels, count, a, 4 * step, b, 4 * step, b, 4 * step));
            OK(swathe_lerp3(kernels, count, a, 4 * step, b, 4 * step, FLOATS(0.5f), 0, a, 4 * step));
            for (size_t i = 0; i < count; i++) NEAR(a + i * step, (float)i / 2, 0, (float)i);
            memset(mask, 0xff, 8 * words);
            OK(swathe_points_in_range(kernels, count, a, 4 * step, ZERO, 0, FLOATS(999), 0, mask));
            EXPECT(mask[words - 1] == UINT64_MAX >> (64 * words - count));
            OK(swathe_mask_indices(count, mask, words, indices, count, &found));
            EXPECT(found == count && indices[count - 1] == count - 1);
            unfence(a, 4 * len), unfence(b, 4 * len), unfence(mask, 8 * words), unfence(indices, 4 * count);
        }
    }
    swathe_kernels_free(kernels);
}

// Sets or clears all that a host might change, and returns the flags as they then are.
static unsigned flags(int change) {
    if (change != 0) fesetround(change > 0 ? FE_TOWARDZERO : FE_TONEAREST);
#ifdef __SSE__
    if (change != 0) _mm_setcsr(change > 0 ? (_mm_getcsr() | 0x8040) & ~0x3fu : 0x1f80);
    return _mm_getcsr();
#else
    return (unsigned)fegetround();
#endif
}

typedef struct {
    unsigned flags;
    int runs, releases;
    SwatheJob job;
    void *data;
} Pool;

static void *worker(void *context) {
    const Pool *pool = context;
    const unsigned own = flags(1);
    pool->job(pool->data);
    EXPECT(flags(0) == own);
    return NULL;
}

static void run(void *context, size_t count, SwatheJob job, void *data) {
    Pool *pool = context;
    pthread_t threads[3];
    EXPECT(count <= 3 && flags(0) == pool->flags);
    pool->runs++, pool->job = job, pool->data = data;
    for (size_t i = 0; i < count; i++) EXPECT(pthread_create(&threads[i], NULL, worker, pool) == 0);
    for (size_t i = 0; i < count; i++) pthread_join(threads[i], NULL);
}

static void release(void *context) { ((Pool *)context)->releases++; }

static void flags_and_jobs(void) {
    const size_t count = 100000, size = 12 * count;
    const float *t = FLOATS(0.9f);
    float *usual = malloc(size), *alone = malloc(size), *shared = malloc(size);
    Pool pool = {0};
    SwatheKernels *kernels = NULL;
    SwatheTree *tree = NULL;
    for (size_t i = 0; i < 3 * count; i++) usual[i] = alone[i] = shared[i] = i % 2 == 0 ? 2e-38f : (float)i;
    OK(swathe_lerp3(NULL, count, usual, 12, ZERO, 0, t, 0, usual, 12));
    EXPECT(usual[0] > 0 && usual[0] < 1e-38f);
    OK(swathe_kernels_with_jobs(NULL, 3, run, release, &pool, &kernels));

    pool.flags = flags(1);
    OK(swathe_lerp3(NULL, count, alone, 12, ZERO, 0, t, 0, alone, 12));
    OK(swathe_lerp3(kernels, count, shared, 12, ZERO, 0, t, 0, shared, 12));
    REFUSED(NULL_POINTER, swathe_lerp3(NULL, count, NULL, 12, ZERO, 0, t, 0, NULL, 12));
    EXPECT(flags(0) == pool.flags && pool.runs == 1);
    EXPECT(memcmp((void *)usual, (void *)alone, size) == 0 && memcmp((void *)usual, (void *)shared, size) == 0);

    // A structure keeps the job system after its kernels have gone.
    uint64_t *blocked = malloc(8 * 512);
    OK(swathe_tree_new(kernels, 1, CUBE, 0, &tree));
    swathe_kernels_free(kernels);
    pool.flags = flags(1);
    OK(swathe_tree_any_hits(tree, ALL_LAYERS, 64 * 512, FLOATS(0, 0, -5, 0, 0, 1), 0, FLOATS(9), 0, blocked));
    EXPECT(blocked[511] == UINT64_MAX && pool.runs == 2 && pool.releases == 0);
    swathe_tree_free(tree);
    EXPECT(pool.releases == 1);
    flags(-1);
    free(usual), free(alone), free(shared), free(blocked);
}

void test_boundary(void) {
    refusals();
    overlaps();
    lengths_and_strides(SWATHE_BACKEND_DETECTED);
    lengths_and_strides(SWATHE_BACKEND_SCALAR);
    flags_and_jobs();
}
