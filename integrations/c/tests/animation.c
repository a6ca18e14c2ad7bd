// Clips, posing, skinning and glTF.
#include "check.h"

#define EVERYONE NULL, SWATHE_ALL

static size_t len;
static float out[6 * 16];

// A leg of three joints that hangs from a height of 2. The clip takes the hip 4 along Z in a second.
static void new_leg(SwatheSkeleton **skeleton, SwatheClip **clip) {
    const float *rest = FLOATS(0, 2, 0, 0, 0, 0, 1, 1, 1, 1, 0, -1, 0, 0, 0, 0, 1, 1, 1, 1, 0, -1, 0, 0, 0, 0, 1, 1, 1, 1);
    SwatheChannel channels[] = {{FLOATS(0, 1), 2, FLOATS(0, 2, 0, 0, 2, 4), 5, 0, SWATHE_PROPERTY_TRANSLATION, SWATHE_INTERPOLATION_LINEAR},
                                {FLOATS(0, 1), 2, FLOATS(0, 1), 2, 2, SWATHE_PROPERTY_MORPH_WEIGHTS, SWATHE_INTERPOLATION_LINEAR}};
    REFUSED(INVALID_ARGUMENT, swathe_skeleton_new(3, U32S(2, 0, 1), 4, rest, 40, skeleton));
    OK(swathe_skeleton_new(3, U32S(SWATHE_NONE, 0, 1), 4, rest, 40, skeleton));
    REFUSED(INVALID_ARGUMENT, swathe_clip_new(*skeleton, channels, 2, SWATHE_WRAP_LOOP, clip));
    channels[0].values_len = 6;
    OK(swathe_clip_new(*skeleton, channels, 2, SWATHE_WRAP_LOOP, clip));
}

static void skinning(const SwatheSkeleton *skeleton, SwatheCrowd *crowd) {
    const uint16_t joint = 0;
    float boxes[3][6], weight = 0, position[3], normal[3], tangent[4];
    SwatheSkin *skin = NULL;
    SwatheSkinnedMesh *mesh = NULL;
    OK(swathe_skin_new(skeleton, 1, U32S(2), 0, AFFINE_AT(0, 0, 0), 0, &skin));
    OK(swathe_skin_len(skin, &len)), EXPECT(len == 1);
    OK(swathe_skinned_mesh_new(skin, 1, FLOATS(1, 0, 0), 0, &joint, 1, FLOATS(1), 1, FLOATS(0, 1, 0), 1, FLOATS(1, 0, 0, 1), 1,
                               FLOATS(0, 8, 0), 1, &mesh));
    OK(swathe_crowd_packed_palettes(crowd, U32S(1), 1, skin, SWATHE_MATRIX_LAYOUT_THREE_ROWS, out, sizeof out, &len));
    NEAR(out, 1, 0, 0, 10, 0, 1, 0, 0, 0, 0, 1, 2), EXPECT(len == 48);
    OK(swathe_crowd_palettes(crowd, U32S(1), 1, skin, out, 1, &len));
    OK(swathe_crowd_morph_weights(crowd, 1, 2, &weight, 1)), NEAR(&weight, 0.5f);
    REFUSED(INVALID_ARGUMENT, swathe_skin_positions(NULL, 1, mesh, out, 2, NULL, 0, position, 0));
    OK(swathe_skin_positions(NULL, 1, mesh, out, 1, NULL, 0, position, 0)), NEAR(position, 11, 0, 2);
    OK(swathe_skin_normals(NULL, 1, mesh, out, 1, &weight, 1, position, 0, normal, 0)), NEAR(position, 11, 4, 2), NEAR(normal, 0, 1, 0);
    OK(swathe_skin_tangents(NULL, 1, mesh, out, 1, NULL, 0, position, 0, normal, 0, tangent, 0)), NEAR(tangent, 1, 0, 0, 1);
    for (int i = 0; i < 18; i++) boxes[i / 6][i % 6] = i % 6 < 3 ? INFINITY : -INFINITY;
    OK(swathe_skin_enclose(skin, mesh, boxes[0], 3));
    OK(swathe_crowd_bounds(crowd, U32S(1), 1, boxes[0], 3, out, 1, &len)), NEAR(out, 11, 0, 2, 11, 8, 2);
    swathe_skin_free(skin), swathe_skinned_mesh_free(mesh);
}

