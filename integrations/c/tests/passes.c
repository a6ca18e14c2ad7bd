// One known answer for each pass, which shows that its arguments go where the header says.
#include "check.h"

// An array of one value.
#define ONE(...) FLOATS(__VA_ARGS__), 0
#define HALF_ROOT 0.70711f
#define QUARTER 1.5707964f
#define QUARTER_Z 0, 0, HALF_ROOT, HALF_ROOT
// It doubles, turns a quarter about Z, and moves along X.
#define AFFINE 0, 2, 0, -2, 0, 0, 0, 0, 2, 10, 0, 0
#define MATRIX 0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 10, 0, 0, 1

#define PASS(name, ...) OK(swathe_##name(NULL, 1, __VA_ARGS__))
#define START(...) memcpy(out, FLOATS(__VA_ARGS__), sizeof FLOATS(__VA_ARGS__))
#define OUT out, 0

static float out[16], more[3];

static void vectors(void) {
    PASS(normalize3, ONE(3, 0, 4), OUT), NEAR(out, 0.6f, 0, 0.8f);
    PASS(length3, ONE(3, 0, 4), OUT), NEAR(out, 5);
    PASS(distance3, ONE(4, 1, 5), ONE(1, 1, 1), OUT), NEAR(out, 5);
    PASS(dot3, ONE(1, 2, 3), ONE(4, 5, 6), OUT), NEAR(out, 32);
    PASS(cross3, ONE(1, 0, 0), ONE(0, 1, 0), OUT), NEAR(out, 0, 0, 1);
    PASS(lerp3, ONE(0, 0, 0), ONE(8, 0, 0), ONE(0.25f), OUT), NEAR(out, 2, 0, 0);
    PASS(clamp_length3, ONE(9, 0, 0), ONE(1), ONE(2), OUT), NEAR(out, 2, 0, 0);
    PASS(clamp_length3, OUT, ONE(3), ONE(4), OUT), NEAR(out, 3, 0, 0);
    PASS(aabb_of_points, ONE(1, 2, 3), out), NEAR(out, 1, 2, 3, 1, 2, 3);
}

static void transforms(void) {
    PASS(transform_points, FLOATS(MATRIX), ONE(1, 0, 0), OUT), NEAR(out, 10, 2, 0);
    PASS(transform_points, FLOATS(MATRIX), OUT, OUT), NEAR(out, 6, 20, 0);
    PASS(transform_vectors, FLOATS(MATRIX), ONE(1, 0, 0), OUT), NEAR(out, 0, 2, 0);
    PASS(transform_vectors, FLOATS(MATRIX), OUT, OUT), NEAR(out, -4, 0, 0);
    PASS(transform_normals, FLOATS(MATRIX), ONE(1, 0, 0), OUT), NEAR(out, 0, 1, 0);
    PASS(transform_normals, FLOATS(MATRIX), OUT, OUT), NEAR(out, -1, 0, 0);
    PASS(project_points, FLOATS(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 2), ONE(4, 0, 0), OUT), NEAR(out, 2, 0, 0);
    PASS(project_points, FLOATS(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 2), OUT, OUT), NEAR(out, 1, 0, 0);
    PASS(points_to_world, ONE(AFFINE), OUT, OUT), NEAR(out, 10, 2, 0);
    PASS(points_to_local, ONE(AFFINE), OUT, OUT), NEAR(out, 1, 0, 0);
    PASS(compose_affines, ONE(2, 2, 2), ONE(QUARTER_Z), ONE(10, 0, 0), OUT), NEAR(out, AFFINE);
    PASS(invert_affines, OUT, OUT), NEAR(out + 9, 0, 5, 0);
    PASS(transforms_to_affines, ONE(10, 0, 0, QUARTER_Z, 2, 2, 2), OUT), NEAR(out, AFFINE);
    PASS(affines_to_transforms, ONE(AFFINE), OUT), NEAR(out, 10, 0, 0, QUARTER_Z, 2, 2, 2), START(AFFINE);
    PASS(mul_affines, OUT, AFFINE_AT(1, 0, 0), 0, OUT), NEAR(out + 9, 10, 2, 0);
    PASS(matrices_to_affines, ONE(MATRIX), OUT), NEAR(out, AFFINE);
    PASS(mul_matrices, ONE(MATRIX), ONE(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 1), OUT), NEAR(out + 12, 10, 2, 0, 1);
    PASS(transform_spheres, ONE(AFFINE), ONE(1, 0, 0, 3), OUT), NEAR(out, 10, 2, 0, 6);
    PASS(transform_aabbs, ONE(AFFINE), CUBE, 0, OUT), NEAR(out, 8, -2, -2, 12, 2, 2);
    PASS(aabbs_to_bounds, OUT, OUT), NEAR(out, 10, 0, 0, 2, 2, 2);
    PASS(bounds_to_aabbs, OUT, OUT), NEAR(out, 8, -2, -2, 12, 2, 2);
}

