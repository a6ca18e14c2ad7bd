// The indexes, meshes, occlusion and scenes.
#include "check.h"

#define FOUND found, 8, &len
// Three cubes along Z, at -10, 10 and 30.
#define CUBES FLOATS(-1, -1, -11, 1, 1, -9, -1, -1, 9, 1, 1, 11, -1, -1, 29, 1, 1, 31), 24
#define RAY FLOATS(0, 0, 0, 0, 0, 1)
#define FAR FLOATS(99), 0

static size_t len;
static uint64_t mask;
static SwatheFrustum *frustum;
static SwatheCone *cone;
static SwatheOcclusionBuffer *occlusion;

// Draws a wall across the view at 20.
static void occluders(void) {
    SwatheCamera *camera = new_camera();
    SwatheOccluder *wall = NULL;
    OK(swathe_occluder_new(3, FLOATS(-99, -99, 0, 99, -99, 0, 0, 99, 0), 12, U32S(0, 1, 2), 3, SWATHE_FACES_BOTH, &wall));
    REFUSED(INVALID_ARGUMENT, swathe_occlusion_buffer_new(NULL, 0, 64, &occlusion));
    OK(swathe_occlusion_buffer_new(NULL, 64, 64, &occlusion));
    const SwatheOccluder *walls[] = {wall, NULL};
    OK(swathe_occlusion_buffer_draw(occlusion, camera, 1, walls, sizeof(void *), AFFINE_AT(0, 0, 20), 0));
    REFUSED(NULL_POINTER, swathe_occlusion_buffer_draw(occlusion, camera, 2, walls, sizeof(void *), AFFINE_AT(0, 0, 20), 0));
    OK(swathe_occlusion_buffer_test_aabbs(occlusion, 3, CUBES, &mask)), EXPECT(mask == 2);
    OK(swathe_occlusion_buffer_test_spheres(occlusion, 2, FLOATS(0, 0, 9, 1, 0, 0, 30, 1), 16, &mask)), EXPECT(mask == 1);
    static float distances[64 * 64];
    OK(swathe_occlusion_buffer_distances(occlusion, distances, 64 * 64, &len)), EXPECT(len == 64 * 64 && fabsf(distances[2080] - 20) < 1);
    swathe_occluder_free(wall), swathe_camera_free(camera);
}

static void trees(void) {
    uint32_t found[8] = {7};
    SwatheNearest hits[8];
    SwatheTree *tree = NULL;
    REFUSED(TOO_LARGE, swathe_tree_new(NULL, SWATHE_MAX_ENTITIES + 1, CUBE, 0, &tree));
    OK(swathe_tree_new(NULL, 2, CUBE, 0, &tree));
    OK(swathe_tree_overlapping_pairs(tree, ALL_LAYERS, FOUND)), LISTS(found, len, 0, 1);
    OK(swathe_tree_rebuild(tree, 3, CUBES));
    REFUSED(TOO_SMALL, swathe_tree_in_frustum(tree, ALL_LAYERS, frustum, found, 1, &len)), EXPECT(len == 2 && found[0] == 0);
    REFUSED(TOO_SMALL, swathe_tree_in_frustum(tree, ALL_LAYERS, frustum, NULL, 0, &len));
    REFUSED(NULL_POINTER, swathe_tree_in_frustum(tree, ALL_LAYERS, frustum, found, 8, NULL));
    OK(swathe_tree_in_frustum(tree, ALL_LAYERS, frustum, FOUND)), LISTS(found, len, 1, 2);
    OK(swathe_tree_in_view(tree, ALL_LAYERS, occlusion, FOUND)), LISTS(found, len, 1);
    OK(swathe_tree_in_cone(tree, ALL_LAYERS, cone, FOUND)), LISTS(found, len, 1);
    OK(swathe_tree_in_sphere(tree, ALL_LAYERS, FLOATS(0, 0, 0, 10), FOUND)), LISTS(found, len, 0, 1);
    OK(swathe_tree_nearest(tree, ALL_LAYERS, FLOATS(0, 0, 25), 99, hits)), EXPECT(hits[0].index == 2 && hits[0].distance == 4);
    OK(swathe_tree_all_hits(tree, ALL_LAYERS, RAY, 99, hits, 8, &len)), EXPECT(len == 2 && hits[1].distance == 29);
    OK(swathe_tree_set_layers(tree, 3, U32S(1, 1, 2), 4));
    OK(swathe_tree_cast_rays(tree, 2, 2, RAY, 0, FLOATS(99, 9), 4, hits, sizeof *hits));
    EXPECT(hits[0].index == 2 && hits[1].index == SWATHE_NONE && isinf(hits[1].distance));

    REFUSED(INVALID_ARGUMENT, swathe_tree_update(tree, 3, CUBE, 0, U32S(0, 3), 2));
    REFUSED(INVALID_ARGUMENT, swathe_tree_update(tree, 2, CUBE, 0, NULL, SWATHE_ALL));
    REFUSED(INVALID_ARGUMENT, swathe_tree_insert(tree, SWATHE_NONE, CUBE));
    OK(swathe_tree_update(tree, 3, CUBE, 0, U32S(1, 2), 2));
    OK(swathe_tree_insert(tree, 4, CUBE));
    OK(swathe_tree_remove(tree, 1));
    OK(swathe_tree_in_aabb(tree, ALL_LAYERS, CUBE, FOUND)), LISTS(found, len, 2, 4);
    OK(swathe_tree_len(tree, &len)), EXPECT(len == 5);
    swathe_tree_free(tree);
}