static void posing(void) {
    uint32_t walk = 9, added = 9, parents[3];
    SwatheSkeleton *skeleton = NULL;
    SwatheClip *clip = NULL, *difference = NULL;
    SwatheCrowd *crowd = NULL;
    new_leg(&skeleton, &clip);
    OK(swathe_skeleton_parents(skeleton, parents, 3, &len)), LISTS(parents, len, SWATHE_NONE, 0, 1);
    OK(swathe_skeleton_rest_pose(skeleton, out, 3, &len)), NEAR(out + 10, 0, -1, 0);
    OK(swathe_skeleton_subtree_mask(skeleton, 1, out, 3, &len)), NEAR(out, 0, 1, 1);
    OK(swathe_clip_relative_to(clip, skeleton, clip, 0, &difference));
    OK(swathe_clip_pack(difference, skeleton, 1e-4f));
    OK(swathe_crowd_new(NULL, skeleton, &crowd));
    OK(swathe_crowd_joints(crowd, EVERYONE, NULL, 0, &len)), EXPECT(len == 0);
    REFUSED(INVALID_ARGUMENT, swathe_crowd_add_clip(crowd, clip, SWATHE_BLEND_AVERAGE, out, 2, &walk));
    OK(swathe_crowd_add_clip(crowd, clip, SWATHE_BLEND_AVERAGE, NULL, 0, &walk));
    OK(swathe_crowd_add_clip(crowd, difference, SWATHE_BLEND_ADD, FLOATS(0.5f, 1, 1), 3, &added));
    OK(swathe_clip_duration(clip, out)), NEAR(out, 1);
    OK(swathe_clip_set_root_motion(clip, skeleton, 0, SWATHE_ROOT_MOTION_GROUND, FLOATS(0, 1, 0)));
    OK(swathe_clip_travel(clip, 1, FLOATS(0), 0, FLOATS(2.5f), 0, out, 0)), NEAR(out, 0, 0, 10);
    swathe_clip_free(clip), swathe_clip_free(difference);

    const SwatheLayer layers[] = {{walk, 0.25f, 1}, {added, 0.5f, 1}, {walk, 1.5f, 1}, {SWATHE_NONE, 0, 0}, {2, 0, 1}};
    REFUSED(INVALID_ARGUMENT, swathe_crowd_set_characters(crowd, 2, AFFINE_AT(10, 0, 0), 0, layers, 3));
    REFUSED(INVALID_ARGUMENT, swathe_crowd_set_characters(crowd, 1, AFFINE_AT(10, 0, 0), 0, layers, 5));
    OK(swathe_crowd_set_characters(crowd, 2, AFFINE_AT(10, 0, 0), 0, layers, 4));
    REFUSED(TOO_SMALL, swathe_crowd_joints(crowd, EVERYONE, out, 5, &len)), EXPECT(len == 6);
    REFUSED(INVALID_ARGUMENT, swathe_crowd_joints(crowd, U32S(2), 1, out, 6, &len));
    OK(swathe_crowd_joints(crowd, EVERYONE, out, 6, &len)), NEAR(out + 9, 10, 2, 2), NEAR(out + 69, 10, 0, 2);
    OK(swathe_crowd_locals(crowd, U32S(1), 1, out, 3, &len)), NEAR(out, 0, 2, 2);
    skinning(skeleton, crowd);

    const SwatheIkChain leg = {SWATHE_CHAIN_KIND_LEG, 0, 1, 2, {0, 0, 1}, 0, 0};
    const SwatheIkTarget targets[] = {{{10, 0.5f, 2.5f}, {0, 0, 0}, 1}, {{0, 0.25f, 0}, {0, 1, 0}, 1}};
    REFUSED(INVALID_ARGUMENT, swathe_crowd_set_targets(crowd, targets, 2));
    OK(swathe_crowd_set_rig(crowd, FLOATS(0, 1, 0), &leg, 1, SWATHE_NONE, 0));
    OK(swathe_crowd_set_targets(crowd, targets, 2));
    OK(swathe_crowd_joint(crowd, EVERYONE, 2, out, 2, &len)), NEAR(out + 9, 10, 0.5f, 2.5f), NEAR(out + 21, 10, 0.25f, 2);
    swathe_skeleton_free(skeleton), swathe_crowd_free(crowd);
}