static void rotations(void) {
    PASS(normalize_quats, ONE(0, 0, 3, 3), OUT), NEAR(out, QUARTER_Z);
    PASS(mul_quats, OUT, ONE(1, 0, 0, 0), OUT), NEAR(out, HALF_ROOT, HALF_ROOT, 0, 0);
    PASS(slerp, ONE(0, 0, 0, 1), ONE(QUARTER_Z), ONE(1.0f / 3), OUT), NEAR(out, 0, 0, 0.2588f, 0.9659f);
    PASS(nlerp, ONE(0, 0, 0, 1), ONE(0, 0, 1, 0), ONE(0.25f), OUT), NEAR(out, 0, 0, 0.3162f, 0.9487f);
    START(0, 0, 0, 1), PASS(rotate_towards, OUT, ONE(QUARTER_Z), ONE(QUARTER / 3)), NEAR(out, 0, 0, 0.2588f, 0.9659f);
    PASS(rotate_vectors, ONE(QUARTER_Z), ONE(1, 0, 0), OUT), NEAR(out, 0, 1, 0);
    PASS(rotate_vectors, ONE(QUARTER_Z), OUT, OUT), NEAR(out, -1, 0, 0);
    PASS(look_rotation, ONE(1, 0, 0), ONE(0, 1, 0), SWATHE_HANDEDNESS_LEFT, OUT), NEAR(out, 0, HALF_ROOT, 0, HALF_ROOT);
    PASS(rotations_from_euler, SWATHE_EULER_ORDER_YXZ, ONE(0), ONE(QUARTER), ONE(0), OUT), NEAR(out, HALF_ROOT, 0, 0, HALF_ROOT);
    PASS(rotations_from_axis_angle, ONE(0, 0, 5), ONE(QUARTER), OUT), NEAR(out, QUARTER_Z);
}

static void motion(void) {
    const float halving = 0.693147f;
    START(1, 0, 0), PASS(advance3, OUT, ONE(2, 0, 0), 0.5f), NEAR(out, 2, 0, 0);
    PASS(move_towards3, OUT, ONE(9, 0, 0), ONE(3)), NEAR(out, 5, 0, 0);
    PASS(integrate3, OUT, more, 0, ONE(0, -8, 0), 1), NEAR(more, 0, -8, 0), EXPECT(out[0] == 5 && out[1] < -3);
    START(0), PASS(damp1, OUT, ONE(8), ONE(halving), 1), NEAR(out, 4);
    START(0, 0, 0), PASS(damp3, OUT, ONE(0, 8, 0), ONE(halving), 1), NEAR(out, 0, 4, 0);
    START(0.1f), PASS(damp_angles, OUT, ONE(4 * QUARTER), ONE(halving), 1), NEAR(out, 0.05f);
    START(0, 0, 0, 1), PASS(damp_quats, OUT, ONE(QUARTER_Z), ONE(halving), 1), NEAR(out, 0, 0, 0.3827f, 0.9239f);
    START(0, 0, 0, 1), PASS(spin, OUT, ONE(0, 0, QUARTER), 1), NEAR(out, QUARTER_Z);
    START(0, 0, 0), PASS(smooth_damp3, OUT, ONE(8, 0, 0), more, 0, ONE(0), ONE(INFINITY), 1), NEAR(out, 8, 0, 0);
    START(0), PASS(smooth_damp1, OUT, ONE(8), more, 0, ONE(0), ONE(INFINITY), 1), NEAR(out, 8);
}