static void grids(void) {
    uint32_t found[8];
    SwatheNearest nearest[3];
    SwatheGrid *grid = NULL;
    REFUSED(INVALID_ARGUMENT, swathe_grid_new(NULL, NAN, &grid));
    OK(swathe_grid_new(NULL, 2, &grid));
    OK(swathe_grid_rebuild(grid, 3, FLOATS(9, 0, 0, 1, 0, 0, 0, 0, 0), 12));
    OK(swathe_grid_within(grid, ZERO, 2, FOUND)), LISTS(found, len, 1, 2);
    OK(swathe_grid_pairs_within(grid, 8.5f, FOUND)), LISTS(found, len, 0, 1, 1, 2);
    OK(swathe_grid_nearest(grid, ZERO, INFINITY, SIZE_MAX, nearest, 3, &len)), EXPECT(len == 3 && nearest[2].distance == 9);
    swathe_grid_free(grid);
}

static void meshes(void) {
    const float *down = FLOATS(0, -1, 0), *floor = FLOATS(-99, 0, -99, 0, 0, 99, 99, 0, -99);
    float feet[3] = {0, 1, 0};
    SwatheTriMesh *mesh = NULL;
    SwatheWalker *walker = NULL;
    SwatheWalkerSettings settings;
    SwatheHit hit;
    SwatheStep step;
    REFUSED(INVALID_ARGUMENT, swathe_tri_mesh_new(NULL, 3, floor, 12, U32S(0, 1, 3), 3, &mesh));
    REFUSED(INVALID_ARGUMENT, swathe_tri_mesh_new(NULL, 3, floor, 12, U32S(0, 1), 2, &mesh));
    OK(swathe_tri_mesh_new(NULL, 3, FLOATS(0, 0, 0, 1, 0, 0, 0, 1, 0), 12, U32S(0, 1, 2), 3, &mesh));
    OK(swathe_tri_mesh_refit(mesh, 3, floor, 12));
    OK(swathe_tri_mesh_set_layers(mesh, 1, U32S(2), 0));
    OK(swathe_tri_mesh_cast_rays(mesh, 1, 1, FLOATS(0, 5, 0, 0, -1, 0), 0, FAR, &hit, 0)), EXPECT(hit.triangle == SWATHE_NONE);
    OK(swathe_tri_mesh_cast_rays(mesh, 2, 1, FLOATS(0, 5, 0, 0, -1, 0), 0, FAR, &hit, 0)), NEAR(&hit.distance, 5);
    NEAR(hit.normal, 0, 1, 0), EXPECT(hit.triangle == 0 && hit.is_front == 1);
    OK(swathe_tri_mesh_cast_spheres(mesh, 2, 1, FLOATS(0, 5, 0, 1), 0, down, 0, FAR, &hit, 0)), NEAR(&hit.distance, 4);
    OK(swathe_tri_mesh_cast_capsules(mesh, 2, 1, FLOATS(0, 5, 0, 0, 4, 0, 1), 0, down, 0, FAR, &hit, 0)), NEAR(&hit.distance, 3);
    OK(swathe_tri_mesh_closest_points(mesh, 2, 1, FLOATS(1, 2, 3), 0, FAR, &hit, 0)), NEAR(hit.point, 1, 0, 3);
    OK(swathe_tri_mesh_any_hits_between(mesh, 2, 2, feet, 0, FLOATS(0, 2, 0, 0, -2, 0), 12, &mask)), EXPECT(mask == 2);
    OK(swathe_tri_mesh_overlaps(mesh, 2, 1, FLOATS(0, 5, 0, 0, 4, 0, 4.5f), 0, &mask)), EXPECT(mask == 1);

    OK(swathe_walker_default_settings(&settings));
    OK(swathe_walker_new(NULL, &settings, &walker));
    OK(swathe_walker_walk(walker, mesh, ALL_LAYERS, 1, feet, 0, FLOATS(2, -5, 0), 0, &step, 0));
    EXPECT(fabsf(feet[0] - 2) < 0.01f && fabsf(feet[1]) < 0.02f && step.ground.triangle == 0 && step.wall.triangle == SWATHE_NONE);
    OK(swathe_walker_walk(walker, mesh, ALL_LAYERS, 1, feet, 0, FLOATS(-1, -1, 0), 0, NULL, 0)), EXPECT(fabsf(feet[0] - 1) < 0.01f);
    OK(swathe_tri_mesh_len(mesh, &len)), EXPECT(len == 1);
    swathe_walker_free(walker), swathe_tri_mesh_free(mesh);
}

