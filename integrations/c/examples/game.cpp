// Guards that move, are culled, cast rays and are posed. The same game in Rust and in C# prints the same hash.
#include <swathe.h>

#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <vector>
#if defined(__SSE__) || defined(_M_X64)
#include <xmmintrin.h>
#endif

namespace {

const int GUARDS = 256;
const int FRAMES = 900;
const float DT = 1.0f / 64;

struct Guard {
    float body[4]; // A centre and a radius.
    float motion[3];
    float facing[4];
    float goal[4];
    float recoil[3]; // It dies away until it is too small for a normal float, which flush-to-zero would change.
    float gaze[6];   // An origin and a direction.
};

struct Affine3 {
    float floats[12];
};

void check(SwatheStatus status) {
    if (status != SWATHE_STATUS_OK) {
        std::fprintf(stderr, "%s\n", swathe_last_error());
        std::exit(1);
    }
}

template <typename T> using Owned = std::unique_ptr<T, void (*)(T *)>;

// Calls a function that makes a handle, and frees that at the end of the scope.
template <typename T, typename Make, typename... Arguments> Owned<T> own(void (*free)(T *), Make make, Arguments... arguments) {
    T *handle = nullptr;
    check(make(arguments..., &handle));
    return Owned<T>(handle, free);
}

float exact(int value, float scale = 1) { return static_cast<float>(value) * scale; }

Guard guard(int i) {
    return Guard{{exact(i % 16 - 8, 4), 2, exact(i / 16 - 8, 4), 1},
                 {exact(i % 7 - 3) / 128, -1.0f / 16, exact(i % 5 - 2) / 128},
                 {0, 0, 0, 1},
                 {0, 0, 0, 1},
                 {1, 0, exact(i % 3)},
                 {}};
}

Owned<SwatheTriMesh> hills() {
    std::vector<float> vertices;
    std::vector<uint32_t> indices;
    for (uint32_t at = 0; at < 33 * 33; at++) {
        const int x = static_cast<int>(at % 33), z = static_cast<int>(at / 33);
        vertices.insert(vertices.end(), {exact(x - 16, 4), exact((x * 7 + z * 13) % 5) / 4, exact(z - 16, 4)});
        if (x < 32 && z < 32) indices.insert(indices.end(), {at, at + 33, at + 1, at + 1, at + 33, at + 34});
    }
    return own(swathe_tri_mesh_free, swathe_tri_mesh_new, nullptr, vertices.size() / 3, vertices.data(), 12, indices.data(),
               indices.size());
}

// A spine of three joints, which bows in the middle.
Owned<SwatheCrowd> spines() {
    const uint32_t parents[] = {SWATHE_NONE, 0, 1};
    const float rest[] = {0, 0.5f, 0, 0, 0, 0, 1, 1, 1, 1}, times[] = {0, 1}, keys[] = {0, 0, 0, 1, 0.5f, 0, 0, 1};
    const SwatheChannel channel = {times, 2, keys, 8, 1, SWATHE_PROPERTY_ROTATION, SWATHE_INTERPOLATION_LINEAR};
    const auto skeleton = own(swathe_skeleton_free, swathe_skeleton_new, 3, parents, 4, rest, 0);
    const auto bow = own(swathe_clip_free, swathe_clip_new, skeleton.get(), &channel, 1, SWATHE_WRAP_PING_PONG);
    auto crowd = own(swathe_crowd_free, swathe_crowd_new, nullptr, skeleton.get());
    uint32_t clip = 0;
    check(swathe_crowd_add_clip(crowd.get(), bow.get(), SWATHE_BLEND_AVERAGE, nullptr, 0, &clip));
    return crowd;
}

// FNV-1a, on 32 bits at a time.
void mix(uint64_t &hash, const void *values, size_t bytes) {
    for (size_t at = 0; at < bytes; at += 4) {
        uint32_t word = 0;
        std::memcpy(&word, static_cast<const char *>(values) + at, 4);
        hash = (hash ^ word) * 0x100000001b3;
    }
}

} // namespace

