// Times four passes against loops of GLM, on packed arrays and on fields of structs.
#include <swathe.h>

#define GLM_FORCE_DEPTH_ZERO_TO_ONE
#include <glm/glm.hpp>
#include <glm/gtc/matrix_access.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <vector>

namespace {

const size_t COUNT = 16384;

struct Entity {
    glm::vec3 position;
    float radius;
    glm::quat rotation, goal, turned;
    glm::vec3 world;
};

// The loops know each stride as they are compiled, as a game's do.
template <typename T, size_t STRIDE = sizeof(T)> struct Array {
    void *first;
    static const size_t stride = STRIDE;

    T &operator[](size_t index) const { return *reinterpret_cast<T *>(static_cast<char *>(first) + index * STRIDE); }
    float *floats() const { return static_cast<float *>(first); }
};

void check(bool holds) {
    if (!holds) {
        std::fprintf(stderr, "failed: %s\n", swathe_last_error());
        std::exit(1);
    }
}

// Returns the least time for an entity, in nanoseconds.
template <typename Work> __attribute__((noinline)) double timed(Work work) {
    double best = INFINITY;
    for (int round = 0; round < 300; round++) {
        const auto start = std::chrono::steady_clock::now();
        work();
        asm volatile("" ::: "memory");
        best = std::min(best, std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count());
    }
    return best / COUNT;
}

double report(const char *name, double theirs, double ours) {
    std::printf("  %-10s GLM %6.2f ns   swathe %5.2f ns   %5.1fx\n", name, theirs, ours, theirs / ours);
    return theirs / ours;
}

// The two round differently, so they may disagree on an entity that is on the boundary.
void compare(const std::vector<char> &theirs, const std::vector<uint64_t> &ours) {
    size_t differ = 0;
    for (size_t i = 0; i < COUNT; i++) differ += (theirs[i] != 0) != ((ours[i / 64] >> (i % 64) & 1) != 0) ? 1 : 0;
    check(differ < 4);
}

template <typename Points, typename Spheres, typename Quats>
void race(const char *layout, Points points, Points moved, Spheres spheres, Quats from, Quats to, Quats turned) {
    const glm::mat4 matrix = glm::rotate(glm::translate(glm::mat4(1), glm::vec3(1, 2, 3)), 0.5f, glm::vec3(1, 1, 0));
    const glm::mat4 view = glm::perspective(1.0f, 1.5f, 0.1f, 90.0f) * matrix;
    const glm::vec3 apex(1, 2, 3), axis = glm::normalize(glm::vec3(1, 0, 2));
    const float half_angle = 0.6f, cosine = std::cos(half_angle), range = 90, t = 0.3f;
    const glm::vec4 x = glm::row(view, 0), y = glm::row(view, 1), z = glm::row(view, 2), w = glm::row(view, 3);
    glm::vec4 planes[] = {w + x, w - x, w + y, w - y, z, w - z};
    for (glm::vec4 &plane : planes) plane /= glm::length(glm::vec3(plane));
    SwatheCone *cone = nullptr;
    SwatheFrustum *frustum = nullptr;
    check(swathe_cone_new(&apex.x, &axis.x, half_angle, range, &cone) == 0 && swathe_frustum_new(&frustum) == 0);
    check(swathe_frustum_set_matrix(frustum, &view[0].x, SWATHE_DEPTH_RANGE_ZERO_TO_ONE) == 0);
    std::vector<char> flags(COUNT);
    std::vector<uint64_t> mask(COUNT / 64);
    char *const inside = flags.data();

    std::printf("%s\n", layout);
    double theirs = timed([=] {
        for (size_t i = 0; i < COUNT; i++) moved[i] = glm::vec3(matrix * glm::vec4(points[i], 1));
    });
    const glm::vec3 point = moved[7];
    double ours = timed([&] {
        check(swathe_transform_points(nullptr, COUNT, &matrix[0].x, points.floats(), points.stride, moved.floats(), moved.stride) == 0);
    });
    check(glm::distance(point, moved[7]) < 1e-3f);
    double product = report("transform", theirs, ours);

    theirs = timed([=] {
        for (size_t i = 0; i < COUNT; i++) {
            const glm::vec3 offset = points[i] - apex;
            const float along = glm::dot(offset, axis), squared = glm::dot(offset, offset);
            inside[i] = static_cast<char>(int(squared <= range * range) & int(along * std::abs(along) >= cosine * cosine * squared));
        }
    });
    ours = timed([&] { check(swathe_points_in_cone(nullptr, COUNT, cone, points.floats(), points.stride, mask.data()) == 0); });
    compare(flags, mask);
    product *= report("cone", theirs, ours);

    theirs = timed([=] {
        for (size_t i = 0; i < COUNT; i++) turned[i] = glm::slerp(from[i], to[i], t);
    });
    const glm::quat rotation = turned[7];
    ours = timed([&] {
        check(swathe_slerp(nullptr, COUNT, from.floats(), from.stride, to.floats(), to.stride, &t, 0, turned.floats(), turned.stride) == 0);
    });
    check(std::abs(glm::dot(rotation, turned[7])) > 0.9999f);
    product *= report("slerp", theirs, ours);

    // GLM gets the better of leaving at the first plane that fails, and of testing all six with no branch.
    const auto is_inside = [=](size_t i, int plane) {
        return glm::dot(planes[plane], glm::vec4(glm::vec3(spheres[i]), 1)) >= -spheres[i].w;
    };
    theirs = timed([=] {
        for (size_t i = 0; i < COUNT; i++) {
            int plane = 0;
            while (plane < 6 && is_inside(i, plane)) plane++;
            inside[i] = static_cast<char>(plane == 6);
        }
    });
    theirs = std::min(theirs, timed([=] {
                          for (size_t i = 0; i < COUNT; i++) {
                              int all = 1;
                              for (int plane = 0; plane < 6; plane++) all &= int(is_inside(i, plane));
                              inside[i] = static_cast<char>(all);
                          }
                      }));
    ours = timed([&] { check(swathe_spheres_in_frustum(nullptr, COUNT, frustum, spheres.floats(), spheres.stride, mask.data()) == 0); });
    compare(flags, mask);
    product *= report("cull", theirs, ours);

    std::printf("  geometric mean %.1fx\n", std::pow(product, 0.25));
    swathe_cone_free(cone);
    swathe_frustum_free(frustum);
}

} // namespace