static void scene_queries(const SwatheScene *scene, const uint64_t nodes[3]) {
    uint64_t found[8];
    SwatheNodeHit hit;
    OK(swathe_scene_in_frustum(scene, ALL_LAYERS, frustum, FOUND)), EXPECT(len == 2 && found[1] == nodes[2]);
    OK(swathe_scene_in_cone(scene, ALL_LAYERS, cone, FOUND)), EXPECT(len == 1 && found[0] == nodes[1]);
    OK(swathe_scene_in_sphere(scene, ALL_LAYERS, FLOATS(0, 0, 0, 10), FOUND)), EXPECT(len == 2 && found[0] == nodes[0]);
    OK(swathe_scene_in_aabb(scene, 4, FLOATS(0, 0, 0, 0, 0, 99), FOUND)), EXPECT(len == 1 && found[0] == nodes[2]);
    OK(swathe_scene_nearest(scene, ALL_LAYERS, FLOATS(0, 0, -5), 99, &hit)), EXPECT(hit.node == nodes[0]), NEAR(&hit.distance, 4);
    OK(swathe_scene_cast_rays(scene, ALL_LAYERS, 1, RAY, 0, FAR, &hit, 0)), EXPECT(hit.node == nodes[1]), NEAR(&hit.distance, 9);
    OK(swathe_scene_any_hits(scene, ALL_LAYERS, 2, RAY, 0, FLOATS(5, 99), 4, &mask)), EXPECT(mask == 2);

    float instances[3][16] = {{0}};
    SwatheDraw draws[2];
    SwatheDrawLists *lists = NULL;
    SwatheView views[] = {{frustum, NULL, NULL, FLOATS(20, 99), 2, {0, 0, 0}, {0, 0, 1}, SWATHE_DRAW_ORDER_BACK_TO_FRONT, ALL_LAYERS},
                          {frustum, NULL, occlusion, NULL, 0, {0, 0, 1}, {0, 0, 1}, 77, ALL_LAYERS}};
    OK(swathe_draw_lists_new(SWATHE_MATRIX_LAYOUT_FOUR_COLUMNS, 64, 0, SWATHE_INSTANCE_NODES_LISTED, &lists));
    REFUSED(UNKNOWN_ENUM, swathe_scene_draw(scene, views, 2, lists, instances, sizeof instances, &len));
    views[1].order = SWATHE_DRAW_ORDER_BY_MESH;
    REFUSED(TOO_SMALL, swathe_scene_draw(scene, views, 2, lists, instances, 128, &len)), EXPECT(len == 192 && instances[0][0] == 0);
    REFUSED(INVALID_ARGUMENT, swathe_draw_lists_draws(lists, 0, draws, 2, &len));
    OK(swathe_scene_draw(scene, views, 2, lists, instances, sizeof instances, &len));
    EXPECT(len == 192 && instances[0][14] == 30 && instances[1][14] == 10 && instances[2][14] == 9);
    OK(swathe_draw_lists_draws(lists, 0, draws, 2, &len)), EXPECT(len == 2 && draws[0].level == 1 && draws[1].first_instance == 1);
    OK(swathe_draw_lists_nodes(lists, FOUND)), EXPECT(len == 3 && found[0] == nodes[2] && found[2] == nodes[1]);

    // A spot light, which reaches only the nearer node.
    views[0].cone = cone;
    REFUSED(INVALID_ARGUMENT, swathe_scene_draw(scene, views, 1, lists, instances, sizeof instances, &len));
    views[0].frustum = NULL, views[0].detail_limits = FLOATS(1, 2);
    OK(swathe_scene_draw(scene, views, 1, lists, instances, sizeof instances, &len)), EXPECT(len == 64);
    OK(swathe_draw_lists_draws(lists, 0, draws, 2, &len)), EXPECT(len == 1 && draws[0].level == 2 && draws[0].is_mirrored == 0);
    views[0].forward[2] = 0;
    REFUSED(INVALID_ARGUMENT, swathe_scene_draw(scene, views, 1, lists, instances, sizeof instances, &len));
    views[0].cone = NULL;
    REFUSED(NULL_POINTER, swathe_scene_draw(scene, views, 1, lists, instances, sizeof instances, &len));
    swathe_draw_lists_free(lists);
}

