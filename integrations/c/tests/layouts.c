// Each pass on many entities, in each layout, against the same pass on one at a time.
#include "check.h"

#define COUNT 75
#define ARRAYS 5
#define WIDEST 17

// The layouts below `ARRAYS` are strided, but for that one input, which is shared.
enum { PACKED = ARRAYS, STRIDED, LAYOUTS };

static size_t layout, first, count;
static float start[ARRAYS][COUNT * WIDEST], arrays[ARRAYS][COUNT * WIDEST], together[ARRAYS][COUNT * WIDEST];
static uint64_t mask[2], whole_mask[2];

static size_t step(size_t floats) { return layout == PACKED ? floats : floats + 1; }

static size_t input_step(size_t array, size_t floats) { return layout == array ? 0 : step(floats); }

#define IN(array, floats) arrays[array] + input_step(array, floats) * first, 4 * input_step(array, floats)
#define OUT(array, floats) arrays[array] + step(floats) * first, 4 * step(floats)

// Moves on to the next call: in each layout, one for all the entities and then one for each.
static int next_call(void) {
    if (count == COUNT) {
        memcpy(together, arrays, sizeof arrays), memcpy(arrays, start, sizeof arrays), memcpy(whole_mask, mask, sizeof mask);
        count = 1;
        return 1;
    }
    if (count == 1) {
        EXPECT(mask[0] == (whole_mask[first / 64] >> first % 64 & 1));
        if (++first < COUNT) return 1;
        EXPECT(memcmp((void *)together, (void *)arrays, sizeof arrays) == 0);
        layout++;
    }
    memcpy(arrays, start, sizeof arrays);
    first = 0, count = COUNT;
    return layout < LAYOUTS;
}

#define SAME(name, ...)                                                                                                                    \
    for (layout = count = mask[0] = mask[1] = 0; next_call();) OK(swathe_##name(NULL, count, __VA_ARGS__))

void test_layouts(void) {
    uint32_t random = 1;
    for (size_t i = 0; i < sizeof start / sizeof(float); i++) {
        random = random * 1664525 + 1013904223;
        start[i % ARRAYS][i / ARRAYS] = (float)(random >> 20) / 2048 - 0.7f;
    }
    const float *matrix = start[0];
    SwatheFrustum *frustum = new_frustum();
    SwatheCone *cone = NULL;
    OK(swathe_cone_new(ZERO, FLOATS(0, 0, 1), 1, 1, &cone));

    SAME(normalize3, IN(0, 3), OUT(1, 3));
    SAME(length3, IN(0, 3), OUT(1, 1));
    SAME(distance3, IN(0, 3), IN(1, 3), OUT(2, 1));
    SAME(dot3, IN(0, 3), IN(1, 3), OUT(2, 1));
    SAME(cross3, IN(0, 3), IN(1, 3), OUT(2, 3));
    SAME(lerp3, IN(0, 3), IN(1, 3), IN(2, 1), OUT(3, 3));
    SAME(lerp3, OUT(0, 3), OUT(0, 3), IN(2, 1), OUT(0, 3));
    SAME(clamp_length3, IN(0, 3), FLOATS(0.5f), 0, FLOATS(1), 0, OUT(1, 3));

    SAME(transform_points, matrix, IN(0, 3), OUT(1, 3));
    SAME(transform_vectors, matrix, IN(0, 3), OUT(1, 3));
    SAME(transform_normals, matrix, IN(0, 3), OUT(1, 3));
    SAME(project_points, matrix, IN(0, 3), OUT(1, 3));
    SAME(points_to_world, IN(0, 12), IN(1, 3), OUT(2, 3));
    SAME(points_to_local, IN(0, 12), IN(1, 3), OUT(2, 3));
    SAME(compose_affines, IN(0, 3), IN(1, 4), IN(2, 3), OUT(3, 12));
    SAME(transforms_to_affines, IN(0, 10), OUT(1, 12));
    SAME(matrices_to_affines, IN(0, 16), OUT(1, 12));
    SAME(affines_to_transforms, IN(0, 12), OUT(1, 10));
    SAME(mul_affines, IN(0, 12), IN(1, 12), OUT(2, 12));
    SAME(mul_matrices, IN(0, 16), OUT(1, 16), OUT(1, 16));
    SAME(invert_affines, IN(0, 12), OUT(1, 12));
    SAME(transform_aabbs, IN(0, 12), IN(1, 6), OUT(2, 6));
    SAME(transform_spheres, IN(0, 12), IN(1, 4), OUT(2, 4));
    SAME(bounds_to_aabbs, IN(0, 6), OUT(1, 6));
    SAME(aabbs_to_bounds, IN(0, 6), OUT(1, 6));

    SAME(normalize_quats, IN(0, 4), OUT(1, 4));
    SAME(mul_quats, IN(0, 4), IN(1, 4), OUT(2, 4));
    SAME(slerp, IN(0, 4), IN(1, 4), IN(2, 1), OUT(3, 4));
    SAME(nlerp, IN(0, 4), IN(1, 4), IN(2, 1), OUT(3, 4));
    SAME(rotate_towards, OUT(0, 4), IN(1, 4), IN(2, 1));
    SAME(rotate_vectors, IN(0, 4), IN(1, 3), OUT(2, 3));
    SAME(look_rotation, IN(0, 3), IN(1, 3), SWATHE_HANDEDNESS_LEFT, OUT(2, 4));
    SAME(rotations_from_euler, SWATHE_EULER_ORDER_YXZ, IN(0, 1), IN(1, 1), IN(2, 1), OUT(3, 4));
    SAME(rotations_from_axis_angle, IN(0, 3), IN(1, 1), OUT(2, 4));

    SAME(advance3, OUT(0, 3), IN(1, 3), 0.1f);
    SAME(integrate3, OUT(0, 3), OUT(1, 3), IN(2, 3), 0.1f);
    SAME(spin, OUT(0, 4), IN(1, 3), 0.1f);
    SAME(move_towards3, OUT(0, 3), IN(1, 3), IN(2, 1));
    SAME(damp1, OUT(0, 1), IN(1, 1), IN(2, 1), 0.1f);
    SAME(damp3, OUT(0, 3), IN(1, 3), IN(2, 1), 0.1f);
    SAME(damp_quats, OUT(0, 4), IN(1, 4), IN(2, 1), 0.1f);
    SAME(damp_angles, OUT(0, 1), IN(1, 1), IN(2, 1), 0.1f);
    SAME(smooth_damp1, OUT(0, 1), IN(1, 1), OUT(2, 1), IN(3, 1), IN(4, 1), 0.1f);
    SAME(smooth_damp3, OUT(0, 3), IN(1, 3), OUT(2, 3), IN(3, 1), IN(4, 1), 0.1f);

    SAME(points_in_frustum, frustum, IN(0, 3), mask);
    SAME(spheres_in_frustum, frustum, IN(0, 4), mask);
    SAME(aabbs_in_frustum, frustum, IN(0, 6), mask);
    SAME(bounds_in_frustum, frustum, IN(0, 6), mask);
    SAME(local_aabbs_in_frustum, frustum, IN(0, 12), IN(1, 6), mask);
    SAME(points_in_cone, cone, IN(0, 3), mask);
    SAME(spheres_in_cone, cone, IN(0, 4), mask);
    SAME(cones_containing, IN(0, 3), IN(1, 3), IN(2, 1), IN(3, 1), IN(4, 3), mask);
    SAME(points_in_range, IN(0, 3), IN(1, 3), IN(2, 1), mask);
    swathe_cone_free(cone), swathe_frustum_free(frustum);
}