int main() {
    std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): each run is to have the same input.
    const auto any = [&] { return std::uniform_real_distribution<float>(-100, 100)(random); };
    std::vector<Entity> entities(COUNT);
    std::vector<glm::vec3> points(COUNT), moved(COUNT);
    std::vector<glm::vec4> spheres(COUNT);
    std::vector<glm::quat> from(COUNT), to(COUNT), turned(COUNT);
    for (size_t i = 0; i < COUNT; i++) {
        points[i] = {any(), any(), any()};
        spheres[i] = glm::vec4(points[i], 1);
        from[i] = glm::normalize(glm::quat{any(), any(), any(), any()});
        to[i] = glm::normalize(glm::quat{any(), any(), any(), any()});
        entities[i] = Entity{points[i], 1, from[i], to[i], to[i], points[i]};
    }
    race<Array<glm::vec3>, Array<glm::vec4>, Array<glm::quat>>("packed arrays", {points.data()}, {moved.data()}, {spheres.data()},
                                                               {from.data()}, {to.data()}, {turned.data()});
    Entity &first = entities[0];
    const size_t size = sizeof(Entity);
    race<Array<glm::vec3, size>, Array<glm::vec4, size>, Array<glm::quat, size>>(
        "fields of structs", {&first.position}, {&first.world}, {&first.position}, {&first.rotation}, {&first.goal}, {&first.turned});
}