// One triangle, which its clip lifts by 4 in a second.
static void models(const char *path) {
    char name[8];
    uint16_t joints[1];
    uint32_t found[3];
    SwatheModel *model = NULL;
    SwatheModelInfo info;
    SwathePrimitiveInfo part;
    REFUSED(BAD_FILE, swathe_model_load("glTF\2", 5, &model));
    REFUSED(INVALID_ARGUMENT, swathe_model_open("\xff", &model));
    REFUSED(NULL_POINTER, swathe_model_open(NULL, &model));
    OK(swathe_model_open(path, &model));
    OK(swathe_model_info(model, &info)), EXPECT(info.joints == 1 && info.clips == 1 && info.primitives == 1 && info.flaws == 0);
    OK(swathe_model_primitive(model, 0, &part)), EXPECT(part.vertices == 3 && part.triangles == 1);
    REFUSED(INVALID_ARGUMENT, swathe_model_primitive(model, 1, &part));
    REFUSED(INVALID_ARGUMENT, swathe_model_flaw(model, 0, name, sizeof name, &len));
    REFUSED(TOO_SMALL, swathe_model_joint_name(model, 0, name, 4, &len));
    OK(swathe_model_joint_name(model, 0, name, sizeof name, &len)), EXPECT(len == 5 && strcmp(name, "flag") == 0);
    OK(swathe_model_clip_name(model, 0, name, sizeof name, &len));
    OK(swathe_model_find_clip(model, name, found)), OK(swathe_model_find_joint(model, name, found + 1)), LISTS(found, 2, 0, SWATHE_NONE);
    OK(swathe_model_indices(model, 0, found, 3, &len)), LISTS(found, len, 0, 1, 2);
    OK(swathe_model_positions(model, 0, out, 3, &len)), NEAR(out, 0, 0, 0, 1, 0, 0, 0, 1, 0);
    OK(swathe_model_joint_boxes(model, out, 1, &len)), NEAR(out, 0, 0, 0, 1, 1, 0);
    OK(swathe_model_normals(model, 0, NULL, 0, &len)), OK(swathe_model_tangents(model, 0, NULL, 0, &len));
    OK(swathe_model_vertex_joints(model, 0, joints, 0, &len)), OK(swathe_model_vertex_weights(model, 0, NULL, 0, &len));
    OK(swathe_model_morph_weights(model, 0, NULL, 0, &len)), EXPECT(len == 0);

    SwatheSkeleton *skeleton = NULL;
    SwatheClip *clip = NULL;
    SwatheSkin *skin = NULL;
    SwatheSkinnedMesh *mesh = NULL;
    SwatheTriMesh *level = NULL;
    SwatheCrowd *crowd = NULL;
    SwatheLayer layer = {9, 0.5f, 1};
    SwatheHit hit;
    OK(swathe_model_skeleton(model, &skeleton)), OK(swathe_model_clip(model, 0, SWATHE_WRAP_CLAMP, &clip));
    OK(swathe_model_skin(model, 0, &skin)), OK(swathe_model_skinned_mesh(model, 0, &mesh)), OK(swathe_model_tri_mesh(NULL, model, &level));
    swathe_model_free(model);
    OK(swathe_crowd_new(NULL, skeleton, &crowd)), OK(swathe_crowd_add_clip(crowd, clip, SWATHE_BLEND_AVERAGE, NULL, 0, &layer.clip));
    OK(swathe_crowd_set_characters(crowd, 1, AFFINE_AT(0, 0, 0), 0, &layer, 1)),
        OK(swathe_crowd_palettes(crowd, EVERYONE, skin, out, 1, &len));
    REFUSED(INVALID_ARGUMENT, swathe_skin_normals(NULL, 3, mesh, out, 1, NULL, 0, out + 12, 24, out + 15, 24));
    OK(swathe_skin_positions(NULL, 3, mesh, out, 1, NULL, 0, out + 12, 12)), NEAR(out + 15, 1, 2, 0);
    OK(swathe_tri_mesh_closest_points(level, ALL_LAYERS, 1, FLOATS(0, 0, 3), 0, FLOATS(9), 0, &hit, 0)), NEAR(&hit.distance, 3);
    swathe_skeleton_free(skeleton), swathe_clip_free(clip), swathe_skin_free(skin), swathe_skinned_mesh_free(mesh);
    swathe_tri_mesh_free(level), swathe_crowd_free(crowd);
}

void test_animation(const char *model_path) {
    posing();
    models(model_path);
}
