// What the tests share.
#ifndef CHECK_H
#define CHECK_H

#include <swathe.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FLOATS(...) ((const float[]){__VA_ARGS__})
#define U32S(...) ((const uint32_t[]){__VA_ARGS__})
#define ALL_LAYERS SWATHE_ALL_LAYERS

#define EXPECT(condition) expect(condition, #condition, __FILE__, __LINE__)
#define OK(call) EXPECT((call) == 0)
#define REFUSED(status, call) EXPECT((call) == SWATHE_STATUS_##status && strncmp(swathe_last_error(), #call, strcspn(#call, "(")) == 0)
#define NEAR(actual, ...) EXPECT(is_near(actual, FLOATS(__VA_ARGS__), sizeof FLOATS(__VA_ARGS__) / sizeof(float)))
#define LISTS(actual, len, ...) EXPECT((len) * 4 == sizeof U32S(__VA_ARGS__) && memcmp(actual, U32S(__VA_ARGS__), (len) * 4) == 0)

#define ZERO FLOATS(0, 0, 0)
#define NO_TURN FLOATS(0, 0, 0, 1)
#define CUBE FLOATS(-1, -1, -1, 1, 1, 1)
#define AFFINE_AT(x, y, z) FLOATS(1, 0, 0, 0, 1, 0, 0, 0, 1, x, y, z)
#define TRANSFORM_AT(x, y, z) FLOATS(x, y, z, 0, 0, 0, 1, 1, 1, 1)

static inline void expect(int holds, const char *what, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: %s\nthe last error is: %s\n", file, line, what, swathe_last_error());
        exit(1);
    }
}

static inline int is_near(const float *actual, const float *expected, size_t len) {
    for (size_t i = 0; i < len; i++) {
        if (!(fabsf(actual[i] - expected[i]) < 1e-3f)) {
            fprintf(stderr, "float %zu is %g, and not %g\n", i, actual[i], expected[i]);
            return 0;
        }
    }
    return 1;
}

// A camera at the origin, which looks along +Z and sees 45 degrees to each side.
static inline SwatheCamera *new_camera(void) {
    float lens[16];
    SwatheCamera *camera = NULL;
    OK(swathe_perspective(1.5707964f, 1, 0.1f, 100, SWATHE_HANDEDNESS_LEFT, SWATHE_DEPTH_RANGE_ZERO_TO_ONE, lens));
    OK(swathe_camera_new(FLOATS(5, 5, 5), NO_TURN, lens, SWATHE_HANDEDNESS_LEFT, SWATHE_DEPTH_RANGE_ZERO_TO_ONE, NULL, &camera));
    OK(swathe_camera_set(camera, ZERO, NO_TURN, lens, NULL));
    return camera;
}

static inline SwatheFrustum *new_frustum(void) {
    SwatheCamera *camera = new_camera();
    SwatheFrustum *frustum = NULL;
    OK(swathe_frustum_new(&frustum));
    OK(swathe_frustum_set_camera(frustum, camera));
    swathe_camera_free(camera);
    return frustum;
}

void test_boundary(void);
void test_passes(void);
void test_layouts(void);
void test_structures(void);
void test_animation(const char *model_path);

#endif