// Of each pair of shapes, only the second is inside.
static void culling(void) {
    const float *spheres = FLOATS(0, 0, -9, 1, 0, 0, 9, 1), *aabbs = FLOATS(-1, -1, -9, 1, 1, -8, -1, -1, 8, 1, 1, 9);
    float matrix[16];
    uint64_t mask = 0;
    SwatheCamera *camera = new_camera();
    SwatheFrustum *frustum = new_frustum();
    SwatheCone *cone = NULL;
#define SECOND(name, ...) mask = UINT64_MAX, OK(swathe_##name(NULL, 2, __VA_ARGS__, &mask)), EXPECT(mask == 2)
    SECOND(points_in_frustum, frustum, spheres, 16);
    SECOND(spheres_in_frustum, frustum, spheres, 16);
    SECOND(aabbs_in_frustum, frustum, aabbs, 24);
    SECOND(bounds_in_frustum, frustum, FLOATS(2, 2, -9, 1, 1, 1, 2, 2, 9, 1, 1, 1), 24);
    SECOND(local_aabbs_in_frustum, frustum, AFFINE_AT(0, 0, 1), 0, aabbs, 24);
    OK(swathe_frustum_set_planes(frustum, 1, ONE(0, 0, 1, -5)));
    SECOND(points_in_frustum, frustum, FLOATS(0, 0, 4, 0, 0, 6), 12);
    OK(swathe_camera_relative_view_projection(camera, matrix));
    OK(swathe_frustum_set_matrix(frustum, matrix, SWATHE_DEPTH_RANGE_ZERO_TO_ONE));
    SECOND(points_in_frustum, frustum, FLOATS(5, 0, 4, 5, 0, 6), 12);

    REFUSED(INVALID_ARGUMENT, swathe_cone_new(ZERO, ZERO, 0.5f, 20, &cone));
    OK(swathe_cone_new(ZERO, FLOATS(1, 0, 0), 0.5f, 20, &cone));
    OK(swathe_cone_set(cone, ZERO, FLOATS(0, 0, 1), 0.5f, 20));
    SECOND(points_in_cone, cone, spheres, 16);
    SECOND(spheres_in_cone, cone, spheres, 16);
    SECOND(cones_containing, ZERO, 0, ONE(0, 0, 1), ONE(0.5f), ONE(20), spheres, 16);
    swathe_cone_free(cone), swathe_frustum_free(frustum), swathe_camera_free(camera);
}