int main() {
#if defined(__SSE__) || defined(_M_X64)
    // Flush-to-zero and denormals-are-zero, as an engine has them.
    _mm_setcsr(_mm_getcsr() | 0x8040);
#endif
    const float zero[] = {0, 0, 0}, one[] = {1, 1, 1}, up[] = {0, 1, 0}, identity[] = {0, 0, 0, 1};
    const float head[] = {0, 1.5f, 0}, ahead[] = {0, 0.5f, 1}, decay = 1.0f / 8, turn = 1.0f / 16, sight = 50;
    float lens[16];
    SwatheWalkerSettings person;
    check(swathe_perspective(1, 1.5f, 0.25f, 60, SWATHE_HANDEDNESS_LEFT, SWATHE_DEPTH_RANGE_ZERO_TO_ONE, lens));
    check(swathe_walker_default_settings(&person));
    const auto level = hills();
    const auto crowd = spines();
    const auto walker = own(swathe_walker_free, swathe_walker_new, nullptr, &person);
    const auto frustum = own(swathe_frustum_free, swathe_frustum_new);
    const auto camera =
        own(swathe_camera_free, swathe_camera_new, zero, identity, lens, SWATHE_HANDEDNESS_LEFT, SWATHE_DEPTH_RANGE_ZERO_TO_ONE, nullptr);

    const size_t n = GUARDS, stride = sizeof(Guard);
    std::vector<Guard> guards(n);
    for (int i = 0; i < GUARDS; i++) guards[i] = guard(i);
    std::vector<SwatheStep> steps(n);
    std::vector<SwatheHit> hits(n);
    std::vector<SwatheLayer> layers(n);
    std::vector<Affine3> placements(n), joints(3 * n);
    std::vector<uint64_t> seen((n + 63) / 64);
    std::vector<uint32_t> visible(n);
    size_t in_view = 0, posed = 0;
    uint64_t hash = 0xcbf29ce484222325;
    Guard &first = guards[0];
    for (int frame = 0; frame < FRAMES; frame++) {
        // Move. Each array is a field of the first guard and a stride, or one value and a stride of 0.
        check(swathe_walker_walk(walker.get(), level.get(), SWATHE_ALL_LAYERS, n, first.body, stride, first.motion, stride, steps.data(),
                                 sizeof steps[0]));
        check(swathe_lerp3(nullptr, n, first.recoil, stride, zero, 0, &decay, 0, first.recoil, stride));
        check(swathe_look_rotation(nullptr, n, first.motion, stride, up, 0, SWATHE_HANDEDNESS_LEFT, first.goal, stride));
        check(swathe_slerp(nullptr, n, first.facing, stride, first.goal, stride, &turn, 0, first.facing, stride));
        check(swathe_compose_affines(nullptr, n, one, 0, first.facing, stride, first.body, stride, placements[0].floats, sizeof(Affine3)));
        check(swathe_points_to_world(nullptr, n, placements[0].floats, sizeof(Affine3), head, 0, first.gaze, stride));
        check(swathe_rotate_vectors(nullptr, n, first.facing, stride, ahead, 0, first.gaze + 3, stride));

        // Cull.
        const float eye[] = {exact(frame) / 16 - 28, 8, -40};
        check(swathe_camera_set(camera.get(), eye, identity, lens, nullptr));
        check(swathe_frustum_set_camera(frustum.get(), camera.get()));
        check(swathe_spheres_in_frustum(nullptr, n, frustum.get(), first.body, stride, seen.data()));
        check(swathe_mask_indices(n, seen.data(), seen.size(), visible.data(), visible.size(), &in_view));

        // Cast.
        check(swathe_tri_mesh_cast_rays(level.get(), SWATHE_ALL_LAYERS, n, first.gaze, stride, &sight, 0, hits.data(), sizeof hits[0]));

        // Pose.
        for (int i = 0; i < GUARDS; i++) layers[i] = SwatheLayer{0, exact(frame, DT) + exact(i) / 16, 1};
        check(swathe_crowd_set_characters(crowd.get(), n, placements[0].floats, sizeof(Affine3), layers.data(), layers.size()));
        check(swathe_crowd_joints(crowd.get(), visible.data(), in_view, joints[0].floats, joints.size(), &posed));

        mix(hash, visible.data(), in_view * sizeof visible[0]);
        mix(hash, joints.data(), posed * sizeof joints[0]);
        for (size_t i = 0; i < n; i++) {
            mix(hash, guards[i].recoil, sizeof guards[i].recoil);
            mix(hash, &hits[i].distance, sizeof hits[i].distance);
        }
    }
    int grounded = 0;
    for (const SwatheHit &hit : hits) grounded += hit.triangle != SWATHE_NONE ? 1 : 0;
    std::printf("%zu guards in view, %d see the ground, hash %016" PRIx64 "\n", in_view, grounded, hash);
}