static void scenes(void) {
    float out[12];
    double far[3] = {1e9 + 0.25, 0, 0};
    uint64_t nodes[3], found[8];
    SwatheNodeInfo info;
    SwatheScene *scene = NULL, *snapshot = NULL;
    OK(swathe_scene_new(NULL, &scene)), OK(swathe_scene_new(NULL, &snapshot));
    REFUSED(INVALID_ARGUMENT, swathe_scene_spawn(snapshot, 0, TRANSFORM_AT(0, 0, 0), NULL, 5, 1, 0, &nodes[0]));
    OK(swathe_scene_spawn(snapshot, 0, TRANSFORM_AT(0, 0, 0), NULL, SWATHE_NONE, 1, 0, &nodes[0]));
    REFUSED(STALE_NODE, swathe_scene_set_mesh(snapshot, 9000000000, 1)), EXPECT(strstr(swathe_last_error(), " 9000000000") != NULL);
    OK(swathe_scene_spawn(scene, 0, TRANSFORM_AT(0, 0, -10), CUBE, SWATHE_NONE, 1, 70, &nodes[0]));
    OK(swathe_scene_spawn(scene, nodes[0], TRANSFORM_AT(0, 0, 20), CUBE, 5, 2, 71, &nodes[1]));
    OK(swathe_scene_spawn(scene, 0, TRANSFORM_AT(0, 0, 30), CUBE, 5, 4, 72, &nodes[2]));
    REFUSED(INVALID_ARGUMENT, swathe_scene_in_aabb(scene, ALL_LAYERS, CUBE, FOUND));
    OK(swathe_scene_update(scene));
    scene_queries(scene, nodes);
    OK(swathe_scene_copy(snapshot, scene));
    REFUSED(OVERLAP, swathe_scene_copy(scene, scene));
    REFUSED(TOO_SMALL, swathe_scene_take_moved(scene, found, 2, &len));
    OK(swathe_scene_take_moved(scene, FOUND)), EXPECT(len == 3);
    OK(swathe_scene_take_moved(scene, FOUND)), EXPECT(len == 0);

    REFUSED(INVALID_ARGUMENT, swathe_scene_set_parent(scene, nodes[0], nodes[1], SWATHE_KEEP_LOCAL));
    OK(swathe_scene_set_parent(scene, nodes[2], nodes[0], SWATHE_KEEP_WORLD));
    OK(swathe_scene_locals(scene, 1, &nodes[2], 0, out, 0)), NEAR(out, 0, 0, 40);
    OK(swathe_scene_children(scene, nodes[0], FOUND)), EXPECT(len == 2);
    OK(swathe_scene_set_locals(scene, 3, nodes, 8, TRANSFORM_AT(0, 0, 0), 0)), OK(swathe_scene_update(scene));
    OK(swathe_scene_overlapping_pairs(scene, 6, FOUND)), EXPECT(len == 2 && found[0] == nodes[1]);
    OK(swathe_scene_set_translations(scene, 3, nodes, 8, FLOATS(1, 0, 0), 0));
    OK(swathe_scene_set_rotations(scene, 1, nodes, 8, FLOATS(0, 0, 1, 0), 0));
    OK(swathe_scene_advance(scene, 1, nodes, 8, FLOATS(0, 6, 0), 0, 0.5f));
    OK(swathe_scene_worlds(scene, 1, &nodes[1], 8, out, 48)), NEAR(out + 9, 0, 3, 0);
    OK(swathe_scene_set_bounds(scene, 1, &nodes[1], 8, FLOATS(0, 0, 0, 1, 1, 1), 0));
    OK(swathe_scene_world_bounds(scene, 1, &nodes[1], 8, out, 24)), NEAR(out, -1, 2, 0, 0, 3, 1);
    OK(swathe_scene_set_hidden(scene, nodes[0], 1)), OK(swathe_scene_set_mesh(scene, nodes[1], 6));
    OK(swathe_scene_set_layers(scene, nodes[1], 8)), OK(swathe_scene_get(scene, nodes[1], &info));
    EXPECT(info.parent == nodes[0] && info.user == 71 && info.mesh == 6 && info.layers == 8 && !info.is_hidden && !info.is_shown);
    OK(swathe_scene_set_positions(scene, 1, nodes, 8, far, 0)), OK(swathe_scene_follow(scene, far, 1000, out)), NEAR(out, 0, 0, 0);
    OK(swathe_scene_positions(scene, 1, &nodes[1], 8, far, 0)), EXPECT(far[0] == 1e9 - 0.75);

    OK(swathe_scene_despawn(scene, 1, &nodes[2], 0));
    float worlds[3][12] = {{0}};
    REFUSED(STALE_NODE, swathe_scene_set_translations(scene, 3, nodes, 8, FLOATS(9, 9, 9), 0));
    REFUSED(STALE_NODE, swathe_scene_worlds(scene, 3, nodes, 8, worlds[0], 48)), EXPECT(worlds[0][0] == 0);
    REFUSED(STALE_NODE, swathe_scene_set_mesh(scene, 0, 1));
    REFUSED(STALE_NODE, swathe_scene_set_mesh(scene, UINT64_MAX, 1));
    OK(swathe_scene_locals(scene, 1, &nodes[1], 0, out, 0)), NEAR(out, 1, 0, 0);
    OK(swathe_scene_len(scene, &len)), EXPECT(len == 2);
    OK(swathe_scene_copy(scene, snapshot)), OK(swathe_scene_update(scene));
    scene_queries(scene, nodes);
    swathe_scene_free(scene), swathe_scene_free(snapshot);
}

void test_structures(void) {
    frustum = new_frustum();
    OK(swathe_cone_new(ZERO, FLOATS(0, 0, 1), 0.5f, 20, &cone));
    occluders();
    trees();
    grids();
    meshes();
    scenes();
    swathe_frustum_free(frustum), swathe_cone_free(cone), swathe_occlusion_buffer_free(occlusion);
}