static void sorting_and_packing(void) {
    const float *points = FLOATS(0, 0, 5, 0, 0, 9, 0, 0, 1), *forward = FLOATS(0, 0, 1);
    float packed[2][20] = {{0}};
    uint32_t list[] = {0, 1, 2}, keys[3], words[2];
    uint64_t wide_keys[3];
    size_t len = 0;
    SwatheSorter *sorter = NULL;
    OK(swathe_sorter_new(NULL, &sorter));
    OK(swathe_sort_by_floats(sorter, 3, points + 2, 12, SWATHE_SORT_ORDER_ASCENDING, list, 3)), LISTS(list, 3, 2, 0, 1);
    REFUSED(INVALID_ARGUMENT, swathe_sort_by_floats(sorter, 2, points + 2, 12, SWATHE_SORT_ORDER_ASCENDING, list, 3));
    REFUSED(INVALID_ARGUMENT, swathe_opaque_keys(NULL, 3, ZERO, forward, 1, U32S(0, 0, 1), 4, points, 12, keys, 4));
    OK(swathe_opaque_keys(NULL, 3, ZERO, forward, 2, U32S(0, 0, 1), 4, points, 12, keys, 4));
    OK(swathe_sort_by_keys32(sorter, 3, keys, 4, SWATHE_SORT_ORDER_ASCENDING, list, 3)), LISTS(list, 3, 0, 1, 2);
    OK(swathe_blended_keys(NULL, 3, ZERO, forward, 2, U32S(0, 0, 1), 4, points, 12, wide_keys, 8));
    OK(swathe_sort_by_keys64(sorter, 3, wide_keys, 8, SWATHE_SORT_ORDER_ASCENDING, list, 3)), LISTS(list, 3, 1, 0, 2);
    swathe_sorter_free(sorter);

    const SwatheMatrixLayout layout = SWATHE_MATRIX_LAYOUT_FOUR_COLUMNS;
    REFUSED(TOO_SMALL, swathe_pack_matrices(NULL, 3, ONE(AFFINE), NULL, SWATHE_ALL, layout, ZERO, 80, 16, packed, sizeof packed, &len));
    EXPECT(len == 240 && packed[0][5] == 0);
    REFUSED(INVALID_ARGUMENT, swathe_pack_matrices(NULL, 3, ONE(AFFINE), list, 2, layout, ZERO, 80, 20, packed, sizeof packed, &len));
    OK(swathe_pack_matrices(NULL, 3, ONE(AFFINE), NULL, 0, layout, ZERO, 80, 16, packed, sizeof packed, &len)), EXPECT(len == 0);
    OK(swathe_pack_matrices(NULL, 3, ONE(AFFINE), list, 2, layout, NULL, 80, 16, packed, sizeof packed, &len));
    OK(swathe_pack_vec4s(NULL, 2, FLOATS(1, 2, 3, 4, 5, 6, 7, 8), 16, list, 2, 80, 0, packed, sizeof packed, &len));
    NEAR(packed[1], 1, 2, 3, 4, MATRIX);
    OK(swathe_pack_words(NULL, 2, U32S(7), 0, NULL, SWATHE_ALL, 4, 0, words, sizeof words, &len)), LISTS(words, len / 4, 7, 7);
}

static void cameras(void) {
    uint64_t seen = 0;
    SwatheCamera *camera = new_camera();
    SwatheViewport window = {{0, 0}, {600, 600}, 7};
    OK(swathe_camera_pixel_to_ray(camera, FLOATS(1, 0.5f), out)), NEAR(out, 0, 0, 0, HALF_ROOT, 0, HALF_ROOT);
    OK(swathe_orthographic(-3, 3, -3, 3, 0, 9, SWATHE_HANDEDNESS_LEFT, SWATHE_DEPTH_RANGE_ZERO_TO_ONE, out));
    REFUSED(UNKNOWN_ENUM, swathe_camera_set(camera, ZERO, NO_TURN, out, &window));
    window.y_axis = SWATHE_Y_AXIS_DOWN;
    OK(swathe_camera_set(camera, FLOATS(9, 9, 9), NO_TURN, out, &window)), OK(swathe_camera_set(camera, ZERO, NO_TURN, out, NULL));
    PASS(world_to_screen, camera, ONE(1, 2, 5), OUT, &seen), NEAR(out, 400, 100), EXPECT(seen == 1);

    SwatheFrustum *casters = new_frustum();
    SwatheCascade cascade;
    const SwatheSun sun = {{0, -1, 0}, 1024, 0, {0, 0, 0}};
    REFUSED(INVALID_ARGUMENT, swathe_cascade_borders(1, 16, 1, out, 1));
    OK(swathe_cascade_borders(1, 16, 1, out, 3)), NEAR(out, 1, 4, 16);
    OK(swathe_cascade_fit(&sun, camera, 1, 4, casters, &cascade));
    OK(swathe_points_in_frustum(NULL, 2, casters, FLOATS(0, 999, 2, 0, 0, 99), 12, &seen)), EXPECT(seen == 1);
    PASS(project_points, cascade.view_projection, ONE(0, 0, 2.5f), OUT);
    EXPECT(fabsf(out[0]) < 0.01f && fabsf(out[1]) < 0.01f && fabsf(out[2] - 0.5f) < 0.01f);
    swathe_frustum_free(casters), swathe_camera_free(camera);
}

void test_passes(void) {
    cameras();
    vectors();
    transforms();
    rotations();
    motion();
    culling();
    sorting_and_packing();
}
