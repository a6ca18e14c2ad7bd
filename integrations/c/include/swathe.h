// swathe: game maths for thousands of entities at a time, with the same bits on every CPU.
//
// # Calls
//
// A call returns 0 for success. Any other status means that it has written and changed nothing,
// and `swathe_last_error` says why. Every call works under the default floating-point flags, and
// leaves yours as they were.
//
// # Arrays
//
// An array is a pointer to its first value and a stride: the bytes from one value to the next. So
// it may be one field of your structs, and the bytes between its values are left alone. Pointers
// and strides are multiples of the size of one number. An input with a stride of 0 is one value
// that all entities share. An output may be an input of the same pointer, stride and size of
// value. Any other overlap is refused. With a count of 0, an array may be null.
//
// # Values
//
// A `float *` points to one of these, and the last line of each comment says which, in brackets.
//
// Vec2       2 floats   x y
// Vec3       3          x y z
// Vec4       4          x y z w
// Quat       4          x y z w, with the real part last
// Mat4       16         four columns; the translation is in floats 12 to 14
// Affine3    12         the x, y and z axes, and then the translation
// Transform  10         translation, rotation, scale
// Aabb       6          the least corner, the greatest corner
// Bounds     6          centre, half the size: Unity's `Bounds`
// Sphere     4          centre, radius
// Capsule    7          the centres of its two ends, radius
// Plane      4          a normal n, and d: its points have dot(n, p) + d = 0
// Ray        6          origin, direction; distances count in lengths of the direction
//
// Angles are in radians, and the product of a and b applies b first.
//
// # Masks and lists
//
// A test writes a mask of `(count + 63) / 64` words. Entity i has bit `i % 64` of word `i / 64`,
// and the spare bits are cleared.
//
// A list of results is a pointer, a capacity and a place for its length. If the results do not
// fit, the call sets only that length, and returns `SWATHE_STATUS_TOO_SMALL`. To ask for the length,
// give null and 0. Capacities and lengths count whole values, such as matrices, and not their floats.
//
// # Handles and threads
//
// Each handle that a call makes is yours, until you give it to its `_free`. Handles may be freed in
// any order. Any number of threads may use one at once as `const`. A call that takes it without
// `const` must have it alone.
//
// # Subjects
//
//  1. Statuses, versions, backends and threads
//  2. Vectors
//  3. Transforms and boxes
//  4. Rotations
//  5. Motion and damping
//  6. Cameras
//  7. Frusta and cones
//  8. Shadow cascades
//  9. Occlusion
// 10. The tree and the grid
// 11. Triangle meshes, and crowds that move through them
// 12. Sorting and packing
// 13. Scenes
// 14. A scene's queries and draw lists
// 15. Skeletons and clips
// 16. Skinning
// 17. Posing
// 18. glTF

// Made by cbindgen from the Rust source. Change that, and not this.

#ifndef SWATHE_H
#define SWATHE_H

#include <stddef.h>
#include <stdint.h>

// The version that this header is for: see `swathe_version`.
#define SWATHE_VERSION 2000
#define SWATHE_VERSION_STRING "0.2.0"

// As the length of a null list of indices, it picks every entity.
#define SWATHE_ALL SIZE_MAX

// An enum has 32 bits, whatever the compiler's settings.
#ifdef __cplusplus
#define SWATHE_ENUM(name) enum name : uint32_t
#else
#define SWATHE_ENUM(name) typedef uint32_t name; enum name
#endif

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// ================================================================================================================
// 1. Statuses, versions, backends and threads
// ================================================================================================================

// Stands for no index: a miss, a root's parent, or no mesh.
#define SWATHE_NONE UINT32_MAX

// Every layer.
#define SWATHE_ALL_LAYERS UINT32_MAX

// The most entities in a tree, a grid, a mesh or a crowd. Any other array may have up to 2^32 - 1.
#define SWATHE_MAX_ENTITIES 134217728

// What a call returns.
SWATHE_ENUM(SwatheStatus) {
    // Success.
    SWATHE_STATUS_OK = 0,
    // A pointer is null, where a value is needed.
    SWATHE_STATUS_NULL_POINTER = 1,
    // A stride is less than its value or no multiple of its numbers' size, or an output's is 0.
    SWATHE_STATUS_BAD_STRIDE = 2,
    // A pointer is no multiple of its numbers' size.
    SWATHE_STATUS_BAD_ALIGNMENT = 3,
    // An output overlaps another argument, and is not simply one of the inputs.
    SWATHE_STATUS_OVERLAP = 4,
    // A number is no member of its enum.
    SWATHE_STATUS_UNKNOWN_ENUM = 5,
    // A node is not in the scene, or no longer.
    SWATHE_STATUS_STALE_NODE = 6,
    // A list has too little room. Its length now says how much it needs.
    SWATHE_STATUS_TOO_SMALL = 7,
    // A count is past a limit, or an array would reach past the end of memory.
    SWATHE_STATUS_TOO_LARGE = 8,
    // An argument makes no sense, such as an index that is out of range or a cone with no axis.
    SWATHE_STATUS_INVALID_ARGUMENT = 9,
    // This CPU lacks the backend.
    SWATHE_STATUS_UNSUPPORTED = 10,
    // A file cannot be read, or is damaged.
    SWATHE_STATUS_BAD_FILE = 11,
    // A fault in swathe itself. The call may have written a part of its outputs.
    SWATHE_STATUS_INTERNAL = 12,
};

// An instruction set. All give the same bits, but for the sign and payload of a NaN.
SWATHE_ENUM(SwatheBackend) {
    // The widest that this CPU has.
    SWATHE_BACKEND_DETECTED = 0,
    SWATHE_BACKEND_SCALAR = 1,
    SWATHE_BACKEND_SSE2 = 2,
    SWATHE_BACKEND_AVX2 = 3,
    SWATHE_BACKEND_AVX512 = 4,
    SWATHE_BACKEND_NEON = 5,
    SWATHE_BACKEND_SIMD128 = 6,
};

// Which way is forward. +Y is up in both.
SWATHE_ENUM(SwatheHandedness) {
    // +Z, as in Unity.
    SWATHE_HANDEDNESS_LEFT = 0,
    // -Z, as in Godot, OpenGL and glTF.
    SWATHE_HANDEDNESS_RIGHT = 1,
};

// A backend, and perhaps a job system. Wherever a call takes one, null means the detected backend
// on the calling thread.
typedef struct SwatheKernels SwatheKernels;

// One share of a call's work.
typedef void (*SwatheJob)(void *data);

// Calls `job(data)` on up to `count` threads at once, and returns when all those calls have.
//
// The calls share one queue, so any number of them is right, and the calling thread does what they
// leave. It is called on the thread that called swathe, under that thread's own floating-point flags.
// It must not throw.
typedef void (*SwatheRunJobs)(void *context, size_t count, SwatheJob job, void *data);

// Says that swathe has finished with a job system's `context`.
typedef void (*SwatheReleaseJobs)(void *context);

// Returns why this thread's last failed call failed, as one line of UTF-8, or an empty string.
//
// The next failure on this thread overwrites it. Do not free it.
const char *swathe_last_error(void);

// Returns the library's version, to compare with the header's `SWATHE_VERSION`.
//
// It is 1,000,000 times the major number, plus 1,000 times the minor, plus the patch.
uint32_t swathe_version(void);

// Returns the library's version as text, such as "1.2.3". Do not free it.
const char *swathe_version_string(void);

// Makes kernels for a backend.
SwatheStatus swathe_kernels_new(SwatheBackend backend, SwatheKernels **out);

// Makes kernels with the backend of `kernels`, which share large work among your own threads.
//
// No result changes. A pass of fewer than 32,768 entities stays on the calling thread. A structure
// that is made with these kernels keeps using the job system. `release` may be null. Otherwise it is
// called once, when these kernels and all such structures have been freed.
SwatheStatus swathe_kernels_with_jobs(const SwatheKernels *kernels,
                                      size_t threads,
                                      SwatheRunJobs run,
                                      SwatheReleaseJobs release,
                                      void *context,
                                      SwatheKernels **out);

// Gets the backend in use.
SwatheStatus swathe_kernels_backend(const SwatheKernels *kernels, SwatheBackend *backend);

// Lists the entities whose bits are set in a mask of `count`, in rising order.
SwatheStatus swathe_mask_indices(size_t count,
                                 const uint64_t *mask,
                                 size_t mask_len,
                                 uint32_t *indices,
                                 size_t indices_capacity,
                                 size_t *indices_len);

// Frees the handle, unless it is null.
void swathe_kernels_free(SwatheKernels *handle);

// ================================================================================================================
// 2. Vectors
//
// A *pass* does one thing to each of `count` entities. NaN or infinity in one has no effect on the others.
// ================================================================================================================

// Scales each vector to unit length. One that has no direction becomes zero.
// [in: Vec3, out: Vec3]
SwatheStatus swathe_normalize3(const SwatheKernels *kernels, size_t count, const float *in, size_t in_stride, float *out, size_t out_stride);

// Gets each vector's length.
// [vectors: Vec3]
SwatheStatus swathe_length3(const SwatheKernels *kernels,
                            size_t count,
                            const float *vectors,
                            size_t vectors_stride,
                            float *out,
                            size_t out_stride);

// Gets the distance between each pair of points.
// [a: Vec3, b: Vec3]
SwatheStatus swathe_distance3(const SwatheKernels *kernels,
                              size_t count,
                              const float *a,
                              size_t a_stride,
                              const float *b,
                              size_t b_stride,
                              float *out,
                              size_t out_stride);

// Gets each pair's dot product.
// [a: Vec3, b: Vec3]
SwatheStatus swathe_dot3(const SwatheKernels *kernels,
                         size_t count,
                         const float *a,
                         size_t a_stride,
                         const float *b,
                         size_t b_stride,
                         float *out,
                         size_t out_stride);

// Gets each pair's cross product.
// [a: Vec3, b: Vec3, out: Vec3]
SwatheStatus swathe_cross3(const SwatheKernels *kernels,
                           size_t count,
                           const float *a,
                           size_t a_stride,
                           const float *b,
                           size_t b_stride,
                           float *out,
                           size_t out_stride);

// Goes the share `t` of the way from `a` to `b`, or beyond them.
// [a: Vec3, b: Vec3, out: Vec3]
SwatheStatus swathe_lerp3(const SwatheKernels *kernels,
                          size_t count,
                          const float *a,
                          size_t a_stride,
                          const float *b,
                          size_t b_stride,
                          const float *t,
                          size_t t_stride,
                          float *out,
                          size_t out_stride);

// Keeps each vector's length between `min` and `max`.
// [vectors: Vec3, out: Vec3]
SwatheStatus swathe_clamp_length3(const SwatheKernels *kernels,
                                  size_t count,
                                  const float *vectors,
                                  size_t vectors_stride,
                                  const float *min,
                                  size_t min_stride,
                                  const float *max,
                                  size_t max_stride,
                                  float *out,
                                  size_t out_stride);

// Gets the box around the finite points. With none, it is empty: its least corner is above its greatest.
// [points: Vec3, aabb: Aabb]
SwatheStatus swathe_aabb_of_points(const SwatheKernels *kernels, size_t count, const float *points, size_t points_stride, float *aabb);

// ================================================================================================================
// 3. Transforms and boxes
//
// An entity's own matrix is an `Affine3`, which is a `Mat4` without its last row.
// ================================================================================================================

// Applies one matrix to each point. It does not divide by w.
// [matrix: Mat4, points: Vec3, out: Vec3]
SwatheStatus swathe_transform_points(const SwatheKernels *kernels,
                                     size_t count,
                                     const float *matrix,
                                     const float *points,
                                     size_t points_stride,
                                     float *out,
                                     size_t out_stride);

// Applies one matrix to each vector, without its translation.
// [matrix: Mat4, vectors: Vec3, out: Vec3]
SwatheStatus swathe_transform_vectors(const SwatheKernels *kernels,
                                      size_t count,
                                      const float *matrix,
                                      const float *vectors,
                                      size_t vectors_stride,
                                      float *out,
                                      size_t out_stride);

// Gets the unit normals that a surface has after one matrix is applied to it.
// [matrix: Mat4, normals: Vec3, out: Vec3]
SwatheStatus swathe_transform_normals(const SwatheKernels *kernels,
                                      size_t count,
                                      const float *matrix,
                                      const float *normals,
                                      size_t normals_stride,
                                      float *out,
                                      size_t out_stride);

// Applies one matrix to each point, and divides by w.
// [matrix: Mat4, points: Vec3, out: Vec3]
SwatheStatus swathe_project_points(const SwatheKernels *kernels,
                                   size_t count,
                                   const float *matrix,
                                   const float *points,
                                   size_t points_stride,
                                   float *out,
                                   size_t out_stride);

// Applies each entity's own matrix to its point.
// [matrices: Affine3, points: Vec3, out: Vec3]
SwatheStatus swathe_points_to_world(const SwatheKernels *kernels,
                                    size_t count,
                                    const float *matrices,
                                    size_t matrices_stride,
                                    const float *points,
                                    size_t points_stride,
                                    float *out,
                                    size_t out_stride);

// Undoes `swathe_points_to_world`.
// [matrices: Affine3, points: Vec3, out: Vec3]
SwatheStatus swathe_points_to_local(const SwatheKernels *kernels,
                                    size_t count,
                                    const float *matrices,
                                    size_t matrices_stride,
                                    const float *points,
                                    size_t points_stride,
                                    float *out,
                                    size_t out_stride);

// Makes the matrices that scale, then rotate, and then translate.
// [scales: Vec3, rotations: Quat, translations: Vec3, out: Affine3]
SwatheStatus swathe_compose_affines(const SwatheKernels *kernels,
                                    size_t count,
                                    const float *scales,
                                    size_t scales_stride,
                                    const float *rotations,
                                    size_t rotations_stride,
                                    const float *translations,
                                    size_t translations_stride,
                                    float *out,
                                    size_t out_stride);

// Makes each transform's matrix.
// [transforms: Transform, out: Affine3]
SwatheStatus swathe_transforms_to_affines(const SwatheKernels *kernels,
                                          size_t count,
                                          const float *transforms,
                                          size_t transforms_stride,
                                          float *out,
                                          size_t out_stride);

// Splits each matrix into a transform, which loses any shear.
// [matrices: Affine3, out: Transform]
SwatheStatus swathe_affines_to_transforms(const SwatheKernels *kernels,
                                          size_t count,
                                          const float *matrices,
                                          size_t matrices_stride,
                                          float *out,
                                          size_t out_stride);

// Drops each matrix's last row. `swathe_pack_matrices` puts it back.
// [matrices: Mat4, out: Affine3]
SwatheStatus swathe_matrices_to_affines(const SwatheKernels *kernels,
                                        size_t count,
                                        const float *matrices,
                                        size_t matrices_stride,
                                        float *out,
                                        size_t out_stride);

// Multiplies each pair, such as a parent's matrix and its child's.
// [a: Affine3, b: Affine3, out: Affine3]
SwatheStatus swathe_mul_affines(const SwatheKernels *kernels,
                                size_t count,
                                const float *a,
                                size_t a_stride,
                                const float *b,
                                size_t b_stride,
                                float *out,
                                size_t out_stride);

// Multiplies each pair, such as one view-projection and each entity's matrix.
// [a: Mat4, b: Mat4, out: Mat4]
SwatheStatus swathe_mul_matrices(const SwatheKernels *kernels,
                                 size_t count,
                                 const float *a,
                                 size_t a_stride,
                                 const float *b,
                                 size_t b_stride,
                                 float *out,
                                 size_t out_stride);

// Inverts each matrix.
// [matrices: Affine3, out: Affine3]
SwatheStatus swathe_invert_affines(const SwatheKernels *kernels,
                                   size_t count,
                                   const float *matrices,
                                   size_t matrices_stride,
                                   float *out,
                                   size_t out_stride);

// Gets the box around each box under its matrix.
// [matrices: Affine3, aabbs: Aabb, out: Aabb]
SwatheStatus swathe_transform_aabbs(const SwatheKernels *kernels,
                                    size_t count,
                                    const float *matrices,
                                    size_t matrices_stride,
                                    const float *aabbs,
                                    size_t aabbs_stride,
                                    float *out,
                                    size_t out_stride);

// Gets a sphere around each sphere under its matrix.
// [matrices: Affine3, spheres: Sphere, out: Sphere]
SwatheStatus swathe_transform_spheres(const SwatheKernels *kernels,
                                      size_t count,
                                      const float *matrices,
                                      size_t matrices_stride,
                                      const float *spheres,
                                      size_t spheres_stride,
                                      float *out,
                                      size_t out_stride);

// Turns boxes that are a centre and extents, as Unity's are, into two corners.
// [bounds: Bounds, out: Aabb]
SwatheStatus swathe_bounds_to_aabbs(const SwatheKernels *kernels,
                                    size_t count,
                                    const float *bounds,
                                    size_t bounds_stride,
                                    float *out,
                                    size_t out_stride);

// Turns boxes that are two corners into a centre and extents.
// [aabbs: Aabb, out: Bounds]
SwatheStatus swathe_aabbs_to_bounds(const SwatheKernels *kernels,
                                    size_t count,
                                    const float *aabbs,
                                    size_t aabbs_stride,
                                    float *out,
                                    size_t out_stride);

// ================================================================================================================
// 4. Rotations
//
// A positive angle about Z turns +X towards +Y. Blends take the shorter arc.
// ================================================================================================================

// The axes of three angles. The rotation is their product, so the last is applied first.
SWATHE_ENUM(SwatheEulerOrder) {
    SWATHE_EULER_ORDER_XYZ = 0,
    SWATHE_EULER_ORDER_XZY = 1,
    // Yaw, pitch and roll, as in Unity and Godot.
    SWATHE_EULER_ORDER_YXZ = 2,
    SWATHE_EULER_ORDER_YZX = 3,
    SWATHE_EULER_ORDER_ZXY = 4,
    SWATHE_EULER_ORDER_ZYX = 5,
};

// Scales each quaternion to unit length.
// [rotations: Quat, out: Quat]
SwatheStatus swathe_normalize_quats(const SwatheKernels *kernels,
                                    size_t count,
                                    const float *rotations,
                                    size_t rotations_stride,
                                    float *out,
                                    size_t out_stride);

// Multiplies each pair.
// [a: Quat, b: Quat, out: Quat]
SwatheStatus swathe_mul_quats(const SwatheKernels *kernels,
                              size_t count,
                              const float *a,
                              size_t a_stride,
                              const float *b,
                              size_t b_stride,
                              float *out,
                              size_t out_stride);

// Turns the share `t` of the way from `from` to `to`, at an even pace.
// [from: Quat, to: Quat, out: Quat]
SwatheStatus swathe_slerp(const SwatheKernels *kernels,
                          size_t count,
                          const float *from,
                          size_t from_stride,
                          const float *to,
                          size_t to_stride,
                          const float *t,
                          size_t t_stride,
                          float *out,
                          size_t out_stride);

// Blends along the chord and normalizes, which is quicker than `swathe_slerp` and less even.
// [from: Quat, to: Quat, out: Quat]
SwatheStatus swathe_nlerp(const SwatheKernels *kernels,
                          size_t count,
                          const float *from,
                          size_t from_stride,
                          const float *to,
                          size_t to_stride,
                          const float *t,
                          size_t t_stride,
                          float *out,
                          size_t out_stride);

// Turns each rotation towards its target, by at most `max_angle`.
// [current: Quat, target: Quat]
SwatheStatus swathe_rotate_towards(const SwatheKernels *kernels,
                                   size_t count,
                                   float *current,
                                   size_t current_stride,
                                   const float *target,
                                   size_t target_stride,
                                   const float *max_angle,
                                   size_t max_angle_stride);

// Applies each rotation to its vector.
// [rotations: Quat, vectors: Vec3, out: Vec3]
SwatheStatus swathe_rotate_vectors(const SwatheKernels *kernels,
                                   size_t count,
                                   const float *rotations,
                                   size_t rotations_stride,
                                   const float *vectors,
                                   size_t vectors_stride,
                                   float *out,
                                   size_t out_stride);

// Makes the rotations that face `forward`, with their tops towards `up`.
// [forward: Vec3, up: Vec3, out: Quat]
SwatheStatus swathe_look_rotation(const SwatheKernels *kernels,
                                  size_t count,
                                  const float *forward,
                                  size_t forward_stride,
                                  const float *up,
                                  size_t up_stride,
                                  SwatheHandedness handedness,
                                  float *out,
                                  size_t out_stride);

// Makes rotations from three angles, which go in the order of their axes.
// [out: Quat]
SwatheStatus swathe_rotations_from_euler(const SwatheKernels *kernels,
                                         size_t count,
                                         SwatheEulerOrder order,
                                         const float *a,
                                         size_t a_stride,
                                         const float *b,
                                         size_t b_stride,
                                         const float *c,
                                         size_t c_stride,
                                         float *out,
                                         size_t out_stride);

// Makes rotations about axes, which may have any length.
// [axes: Vec3, out: Quat]
SwatheStatus swathe_rotations_from_axis_angle(const SwatheKernels *kernels,
                                              size_t count,
                                              const float *axes,
                                              size_t axes_stride,
                                              const float *angles,
                                              size_t angles_stride,
                                              float *out,
                                              size_t out_stride);

// ================================================================================================================
// 5. Motion and damping
//
// These update their first array over `dt` seconds. A step that is zero, negative or NaN changes nothing.
// Damping closes the share `1 - exp(-sharpness * dt)` of the gap, so it is the same at any frame rate.
// ================================================================================================================

// Moves each position at its velocity.
// [positions: Vec3, velocities: Vec3]
SwatheStatus swathe_advance3(const SwatheKernels *kernels,
                             size_t count,
                             float *positions,
                             size_t positions_stride,
                             const float *velocities,
                             size_t velocities_stride,
                             float dt);

// Updates each position and its velocity under an acceleration, such as one gravity for all.
// [positions: Vec3, velocities: Vec3, accelerations: Vec3]
SwatheStatus swathe_integrate3(const SwatheKernels *kernels,
                               size_t count,
                               float *positions,
                               size_t positions_stride,
                               float *velocities,
                               size_t velocities_stride,
                               const float *accelerations,
                               size_t accelerations_stride,
                               float dt);

// Turns each rotation at its angular velocity, which is about the world's axes.
// [rotations: Quat, angular_velocities: Vec3]
SwatheStatus swathe_spin(const SwatheKernels *kernels,
                         size_t count,
                         float *rotations,
                         size_t rotations_stride,
                         const float *angular_velocities,
                         size_t angular_velocities_stride,
                         float dt);

// Moves each point straight towards its target, by at most `max_distance`.
// [current: Vec3, target: Vec3]
SwatheStatus swathe_move_towards3(const SwatheKernels *kernels,
                                  size_t count,
                                  float *current,
                                  size_t current_stride,
                                  const float *target,
                                  size_t target_stride,
                                  const float *max_distance,
                                  size_t max_distance_stride);

// Damps each number towards its target.
SwatheStatus swathe_damp1(const SwatheKernels *kernels,
                          size_t count,
                          float *current,
                          size_t current_stride,
                          const float *target,
                          size_t target_stride,
                          const float *sharpness,
                          size_t sharpness_stride,
                          float dt);

// Damps each vector towards its target.
// [current: Vec3, target: Vec3]
SwatheStatus swathe_damp3(const SwatheKernels *kernels,
                          size_t count,
                          float *current,
                          size_t current_stride,
                          const float *target,
                          size_t target_stride,
                          const float *sharpness,
                          size_t sharpness_stride,
                          float dt);

// Damps each rotation towards its target.
// [current: Quat, target: Quat]
SwatheStatus swathe_damp_quats(const SwatheKernels *kernels,
                               size_t count,
                               float *current,
                               size_t current_stride,
                               const float *target,
                               size_t target_stride,
                               const float *sharpness,
                               size_t sharpness_stride,
                               float dt);

// Damps each angle towards its target, the shorter way round.
SwatheStatus swathe_damp_angles(const SwatheKernels *kernels,
                                size_t count,
                                float *current,
                                size_t current_stride,
                                const float *target,
                                size_t target_stride,
                                const float *sharpness,
                                size_t sharpness_stride,
                                float dt);

// Pulls each number to its target by a critically damped spring, as Unity's `SmoothDamp` does.
//
// Keep `velocity` from step to step. `max_speed` may be infinite.
SwatheStatus swathe_smooth_damp1(const SwatheKernels *kernels,
                                 size_t count,
                                 float *current,
                                 size_t current_stride,
                                 const float *target,
                                 size_t target_stride,
                                 float *velocity,
                                 size_t velocity_stride,
                                 const float *smooth_time,
                                 size_t smooth_time_stride,
                                 const float *max_speed,
                                 size_t max_speed_stride,
                                 float dt);

// Pulls each vector to its target, as `swathe_smooth_damp1` does a number.
// [current: Vec3, target: Vec3, velocity: Vec3]
SwatheStatus swathe_smooth_damp3(const SwatheKernels *kernels,
                                 size_t count,
                                 float *current,
                                 size_t current_stride,
                                 const float *target,
                                 size_t target_stride,
                                 float *velocity,
                                 size_t velocity_stride,
                                 const float *smooth_time,
                                 size_t smooth_time_stride,
                                 const float *max_speed,
                                 size_t max_speed_stride,
                                 float dt);

// ================================================================================================================
// 6. Cameras
//
// Make a camera once, and set it in every frame.
// ================================================================================================================

// The depths that a projection gives to its near and its far plane.
SWATHE_ENUM(SwatheDepthRange) {
    // Direct3D, Metal and Vulkan.
    SWATHE_DEPTH_RANGE_ZERO_TO_ONE = 0,
    // Reversed depth, as in Unreal.
    SWATHE_DEPTH_RANGE_ONE_TO_ZERO = 1,
    // OpenGL, and the cameras of Unity's and Godot's scripts.
    SWATHE_DEPTH_RANGE_NEG_ONE_TO_ONE = 2,
    SWATHE_DEPTH_RANGE_ONE_TO_NEG_ONE = 3,
};

// The way in which a pixel's y grows.
SWATHE_ENUM(SwatheYAxis) {
    // As in Godot, Unreal and most windows.
    SWATHE_Y_AXIS_DOWN = 0,
    // As in Unity and OpenGL.
    SWATHE_Y_AXIS_UP = 1,
};

// A place, a rotation and a lens.
typedef struct SwatheCamera SwatheCamera;

// The part of the screen that a camera's picture fills, in pixels.
typedef struct SwatheViewport {
    // Its corner with the lowest coordinates.
    float origin[2];
    float size[2];
    SwatheYAxis y_axis;
} SwatheViewport;

// Makes a perspective projection, with the same bits everywhere. `far_distance` may be infinite.
// [projection: Mat4]
SwatheStatus swathe_perspective(float vertical_fov,
                                float aspect_ratio,
                                float near_distance,
                                float far_distance,
                                SwatheHandedness handedness,
                                SwatheDepthRange depth,
                                float *projection);

// Makes the orthographic projection of a box.
// [projection: Mat4]
SwatheStatus swathe_orthographic(float left,
                                 float right,
                                 float bottom,
                                 float top,
                                 float near_distance,
                                 float far_distance,
                                 SwatheHandedness handedness,
                                 SwatheDepthRange depth,
                                 float *projection);

// Makes a camera that looks forward, turned by `rotation`.
//
// The projection may come from anywhere: name the conventions that it was made for. With a null `viewport`,
// pixels go from (0, 0) at the top left to (1, 1).
// [position: Vec3, rotation: Quat, projection: Mat4]
SwatheStatus swathe_camera_new(const float *position,
                               const float *rotation,
                               const float *projection,
                               SwatheHandedness handedness,
                               SwatheDepthRange depth,
                               const SwatheViewport *viewport,
                               SwatheCamera **out);

// Moves a camera and gives it a lens, in the conventions that it has. With a null `viewport`, it keeps its own.
// [position: Vec3, rotation: Quat, projection: Mat4]
SwatheStatus swathe_camera_set(SwatheCamera *camera,
                               const float *position,
                               const float *rotation,
                               const float *projection,
                               const SwatheViewport *viewport);

// Gets the matrix from offsets from the camera's position to clip space, by which to draw a scene's lists.
// [matrix: Mat4]
SwatheStatus swathe_camera_relative_view_projection(const SwatheCamera *camera, float *matrix);

// Gets the ray that picks what appears at a pixel, such as the one under the mouse.
// [pixel: Vec2, ray: Ray]
SwatheStatus swathe_camera_pixel_to_ray(const SwatheCamera *camera, const float *pixel, float *ray);

// Gets each point's pixel, and sets its bit to whether it is on the screen.
// [points: Vec3, pixels: Vec2]
SwatheStatus swathe_world_to_screen(const SwatheKernels *kernels,
                                    size_t count,
                                    const SwatheCamera *camera,
                                    const float *points,
                                    size_t points_stride,
                                    float *pixels,
                                    size_t pixels_stride,
                                    uint64_t *on_screen);

// Frees the handle, unless it is null.
void swathe_camera_free(SwatheCamera *handle);

// ================================================================================================================
// 7. Frusta and cones
//
// Make each once, and set it in every frame. A frustum's tests err only towards keeping: they keep a shape
// that is not finite, and may keep a large one just outside an edge. A cone's are exact up to rounding.
// ================================================================================================================

// What a guard can see, or a spot light can reach.
typedef struct SwatheCone SwatheCone;

// The space inside some planes: what a camera or a light can see.
typedef struct SwatheFrustum SwatheFrustum;

// Makes a frustum with no planes, which holds everything until it is set.
SwatheStatus swathe_frustum_new(SwatheFrustum **out);

// Sets a frustum to a camera's. It culls as tightly far from the origin as near it.
SwatheStatus swathe_frustum_set_camera(SwatheFrustum *frustum, const SwatheCamera *camera);

// Sets a frustum to that of any matrix from the world to clip space.
// [view_projection: Mat4]
SwatheStatus swathe_frustum_set_matrix(SwatheFrustum *frustum, const float *view_projection, SwatheDepthRange depth);

// Sets a frustum to the space in front of any number of planes, whose normals point inwards.
// [planes: Plane]
SwatheStatus swathe_frustum_set_planes(SwatheFrustum *frustum, size_t count, const float *planes, size_t planes_stride);

// Sets each point's bit to whether it may be visible.
// [points: Vec3]
SwatheStatus swathe_points_in_frustum(const SwatheKernels *kernels,
                                      size_t count,
                                      const SwatheFrustum *frustum,
                                      const float *points,
                                      size_t points_stride,
                                      uint64_t *visible);

// Sets each sphere's bit to whether it may be visible.
// [spheres: Sphere]
SwatheStatus swathe_spheres_in_frustum(const SwatheKernels *kernels,
                                       size_t count,
                                       const SwatheFrustum *frustum,
                                       const float *spheres,
                                       size_t spheres_stride,
                                       uint64_t *visible);

// Sets each box's bit to whether it may be visible.
// [aabbs: Aabb]
SwatheStatus swathe_aabbs_in_frustum(const SwatheKernels *kernels,
                                     size_t count,
                                     const SwatheFrustum *frustum,
                                     const float *aabbs,
                                     size_t aabbs_stride,
                                     uint64_t *visible);

// Sets the bit of each box, which is a centre and extents, to whether it may be visible.
// [bounds: Bounds]
SwatheStatus swathe_bounds_in_frustum(const SwatheKernels *kernels,
                                      size_t count,
                                      const SwatheFrustum *frustum,
                                      const float *bounds,
                                      size_t bounds_stride,
                                      uint64_t *visible);

// Sets each box's bit to whether it may be visible under its matrix. That is tighter than the box around it.
// [matrices: Affine3, aabbs: Aabb]
SwatheStatus swathe_local_aabbs_in_frustum(const SwatheKernels *kernels,
                                           size_t count,
                                           const SwatheFrustum *frustum,
                                           const float *matrices,
                                           size_t matrices_stride,
                                           const float *aabbs,
                                           size_t aabbs_stride,
                                           uint64_t *visible);

// Makes the cone of all within `half_angle` of the axis and within `range` of the apex.
// [apex: Vec3, axis: Vec3]
SwatheStatus swathe_cone_new(const float *apex, const float *axis, float half_angle, float range, SwatheCone **out);

// Replaces a cone.
// [apex: Vec3, axis: Vec3]
SwatheStatus swathe_cone_set(SwatheCone *cone, const float *apex, const float *axis, float half_angle, float range);

// Sets each point's bit to whether it is in the cone.
// [points: Vec3]
SwatheStatus swathe_points_in_cone(const SwatheKernels *kernels,
                                   size_t count,
                                   const SwatheCone *cone,
                                   const float *points,
                                   size_t points_stride,
                                   uint64_t *inside);

// Sets each sphere's bit to whether some of it is in the cone.
// [spheres: Sphere]
SwatheStatus swathe_spheres_in_cone(const SwatheKernels *kernels,
                                    size_t count,
                                    const SwatheCone *cone,
                                    const float *spheres,
                                    size_t spheres_stride,
                                    uint64_t *inside);

// Sets each observer's bit to whether its own cone holds its target: which guards see the thief.
// [apexes: Vec3, axes: Vec3, targets: Vec3]
SwatheStatus swathe_cones_containing(const SwatheKernels *kernels,
                                     size_t count,
                                     const float *apexes,
                                     size_t apexes_stride,
                                     const float *axes,
                                     size_t axes_stride,
                                     const float *half_angles,
                                     size_t half_angles_stride,
                                     const float *ranges,
                                     size_t ranges_stride,
                                     const float *targets,
                                     size_t targets_stride,
                                     uint64_t *sees);

// Sets each point's bit to whether it is within `ranges` of `centers`.
// [points: Vec3, centers: Vec3]
SwatheStatus swathe_points_in_range(const SwatheKernels *kernels,
                                    size_t count,
                                    const float *points,
                                    size_t points_stride,
                                    const float *centers,
                                    size_t centers_stride,
                                    const float *ranges,
                                    size_t ranges_stride,
                                    uint64_t *inside);

// Frees the handle, unless it is null.
void swathe_frustum_free(SwatheFrustum *handle);

// Frees the handle, unless it is null.
void swathe_cone_free(SwatheCone *handle);

// ================================================================================================================
// 8. Shadow cascades
//
// A cascade is the sun's view of one slice of a camera's range. It keeps its size as the camera turns, and moves by
// whole texels, so the edges of shadows do not crawl.
// ================================================================================================================

// A light with parallel rays.
typedef struct SwatheSun {
    // The way in which its light travels.
    float direction[3];
    // The texels along each side of a shadow map: at least 4.
    uint32_t resolution;
    // How much further each depth range reaches towards the sun. It may be 0 if the renderer clamps depth.
    float headroom;
    // Where in a large world the camera's coordinates have their origin, or zero.
    double origin[3];
} SwatheSun;

// How to render one shadow map. It has the camera's handedness and depth range.
typedef struct SwatheCascade {
    float view[16];
    float projection[16];
    float view_projection[16];
    // The matrix from offsets from the camera's position to clip space, by which to draw a scene's lists.
    float relative_view_projection[16];
    // The size of a texel in the world.
    float texel_size;
} SwatheCascade;

// Divides a range of distances into slices. For n slices, it fills n + 1 borders, from the nearest on.
//
// With a `bias` of 0 they are equally long, and with 1 they grow by an even factor. About 0.8 is usual.
SwatheStatus swathe_cascade_borders(float near_distance, float far_distance, float bias, float *borders, size_t borders_len);

// Fits a cascade round what the camera sees between two distances ahead of it.
//
// It sets `casters` to the space of all that can throw a shadow on the map, which has no end towards the sun.
SwatheStatus swathe_cascade_fit(const SwatheSun *sun,
                                const SwatheCamera *camera,
                                float near_distance,
                                float far_distance,
                                SwatheFrustum *casters,
                                SwatheCascade *cascade);

// ================================================================================================================
// 9. Occlusion
//
// In each frame, draw the occluders into a buffer, and then test what you mean to render. The tests never
// hide anything that is visible. A tree and a scene can also take the buffer, and skip hidden parts whole.
// ================================================================================================================

// Which faces of a mesh are rendered, and so hide anything.
SWATHE_ENUM(SwatheFaces) {
    // Those that `cross(b - a, c - a)` points out of.
    SWATHE_FACES_FRONT = 0,
    SWATHE_FACES_BOTH = 1,
};

// A mesh that hides what is behind it.
typedef struct SwatheOccluder SwatheOccluder;

// A small depth buffer on the CPU.
typedef struct SwatheOcclusionBuffer SwatheOcclusionBuffer;

// Prepares opaque triangles, each of which is three `indices` into the vertices.
// [vertices: Vec3]
SwatheStatus swathe_occluder_new(size_t count,
                                 const float *vertices,
                                 size_t vertices_stride,
                                 const uint32_t *indices,
                                 size_t indices_len,
                                 SwatheFaces faces,
                                 SwatheOccluder **out);

// Makes a buffer in which all is visible. It spans the whole view at any size, and 512 by 288 suits most games.
SwatheStatus swathe_occlusion_buffer_new(const SwatheKernels *kernels, uint32_t width, uint32_t height, SwatheOcclusionBuffer **out);

// Clears the buffer, and draws each occluder where its matrix places it.
// [matrices: Affine3]
SwatheStatus swathe_occlusion_buffer_draw(SwatheOcclusionBuffer *buffer,
                                          const SwatheCamera *camera,
                                          size_t count,
                                          const SwatheOccluder *const *occluders,
                                          size_t occluders_stride,
                                          const float *matrices,
                                          size_t matrices_stride);

// Lists the distance beyond which each pixel hides everything, in rows from the top left, as to show the buffer.
SwatheStatus swathe_occlusion_buffer_distances(const SwatheOcclusionBuffer *buffer,
                                               float *distances,
                                               size_t distances_capacity,
                                               size_t *distances_len);

// Sets each box's bit to whether it is in the view and may be visible.
// [aabbs: Aabb]
SwatheStatus swathe_occlusion_buffer_test_aabbs(const SwatheOcclusionBuffer *buffer,
                                                size_t count,
                                                const float *aabbs,
                                                size_t aabbs_stride,
                                                uint64_t *visible);

// Sets each sphere's bit to whether it is in the view and may be visible.
// [spheres: Sphere]
SwatheStatus swathe_occlusion_buffer_test_spheres(const SwatheOcclusionBuffer *buffer,
                                                  size_t count,
                                                  const float *spheres,
                                                  size_t spheres_stride,
                                                  uint64_t *visible);

// Frees the handle, unless it is null.
void swathe_occluder_free(SwatheOccluder *handle);

// Frees the handle, unless it is null.
void swathe_occlusion_buffer_free(SwatheOcclusionBuffer *handle);

// ================================================================================================================
// 10. The tree and the grid
//
// A tree indexes boxes of which some move, and a grid indexes points that all move. Both know an entity by
// its index. A query gives just what a test of every entity gives, and its list is in rising order.
// ================================================================================================================

// A grid of points, with no bounds.
typedef struct SwatheGrid SwatheGrid;

// A bounding volume hierarchy of boxes. Its queries look at the entities that are in one of `layers`.
typedef struct SwatheTree SwatheTree;

// The entity that a search found. Of equally near ones, it has the lowest index.
typedef struct SwatheNearest {
    // It is `SWATHE_NONE` for a miss.
    uint32_t index;
    // It is infinite for a miss.
    float distance;
} SwatheNearest;

// Builds the tree in which entity i has box i, and is in every layer.
// [aabbs: Aabb]
SwatheStatus swathe_tree_new(const SwatheKernels *kernels, size_t count, const float *aabbs, size_t aabbs_stride, SwatheTree **out);

// Builds it again from any number of boxes. Those that have only moved need no more than an update.
// [aabbs: Aabb]
SwatheStatus swathe_tree_rebuild(SwatheTree *tree, size_t count, const float *aabbs, size_t aabbs_stride);

// Gives the `moved` entities their boxes, out of an array that has one for each index of the tree.
//
// A removed entity comes back if it is listed. With null and `SWATHE_ALL`, all that are in the tree move.
// [aabbs: Aabb]
SwatheStatus swathe_tree_update(SwatheTree *tree,
                                size_t count,
                                const float *aabbs,
                                size_t aabbs_stride,
                                const uint32_t *moved,
                                size_t moved_len);

// Adds an entity, or moves the one at that index. An index past the end lengthens the tree.
// [aabb: Aabb]
SwatheStatus swathe_tree_insert(SwatheTree *tree, uint32_t entity, const float *aabb);

// Removes an entity. No other index changes.
SwatheStatus swathe_tree_remove(SwatheTree *tree, uint32_t entity);

// Puts each entity in just its layers.
SwatheStatus swathe_tree_set_layers(SwatheTree *tree, size_t count, const uint32_t *layers, size_t layers_stride);

// Gets the number of indices, with those whose entities were removed.
SwatheStatus swathe_tree_len(const SwatheTree *tree, size_t *indices);

// Lists the entities that may be visible in a frustum.
SwatheStatus swathe_tree_in_frustum(const SwatheTree *tree,
                                    uint32_t layers,
                                    const SwatheFrustum *frustum,
                                    uint32_t *found,
                                    size_t found_capacity,
                                    size_t *found_len);

// Lists the entities that are in the buffer's view, and that its occluders do not hide.
SwatheStatus swathe_tree_in_view(const SwatheTree *tree,
                                 uint32_t layers,
                                 const SwatheOcclusionBuffer *buffer,
                                 uint32_t *found,
                                 size_t found_capacity,
                                 size_t *found_len);

// Lists the entities that overlap or touch a box.
// [aabb: Aabb]
SwatheStatus swathe_tree_in_aabb(const SwatheTree *tree,
                                 uint32_t layers,
                                 const float *aabb,
                                 uint32_t *found,
                                 size_t found_capacity,
                                 size_t *found_len);

// Lists the entities that overlap or touch a sphere.
// [sphere: Sphere]
SwatheStatus swathe_tree_in_sphere(const SwatheTree *tree,
                                   uint32_t layers,
                                   const float *sphere,
                                   uint32_t *found,
                                   size_t found_capacity,
                                   size_t *found_len);

// Lists the entities that a spot light may light, by the sphere around each box.
SwatheStatus swathe_tree_in_cone(const SwatheTree *tree,
                                 uint32_t layers,
                                 const SwatheCone *cone,
                                 uint32_t *found,
                                 size_t found_capacity,
                                 size_t *found_len);

// Lists the entities that overlap or touch each other. Each pair is two entries, with the lower first.
SwatheStatus swathe_tree_overlapping_pairs(const SwatheTree *tree,
                                           uint32_t layers,
                                           uint32_t *pairs,
                                           size_t pairs_capacity,
                                           size_t *pairs_len);

// Finds the box that is nearest to a point, within `max_distance`.
// [point: Vec3]
SwatheStatus swathe_tree_nearest(const SwatheTree *tree,
                                 uint32_t layers,
                                 const float *point,
                                 float max_distance,
                                 SwatheNearest *nearest);

// Finds the first box that each ray hits.
// [rays: Ray]
SwatheStatus swathe_tree_cast_rays(const SwatheTree *tree,
                                   uint32_t layers,
                                   size_t count,
                                   const float *rays,
                                   size_t rays_stride,
                                   const float *max_distances,
                                   size_t max_distances_stride,
                                   SwatheNearest *hits,
                                   size_t hits_stride);

// Sets each ray's bit to whether it hits any box.
// [rays: Ray]
SwatheStatus swathe_tree_any_hits(const SwatheTree *tree,
                                  uint32_t layers,
                                  size_t count,
                                  const float *rays,
                                  size_t rays_stride,
                                  const float *max_distances,
                                  size_t max_distances_stride,
                                  uint64_t *blocked);

// Lists every box that a ray hits, from the nearest on, such as to test the shapes within them.
// [ray: Ray]
SwatheStatus swathe_tree_all_hits(const SwatheTree *tree,
                                  uint32_t layers,
                                  const float *ray,
                                  float max_distance,
                                  SwatheNearest *hits,
                                  size_t hits_capacity,
                                  size_t *hits_len);

// Makes a grid with no points. It is fastest if `cell_size` is the radius of the usual query.
SwatheStatus swathe_grid_new(const SwatheKernels *kernels, float cell_size, SwatheGrid **out);

// Replaces the points with a copy of these.
// [points: Vec3]
SwatheStatus swathe_grid_rebuild(SwatheGrid *grid, size_t count, const float *points, size_t points_stride);

// Lists the points within `radius` of a centre.
// [center: Vec3]
SwatheStatus swathe_grid_within(const SwatheGrid *grid,
                                const float *center,
                                float radius,
                                uint32_t *found,
                                size_t found_capacity,
                                size_t *found_len);

// Lists the points that are within `radius` of each other. Each pair is two entries, with the lower first.
SwatheStatus swathe_grid_pairs_within(const SwatheGrid *grid, float radius, uint32_t *pairs, size_t pairs_capacity, size_t *pairs_len);

// Lists up to `most` of the points within `max_distance` of a target, from the nearest on.
// [target: Vec3]
SwatheStatus swathe_grid_nearest(const SwatheGrid *grid,
                                 const float *target,
                                 float max_distance,
                                 size_t most,
                                 SwatheNearest *nearest,
                                 size_t nearest_capacity,
                                 size_t *nearest_len);

// Frees the handle, unless it is null.
void swathe_tree_free(SwatheTree *handle);

// Frees the handle, unless it is null.
void swathe_grid_free(SwatheGrid *handle);

// ================================================================================================================
// 11. Triangle meshes, and crowds that move through them
//
// A query looks at the triangles that are in one of `layers`, and meets them from either side. It gives just
// what a test of every triangle gives. A `max_distance` may be infinite.
// ================================================================================================================

// Triangles in a bounding volume hierarchy.
typedef struct SwatheTriMesh SwatheTriMesh;

// A character controller, which any number of characters can share.
typedef struct SwatheWalker SwatheWalker;

// Where a query met a mesh. A miss has `SWATHE_NONE`, an infinite distance, and zeros.
typedef struct SwatheHit {
    uint32_t triangle;
    // How far the ray or the shape went, or how far away the closest point is.
    float distance;
    // The point on the triangle.
    float point[3];
    // The unit vector from the surface towards the query.
    float normal[3];
    // The share of each of the triangle's corners in the point.
    float weights[3];
    // It is 1 for the side that `cross(b - a, c - a)` points to, and otherwise 0.
    uint32_t is_front;
} SwatheHit;

// The shape of a walker, and what it can climb.
typedef struct SwatheWalkerSettings {
    // The capsule's radius.
    float radius;
    // From the feet to the top of the head: at least twice the radius.
    float height;
    // The gap that it keeps from walls and ceilings.
    float skin;
    // The highest step that it climbs.
    float step_height;
    // The steepest slope that it stands on, in radians.
    float max_slope;
    // The deepest step down that it takes without leaving the ground.
    float snap_distance;
    // The way from its feet to its head.
    float up[3];
} SwatheWalkerSettings;

// A place where a character touches a mesh.
typedef struct SwatheSurface {
    // It is `SWATHE_NONE` if there is no such place, and the rest is then zero.
    uint32_t triangle;
    float point[3];
    // The unit vector that leads away from the surface.
    float normal[3];
} SwatheSurface;

// What a character met in one move.
typedef struct SwatheStep {
    // What it stands on, unless it is in the air or sliding.
    SwatheSurface ground;
    // The last wall or steep slope that turned it aside.
    SwatheSurface wall;
    // What it hit its head on.
    SwatheSurface ceiling;
    // It is 1 if it started in an overlap with no room to get out, and otherwise 0.
    uint32_t is_squeezed;
} SwatheStep;

// Builds a mesh. Each triangle is three `indices` into the vertices, and is in every layer.
// [vertices: Vec3]
SwatheStatus swathe_tri_mesh_new(const SwatheKernels *kernels,
                                 size_t count,
                                 const float *vertices,
                                 size_t vertices_stride,
                                 const uint32_t *indices,
                                 size_t indices_len,
                                 SwatheTriMesh **out);

// Moves the vertices, in a small part of the time of building.
// [vertices: Vec3]
SwatheStatus swathe_tri_mesh_refit(SwatheTriMesh *mesh, size_t count, const float *vertices, size_t vertices_stride);

// Puts each triangle in just its layers.
SwatheStatus swathe_tri_mesh_set_layers(SwatheTriMesh *mesh, size_t count, const uint32_t *layers, size_t layers_stride);

// Gets the number of triangles.
SwatheStatus swathe_tri_mesh_len(const SwatheTriMesh *mesh, size_t *triangles);

// Finds the first hit of each ray.
// [rays: Ray]
SwatheStatus swathe_tri_mesh_cast_rays(const SwatheTriMesh *mesh,
                                       uint32_t layers,
                                       size_t count,
                                       const float *rays,
                                       size_t rays_stride,
                                       const float *max_distances,
                                       size_t max_distances_stride,
                                       SwatheHit *hits,
                                       size_t hits_stride);

// Moves each sphere along its direction, and finds where it first meets the mesh.
// [spheres: Sphere, directions: Vec3]
SwatheStatus swathe_tri_mesh_cast_spheres(const SwatheTriMesh *mesh,
                                          uint32_t layers,
                                          size_t count,
                                          const float *spheres,
                                          size_t spheres_stride,
                                          const float *directions,
                                          size_t directions_stride,
                                          const float *max_distances,
                                          size_t max_distances_stride,
                                          SwatheHit *hits,
                                          size_t hits_stride);

// Finds where each moving capsule first meets the mesh. One that overlaps it from the start hits it at 0.
// [capsules: Capsule, directions: Vec3]
SwatheStatus swathe_tri_mesh_cast_capsules(const SwatheTriMesh *mesh,
                                           uint32_t layers,
                                           size_t count,
                                           const float *capsules,
                                           size_t capsules_stride,
                                           const float *directions,
                                           size_t directions_stride,
                                           const float *max_distances,
                                           size_t max_distances_stride,
                                           SwatheHit *hits,
                                           size_t hits_stride);

// Finds the point of the mesh that is nearest to each point.
// [points: Vec3]
SwatheStatus swathe_tri_mesh_closest_points(const SwatheTriMesh *mesh,
                                            uint32_t layers,
                                            size_t count,
                                            const float *points,
                                            size_t points_stride,
                                            const float *max_distances,
                                            size_t max_distances_stride,
                                            SwatheHit *hits,
                                            size_t hits_stride);

// Sets each bit to whether the line of sight between two points is blocked. A surface that one lies on does not count.
// [from: Vec3, to: Vec3]
SwatheStatus swathe_tri_mesh_any_hits_between(const SwatheTriMesh *mesh,
                                              uint32_t layers,
                                              size_t count,
                                              const float *from,
                                              size_t from_stride,
                                              const float *to,
                                              size_t to_stride,
                                              uint64_t *blocked);

// Sets each capsule's bit to whether it overlaps or touches the mesh.
// [capsules: Capsule]
SwatheStatus swathe_tri_mesh_overlaps(const SwatheTriMesh *mesh,
                                      uint32_t layers,
                                      size_t count,
                                      const float *capsules,
                                      size_t capsules_stride,
                                      uint64_t *overlap);

// Gets the settings for a person, in metres, with +Y up.
SwatheStatus swathe_walker_default_settings(SwatheWalkerSettings *settings);

// Makes a walker.
SwatheStatus swathe_walker_new(const SwatheKernels *kernels, const SwatheWalkerSettings *settings, SwatheWalker **out);

// Moves each character's feet by its motion, as far as the mesh lets it: along walls, and up and down stairs.
//
// The motion includes any fall or jump, since there is no gravity but yours. `steps` may be null.
// [positions: Vec3, motions: Vec3]
SwatheStatus swathe_walker_walk(const SwatheWalker *walker,
                                const SwatheTriMesh *mesh,
                                uint32_t layers,
                                size_t count,
                                float *positions,
                                size_t positions_stride,
                                const float *motions,
                                size_t motions_stride,
                                SwatheStep *steps,
                                size_t steps_stride);

// Frees the handle, unless it is null.
void swathe_tri_mesh_free(SwatheTriMesh *handle);

// Frees the handle, unless it is null.
void swathe_walker_free(SwatheWalker *handle);

// ================================================================================================================
// 12. Sorting and packing
//
// These make instanced draws without a scene: list the visible entities, give them keys, sort the list, and pack
// it. A buffer's capacity and length are in bytes. It is never read, so it may be mapped GPU memory.
// ================================================================================================================

// Which keys come first. NaN comes last either way.
SWATHE_ENUM(SwatheSortOrder) {
    SWATHE_SORT_ORDER_ASCENDING = 0,
    SWATHE_SORT_ORDER_DESCENDING = 1,
};

// The floats of a packed matrix, whose axes are x, y and z, and whose translation is t.
SWATHE_ENUM(SwatheMatrixLayout) {
    // 48 bytes: `x.x y.x z.x t.x`, `x.y y.y z.y t.y`, `x.z y.z z.z t.z`.
    SWATHE_MATRIX_LAYOUT_THREE_ROWS = 0,
    // 64 bytes: `x 0`, `y 0`, `z 0`, `t 1`. This is a `Mat4`.
    SWATHE_MATRIX_LAYOUT_FOUR_COLUMNS = 1,
    // 64 bytes: the three rows, and then `0 0 0 1`.
    SWATHE_MATRIX_LAYOUT_FOUR_ROWS = 2,
};

// Room for stable sorts, which take time in proportion to the list.
typedef struct SwatheSorter SwatheSorter;

// Makes keys that group opaque draws by material, with the nearest first in each.
// [eye: Vec3, forward: Vec3, points: Vec3]
SwatheStatus swathe_opaque_keys(const SwatheKernels *kernels,
                                size_t count,
                                const float *eye,
                                const float *forward,
                                uint32_t material_count,
                                const uint32_t *materials,
                                size_t materials_stride,
                                const float *points,
                                size_t points_stride,
                                uint32_t *keys,
                                size_t keys_stride);

// Makes keys that put the farthest first, as blending needs. The low half of each is the material.
// [eye: Vec3, forward: Vec3, points: Vec3]
SwatheStatus swathe_blended_keys(const SwatheKernels *kernels,
                                 size_t count,
                                 const float *eye,
                                 const float *forward,
                                 uint32_t material_count,
                                 const uint32_t *materials,
                                 size_t materials_stride,
                                 const float *points,
                                 size_t points_stride,
                                 uint64_t *keys,
                                 size_t keys_stride);

// Makes a sorter.
SwatheStatus swathe_sorter_new(const SwatheKernels *kernels, SwatheSorter **out);

// Sorts a list of entities in place. Entity i has key i.
SwatheStatus swathe_sort_by_floats(SwatheSorter *sorter,
                                   size_t count,
                                   const float *keys,
                                   size_t keys_stride,
                                   SwatheSortOrder order,
                                   uint32_t *list,
                                   size_t list_len);

// Sorts a list of entities by keys of 32 bits.
SwatheStatus swathe_sort_by_keys32(SwatheSorter *sorter,
                                   size_t count,
                                   const uint32_t *keys,
                                   size_t keys_stride,
                                   SwatheSortOrder order,
                                   uint32_t *list,
                                   size_t list_len);

// Sorts a list of entities by keys of 64 bits.
SwatheStatus swathe_sort_by_keys64(SwatheSorter *sorter,
                                   size_t count,
                                   const uint64_t *keys,
                                   size_t keys_stride,
                                   SwatheSortOrder order,
                                   uint32_t *list,
                                   size_t list_len);

// Writes the matrices of the listed entities, less `origin` in their translations, one to each instance.
//
// Each instance takes `instance_size` bytes, and only its matrix at `offset` is written. For all entities,
// the list is null and `SWATHE_ALL`. A null `origin` is zero.
// [matrices: Affine3, origin: Vec3]
SwatheStatus swathe_pack_matrices(const SwatheKernels *kernels,
                                  size_t count,
                                  const float *matrices,
                                  size_t matrices_stride,
                                  const uint32_t *list,
                                  size_t list_len,
                                  SwatheMatrixLayout layout,
                                  const float *origin,
                                  size_t instance_size,
                                  size_t offset,
                                  void *buffer,
                                  size_t buffer_capacity,
                                  size_t *buffer_len);

// Writes four floats, such as a colour, to the instance of each listed entity.
// [values: Vec4]
SwatheStatus swathe_pack_vec4s(const SwatheKernels *kernels,
                               size_t count,
                               const float *values,
                               size_t values_stride,
                               const uint32_t *list,
                               size_t list_len,
                               size_t instance_size,
                               size_t offset,
                               void *buffer,
                               size_t buffer_capacity,
                               size_t *buffer_len);

// Writes any 32 bits to the instance of each listed entity.
SwatheStatus swathe_pack_words(const SwatheKernels *kernels,
                               size_t count,
                               const uint32_t *values,
                               size_t values_stride,
                               const uint32_t *list,
                               size_t list_len,
                               size_t instance_size,
                               size_t offset,
                               void *buffer,
                               size_t buffer_capacity,
                               size_t *buffer_len);

// Frees the handle, unless it is null.
void swathe_sorter_free(SwatheSorter *handle);

// ================================================================================================================
// 13. Scenes
//
// A scene is a graph of nodes that keeps its own world matrices, boxes and spatial index. A node is a
// `uint64_t`, and 0 is no node. Its low 32 bits are an index that no other living node has, for arrays of
// your own. Once it is despawned it stays stale. An edit of many nodes changes none if one is stale.
//
// World coordinates in floats are measured from the scene's origin, which starts at zero.
// ================================================================================================================

// What a node keeps when it gets a new parent.
SWATHE_ENUM(SwatheKeep) {
    // Its local transform, so it moves along.
    SWATHE_KEEP_LOCAL = 0,
    // Its place in the world. The call fails if that would need shear.
    SWATHE_KEEP_WORLD = 1,
};

// A scene graph.
typedef struct SwatheScene SwatheScene;

// What a node is made of, besides its transform.
typedef struct SwatheNodeInfo {
    // It is 0 for a root.
    uint64_t parent;
    // A number of your own, such as an entity.
    uint64_t user;
    // Its box in its own space.
    float bounds[6];
    // What to draw, or `SWATHE_NONE`.
    uint32_t mesh;
    // A bit for each layer that it is in.
    uint32_t layers;
    // It is 1 if the node hides itself, and otherwise 0.
    uint32_t is_hidden;
    // It is 1 if neither it nor an ancestor is hidden, and otherwise 0.
    uint32_t is_shown;
} SwatheNodeInfo;

// Makes a scene with no nodes.
SwatheStatus swathe_scene_new(const SwatheKernels *kernels, SwatheScene **out);

// Makes a scene a copy of another, with the same nodes: a snapshot, or a rollback to one.
SwatheStatus swathe_scene_copy(SwatheScene *scene, const SwatheScene *source);

// Adds a node under `parent`, or a root if that is 0.
//
// `mesh` is any number below 2^24 that tells draws apart, or `SWATHE_NONE`. `bounds` is its box in its own
// space, which may be null if it has no mesh. `user` is a number of your own.
// [local: Transform, bounds: Aabb]
SwatheStatus swathe_scene_spawn(SwatheScene *scene,
                                uint64_t parent,
                                const float *local,
                                const float *bounds,
                                uint32_t mesh,
                                uint32_t layers,
                                uint64_t user,
                                uint64_t *node);

// Removes nodes and their descendants.
SwatheStatus swathe_scene_despawn(SwatheScene *scene, size_t count, const uint64_t *nodes, size_t nodes_stride);

// Gives a node a new parent, or none for 0. It fails for a cycle.
SwatheStatus swathe_scene_set_parent(SwatheScene *scene, uint64_t node, uint64_t parent, SwatheKeep keep);

// Hides a node and its descendants from views and queries, or for 0 stops hiding them.
SwatheStatus swathe_scene_set_hidden(SwatheScene *scene, uint64_t node, uint32_t is_hidden);

// Gives a node a mesh to draw, or `SWATHE_NONE`.
SwatheStatus swathe_scene_set_mesh(SwatheScene *scene, uint64_t node, uint32_t mesh);

// Puts a node in just these layers.
SwatheStatus swathe_scene_set_layers(SwatheScene *scene, uint64_t node, uint32_t layers);

// Gives each node a box in its own space.
// [bounds: Aabb]
SwatheStatus swathe_scene_set_bounds(SwatheScene *scene,
                                     size_t count,
                                     const uint64_t *nodes,
                                     size_t nodes_stride,
                                     const float *bounds,
                                     size_t bounds_stride);

// Gives each node a transform in its parent's space.
// [locals: Transform]
SwatheStatus swathe_scene_set_locals(SwatheScene *scene,
                                     size_t count,
                                     const uint64_t *nodes,
                                     size_t nodes_stride,
                                     const float *locals,
                                     size_t locals_stride);

// Gives each node a translation in its parent's space.
// [translations: Vec3]
SwatheStatus swathe_scene_set_translations(SwatheScene *scene,
                                           size_t count,
                                           const uint64_t *nodes,
                                           size_t nodes_stride,
                                           const float *translations,
                                           size_t translations_stride);

// Gives each node a rotation in its parent's space.
// [rotations: Quat]
SwatheStatus swathe_scene_set_rotations(SwatheScene *scene,
                                        size_t count,
                                        const uint64_t *nodes,
                                        size_t nodes_stride,
                                        const float *rotations,
                                        size_t rotations_stride);

// Gives each root a position of three doubles, for a large world.
// [positions: three doubles]
SwatheStatus swathe_scene_set_positions(SwatheScene *scene,
                                        size_t count,
                                        const uint64_t *roots,
                                        size_t roots_stride,
                                        const double *positions,
                                        size_t positions_stride);

// Moves each node for `dt` seconds at a velocity in its parent's space. A root keeps the result in doubles.
// [velocities: Vec3]
SwatheStatus swathe_scene_advance(SwatheScene *scene,
                                  size_t count,
                                  const uint64_t *nodes,
                                  size_t nodes_stride,
                                  const float *velocities,
                                  size_t velocities_stride,
                                  float dt);

// Moves the origin to `eye` if that is more than `reach` away, and gets the eye as measured from the origin.
// [eye: three doubles, relative_eye: Vec3]
SwatheStatus swathe_scene_follow(SwatheScene *scene, const double *eye, float reach, float *relative_eye);

// Brings the scene up to date, in time for what was edited. Queries and draws fail until it is.
//
// The calls that get a node's transform, position or box need no update.
SwatheStatus swathe_scene_update(SwatheScene *scene);

// Updates the scene, and lists the nodes that have moved since this last succeeded, in rising order.
SwatheStatus swathe_scene_take_moved(SwatheScene *scene, uint64_t *moved, size_t moved_capacity, size_t *moved_len);

// Gets the number of nodes.
SwatheStatus swathe_scene_len(const SwatheScene *scene, size_t *nodes);

// Gets what a node is made of.
SwatheStatus swathe_scene_get(const SwatheScene *scene, uint64_t node, SwatheNodeInfo *info);

// Lists a node's children, in rising order.
SwatheStatus swathe_scene_children(const SwatheScene *scene,
                                   uint64_t node,
                                   uint64_t *children,
                                   size_t children_capacity,
                                   size_t *children_len);

// Gets each node's transform in its parent's space.
// [out: Transform]
SwatheStatus swathe_scene_locals(const SwatheScene *scene,
                                 size_t count,
                                 const uint64_t *nodes,
                                 size_t nodes_stride,
                                 float *out,
                                 size_t out_stride);

// Gets each node's world matrix.
// [out: Affine3]
SwatheStatus swathe_scene_worlds(const SwatheScene *scene,
                                 size_t count,
                                 const uint64_t *nodes,
                                 size_t nodes_stride,
                                 float *out,
                                 size_t out_stride);

// Gets each node's box in the world.
// [out: Aabb]
SwatheStatus swathe_scene_world_bounds(const SwatheScene *scene,
                                       size_t count,
                                       const uint64_t *nodes,
                                       size_t nodes_stride,
                                       float *out,
                                       size_t out_stride);

// Gets each node's position in doubles, whatever the origin.
// [out: three doubles]
SwatheStatus swathe_scene_positions(const SwatheScene *scene,
                                    size_t count,
                                    const uint64_t *nodes,
                                    size_t nodes_stride,
                                    double *out,
                                    size_t out_stride);

// Frees the handle, unless it is null.
void swathe_scene_free(SwatheScene *handle);

// ================================================================================================================
// 14. A scene's queries and draw lists
//
// A query tests the world boxes of the nodes that are shown and in one of `layers`. Lists are in rising order.
// ================================================================================================================

// Whether draw lists note the node of each instance, which takes a little time.
SWATHE_ENUM(SwatheInstanceNodes) {
    SWATHE_INSTANCE_NODES_UNLISTED = 0,
    SWATHE_INSTANCE_NODES_LISTED = 1,
};

// How a view's instances are sorted.
SWATHE_ENUM(SwatheDrawOrder) {
    // By mesh and level of detail alone, as for a shadow map.
    SWATHE_DRAW_ORDER_BY_MESH = 0,
    // The same, with the nearest first in each draw.
    SWATHE_DRAW_ORDER_FRONT_TO_BACK = 1,
    // The farthest first whatever its mesh, as blending needs.
    SWATHE_DRAW_ORDER_BACK_TO_FRONT = 2,
};

// The draws of each view. Keep it from frame to frame.
typedef struct SwatheDrawLists SwatheDrawLists;

// The node that a search found.
typedef struct SwatheNodeHit {
    // It is 0 for a miss.
    uint64_t node;
    // It is infinite for a miss.
    float distance;
} SwatheNodeHit;

// A camera, a shadow cascade or a spot light, to draw a scene for.
typedef struct SwatheView {
    // What it can see, or null for a spot light.
    const SwatheFrustum *frustum;
    // What a spot light can reach, or null.
    const SwatheCone *cone;
    // A buffer that was drawn for the same view, or null.
    const SwatheOcclusionBuffer *occlusion;
    // The rising distances at which each level of detail gives way to the next. So n limits make n + 1 levels,
    // and what is past the last is still drawn.
    const float *detail_limits;
    size_t detail_limits_len;
    // Depths and levels are measured from here, and the matrices are packed relative to it.
    float eye[3];
    // The direction in which depth grows, if the order goes by depth.
    float forward[3];
    SwatheDrawOrder order;
    // The layers to draw, such as `SWATHE_ALL_LAYERS`.
    uint32_t layers;
} SwatheView;

// One instanced draw.
typedef struct SwatheDraw {
    uint32_t mesh;
    // Its level of detail, where 0 is the finest.
    uint32_t level;
    // It is 1 if the nodes are reflected, as by a negative scale, and otherwise 0. Swap the front face for such a draw.
    uint32_t is_mirrored;
    // Its first instance, counted from the start of the buffer.
    uint32_t first_instance;
    uint32_t instance_count;
} SwatheDraw;

// Lists the nodes that may be visible in a frustum.
SwatheStatus swathe_scene_in_frustum(const SwatheScene *scene,
                                     uint32_t layers,
                                     const SwatheFrustum *frustum,
                                     uint64_t *found,
                                     size_t found_capacity,
                                     size_t *found_len);

// Lists the nodes that overlap or touch a box.
// [aabb: Aabb]
SwatheStatus swathe_scene_in_aabb(const SwatheScene *scene,
                                  uint32_t layers,
                                  const float *aabb,
                                  uint64_t *found,
                                  size_t found_capacity,
                                  size_t *found_len);

// Lists the nodes that overlap or touch a sphere.
// [sphere: Sphere]
SwatheStatus swathe_scene_in_sphere(const SwatheScene *scene,
                                    uint32_t layers,
                                    const float *sphere,
                                    uint64_t *found,
                                    size_t found_capacity,
                                    size_t *found_len);

// Lists the nodes that a spot light may light, by the sphere around each box.
SwatheStatus swathe_scene_in_cone(const SwatheScene *scene,
                                  uint32_t layers,
                                  const SwatheCone *cone,
                                  uint64_t *found,
                                  size_t found_capacity,
                                  size_t *found_len);

// Lists the nodes that overlap or touch each other. Each pair is two entries, with the lower first.
SwatheStatus swathe_scene_overlapping_pairs(const SwatheScene *scene,
                                            uint32_t layers,
                                            uint64_t *pairs,
                                            size_t pairs_capacity,
                                            size_t *pairs_len);

// Finds the node that is nearest to a point, within `max_distance`.
// [point: Vec3]
SwatheStatus swathe_scene_nearest(const SwatheScene *scene, uint32_t layers, const float *point, float max_distance, SwatheNodeHit *hit);

// Finds the first node that each ray hits.
// [rays: Ray]
SwatheStatus swathe_scene_cast_rays(const SwatheScene *scene,
                                    uint32_t layers,
                                    size_t count,
                                    const float *rays,
                                    size_t rays_stride,
                                    const float *max_distances,
                                    size_t max_distances_stride,
                                    SwatheNodeHit *hits,
                                    size_t hits_stride);

// Sets each ray's bit to whether it hits any node.
// [rays: Ray]
SwatheStatus swathe_scene_any_hits(const SwatheScene *scene,
                                   uint32_t layers,
                                   size_t count,
                                   const float *rays,
                                   size_t rays_stride,
                                   const float *max_distances,
                                   size_t max_distances_stride,
                                   uint64_t *blocked);

// Makes draw lists whose instances take `instance_size` bytes each, with the matrix at `matrix_offset`.
SwatheStatus swathe_draw_lists_new(SwatheMatrixLayout layout,
                                   size_t instance_size,
                                   size_t matrix_offset,
                                   SwatheInstanceNodes nodes,
                                   SwatheDrawLists **out);

// Culls the nodes that have meshes for each view, chooses their levels of detail, and sorts them into draws.
//
// It packs their matrices into `instances`, whose capacity and length are in bytes. That is never read,
// so it may be mapped GPU memory. If it is too small, the lists are left with no views.
SwatheStatus swathe_scene_draw(const SwatheScene *scene,
                               const SwatheView *views,
                               size_t views_len,
                               SwatheDrawLists *lists,
                               void *instances,
                               size_t instances_capacity,
                               size_t *instances_len);

// Lists the draws of the view at this position, in the order to issue them.
SwatheStatus swathe_draw_lists_draws(const SwatheDrawLists *lists,
                                     uint32_t view,
                                     SwatheDraw *draws,
                                     size_t draws_capacity,
                                     size_t *draws_len);

// Lists the node of each instance in the buffer, by which to fill in the instances' other fields.
SwatheStatus swathe_draw_lists_nodes(const SwatheDrawLists *lists, uint64_t *nodes, size_t nodes_capacity, size_t *nodes_len);

// Frees the handle, unless it is null.
void swathe_draw_lists_free(SwatheDrawLists *handle);

// ================================================================================================================
// 15. Skeletons and clips
//
// Build these from your own data, or take them from a glTF model. Neither holds a pose.
// ================================================================================================================

// What a channel animates.
SWATHE_ENUM(SwatheProperty) {
    // Three floats a value.
    SWATHE_PROPERTY_TRANSLATION = 0,
    // Four floats a value.
    SWATHE_PROPERTY_ROTATION = 1,
    // Three floats a value.
    SWATHE_PROPERTY_SCALE = 2,
    // A float for each morph target of the mesh at the joint.
    SWATHE_PROPERTY_MORPH_WEIGHTS = 3,
};

// How a channel goes from key to key, as glTF defines it.
SWATHE_ENUM(SwatheInterpolation) {
    SWATHE_INTERPOLATION_STEP = 0,
    SWATHE_INTERPOLATION_LINEAR = 1,
    // Each key has three values: the slope that arrives, the value, and the slope that leaves.
    SWATHE_INTERPOLATION_CUBIC = 2,
};

// What a clip does beyond its ends.
SWATHE_ENUM(SwatheWrap) {
    SWATHE_WRAP_CLAMP = 0,
    SWATHE_WRAP_LOOP = 1,
    SWATHE_WRAP_PING_PONG = 2,
};

// How much of a joint's movement is its character's.
SWATHE_ENUM(SwatheRootMotion) {
    // A straight line over the ground, at a steady speed.
    SWATHE_ROOT_MOTION_STEADY_GROUND = 0,
    // Every move over the ground.
    SWATHE_ROOT_MOTION_GROUND = 1,
    // Those, and the turns about `up`.
    SWATHE_ROOT_MOTION_GROUND_AND_TURN = 2,
    // Every move and turn.
    SWATHE_ROOT_MOTION_WHOLE = 3,
};

// A movement of a skeleton.
typedef struct SwatheClip SwatheClip;

// Joints, their parents and their rest pose.
typedef struct SwatheSkeleton SwatheSkeleton;

// The keys of one property of one joint.
typedef struct SwatheChannel {
    // Each key's time in seconds. They must not fall.
    const float *times;
    size_t times_len;
    // The keys' values, with no gaps.
    const float *values;
    // The number of floats in them.
    size_t values_len;
    uint32_t joint;
    SwatheProperty property;
    SwatheInterpolation interpolation;
} SwatheChannel;

// Makes a skeleton. Joints may come in any order, and a root's parent is `SWATHE_NONE`.
// [rest_pose: Transform]
SwatheStatus swathe_skeleton_new(size_t count,
                                 const uint32_t *parents,
                                 size_t parents_stride,
                                 const float *rest_pose,
                                 size_t rest_pose_stride,
                                 SwatheSkeleton **out);

// Lists each joint's parent.
SwatheStatus swathe_skeleton_parents(const SwatheSkeleton *skeleton, uint32_t *parents, size_t parents_capacity, size_t *parents_len);

// Lists each joint's local transform at rest.
// [pose: Transform]
SwatheStatus swathe_skeleton_rest_pose(const SwatheSkeleton *skeleton, float *pose, size_t pose_capacity, size_t *pose_len);

// Lists a weight for each joint: 1 for `joint` and its descendants, and 0 for the others.
SwatheStatus swathe_skeleton_subtree_mask(const SwatheSkeleton *skeleton,
                                          uint32_t joint,
                                          float *mask,
                                          size_t mask_capacity,
                                          size_t *mask_len);

// Makes a clip from a copy of the channels. A property with no channel stays at rest.
SwatheStatus swathe_clip_new(const SwatheSkeleton *skeleton,
                             const SwatheChannel *channels,
                             size_t channels_len,
                             SwatheWrap wrap,
                             SwatheClip **out);

// Gets the time of a clip's last key.
SwatheStatus swathe_clip_duration(const SwatheClip *clip, float *seconds);

// Makes a clip play on the spot. What `motion` takes from the joint is then its travel.
// [up: Vec3]
SwatheStatus swathe_clip_set_root_motion(SwatheClip *clip,
                                         const SwatheSkeleton *skeleton,
                                         uint32_t joint,
                                         SwatheRootMotion motion,
                                         const float *up);

// Gets how each character moves and turns in its own space between two times, through any number of loops.
// [travels: Transform]
SwatheStatus swathe_clip_travel(const SwatheClip *clip,
                                size_t count,
                                const float *from,
                                size_t from_stride,
                                const float *to,
                                size_t to_stride,
                                float *travels,
                                size_t travels_stride);

// Makes the clip of the differences from the pose that `reference` has at `time`, for an additive layer.
SwatheStatus swathe_clip_relative_to(const SwatheClip *clip,
                                     const SwatheSkeleton *skeleton,
                                     const SwatheClip *reference,
                                     float time,
                                     SwatheClip **out);

// Makes a clip smaller and quicker. Do this last.
//
// No point of the skin strays by more than `tolerance`. For 0, that is 1/2000 of the size of the rig.
SwatheStatus swathe_clip_pack(SwatheClip *clip, const SwatheSkeleton *skeleton, float tolerance);

// Frees the handle, unless it is null.
void swathe_skeleton_free(SwatheSkeleton *handle);

// Frees the handle, unless it is null.
void swathe_clip_free(SwatheClip *handle);

// ================================================================================================================
// 16. Skinning
//
// A palette from a crowd moves a mesh, on the GPU or here on the CPU.
// ================================================================================================================

// The joints that move a mesh, each with its inverse bind matrix.
typedef struct SwatheSkin SwatheSkin;

// Vertices, arranged for skinning on the CPU.
typedef struct SwatheSkinnedMesh SwatheSkinnedMesh;

// Makes a skin from joints of a skeleton, each with the matrix that takes the mesh into its space.
// [inverse_binds: Affine3]
SwatheStatus swathe_skin_new(const SwatheSkeleton *skeleton,
                             size_t count,
                             const uint32_t *joints,
                             size_t joints_stride,
                             const float *inverse_binds,
                             size_t inverse_binds_stride,
                             SwatheSkin **out);

// Gets the number of matrices in a skin's palette.
SwatheStatus swathe_skin_len(const SwatheSkin *skin, size_t *matrices);

// Grows the box of each of the skeleton's joints to hold the vertices that it moves, with morph weights from 0 to 1.
//
// Start from empty boxes, whose least corner is infinity and whose greatest is minus infinity.
// [joint_boxes: Aabb]
SwatheStatus swathe_skin_enclose(const SwatheSkin *skin,
                                 const SwatheSkinnedMesh *mesh,
                                 float *joint_boxes,
                                 size_t joint_boxes_len);

// Prepares vertices for a skin.
//
// `joints` and `weights` have the same number for each vertex, such as four. A joint is a place in the palette.
// `normals` and `tangents` have one for each vertex, or none. `morph_offsets` has one for each vertex for each
// morph target, one target after another.
// [positions: Vec3, normals: Vec3, tangents: Vec4, morph_offsets: Vec3]
SwatheStatus swathe_skinned_mesh_new(const SwatheSkin *skin,
                                     size_t count,
                                     const float *positions,
                                     size_t positions_stride,
                                     const uint16_t *joints,
                                     size_t joints_len,
                                     const float *weights,
                                     size_t weights_len,
                                     const float *normals,
                                     size_t normals_len,
                                     const float *tangents,
                                     size_t tangents_len,
                                     const float *morph_offsets,
                                     size_t morph_offsets_len,
                                     SwatheSkinnedMesh **out);

// Morphs each of the mesh's `count` vertices, and carries it by one character's palette.
//
// `morph_weights` has one for each morph target, or none. The pass stays on the calling thread.
// [palette: Affine3, positions: Vec3]
SwatheStatus swathe_skin_positions(const SwatheKernels *kernels,
                                   size_t count,
                                   const SwatheSkinnedMesh *mesh,
                                   const float *palette,
                                   size_t palette_len,
                                   const float *morph_weights,
                                   size_t morph_weights_len,
                                   float *positions,
                                   size_t positions_stride);

// Skins the positions and the unit normals.
// [palette: Affine3, positions: Vec3, normals: Vec3]
SwatheStatus swathe_skin_normals(const SwatheKernels *kernels,
                                 size_t count,
                                 const SwatheSkinnedMesh *mesh,
                                 const float *palette,
                                 size_t palette_len,
                                 const float *morph_weights,
                                 size_t morph_weights_len,
                                 float *positions,
                                 size_t positions_stride,
                                 float *normals,
                                 size_t normals_stride);

// Skins the positions, and the unit normals and tangents.
// [palette: Affine3, positions: Vec3, normals: Vec3, tangents: Vec4]
SwatheStatus swathe_skin_tangents(const SwatheKernels *kernels,
                                  size_t count,
                                  const SwatheSkinnedMesh *mesh,
                                  const float *palette,
                                  size_t palette_len,
                                  const float *morph_weights,
                                  size_t morph_weights_len,
                                  float *positions,
                                  size_t positions_stride,
                                  float *normals,
                                  size_t normals_stride,
                                  float *tangents,
                                  size_t tangents_stride);

// Frees the handle, unless it is null.
void swathe_skin_free(SwatheSkin *handle);

// Frees the handle, unless it is null.
void swathe_skinned_mesh_free(SwatheSkinnedMesh *handle);

// ================================================================================================================
// 17. Posing
//
// A crowd holds the clips of one skeleton. In each frame, say what each character plays and where it stands, and
// then ask for bounds, palettes or joints. Each of those poses the characters in `list`, one after another, in world
// space. For all characters, the list is null and `SWATHE_ALL`.
// ================================================================================================================

// The most layers that a character may have.
#define SWATHE_MAX_LAYERS 16

// How a clip joins a character's other layers.
SWATHE_ENUM(SwatheBlend) {
    // It is averaged by the weights. Where they add up to less than 1, the rest pose fills in.
    SWATHE_BLEND_AVERAGE = 0,
    // It takes the place of the layers before it: wholly at a weight of 1.
    SWATHE_BLEND_OVERRIDE = 1,
    // It is added to them. See `swathe_clip_relative_to`.
    SWATHE_BLEND_ADD = 2,
};

// What an IK chain is.
SWATHE_ENUM(SwatheChainKind) {
    // A hip, a knee and an ankle. The foot keeps its orientation.
    SWATHE_CHAIN_KIND_LEG = 0,
    // A shoulder, an elbow and a wrist. The hand turns with the forearm.
    SWATHE_CHAIN_KIND_ARM = 1,
    // Just the `root`, such as a head, which turns towards its target.
    SWATHE_CHAIN_KIND_AIM = 2,
};

// Characters of one skeleton, with their clips.
typedef struct SwatheCrowd SwatheCrowd;

// A limb that reaches, or a joint that aims.
typedef struct SwatheIkChain {
    SwatheChainKind kind;
    uint32_t root;
    uint32_t middle;
    uint32_t end;
    // Where a limb bends or an aim looks, in model space at rest.
    float direction[3];
    // The most that an aim may turn.
    float max_angle;
    // The share of its reach over which it eases into its limit: about 0.03 for a limb, and 0.3 for a head.
    float softness;
} SwatheIkChain;

// One clip that a character plays.
typedef struct SwatheLayer {
    // What `swathe_crowd_add_clip` gave, or `SWATHE_NONE` for a layer that is not in use.
    uint32_t clip;
    // The seconds into the clip.
    float time;
    // A layer whose weight is 0 costs nothing.
    float weight;
} SwatheLayer;

// Where one chain of one character is to reach or to aim, in world space.
typedef struct SwatheIkTarget {
    float point[3];
    // Unless this is zero, a foot moves only up or down, onto the ground that has this normal at the point.
    float ground_normal[3];
    // It fades the target in, from no effect at 0 to all of it at 1.
    float weight;
} SwatheIkTarget;

// Makes a crowd with a copy of the skeleton, and no clips or characters.
SwatheStatus swathe_crowd_new(const SwatheKernels *kernels, const SwatheSkeleton *skeleton, SwatheCrowd **out);

// Adds a copy of a clip, and gets its index, which counts up from 0.
//
// `mask` has a weight for each joint, as to play it on the arms alone. It is empty for the whole body.
SwatheStatus swathe_crowd_add_clip(SwatheCrowd *crowd,
                                   const SwatheClip *clip,
                                   SwatheBlend blend,
                                   const float *mask,
                                   size_t mask_len,
                                   uint32_t *added);

// Gives the crowd its IK chains. `pelvis` may sink by up to `max_drop` so that the legs reach, or is `SWATHE_NONE`.
// [up: Vec3]
SwatheStatus swathe_crowd_set_rig(SwatheCrowd *crowd,
                                  const float *up,
                                  const SwatheIkChain *chains,
                                  size_t chains_len,
                                  uint32_t pelvis,
                                  float max_drop);

// Replaces the characters with `count` of them, which have no IK targets yet.
//
// `layers` has the same number for each character, one character after another.
// [placements: Affine3]
SwatheStatus swathe_crowd_set_characters(SwatheCrowd *crowd,
                                         size_t count,
                                         const float *placements,
                                         size_t placements_stride,
                                         const SwatheLayer *layers,
                                         size_t layers_len);

// Gives each character a target for each chain of the rig, one character after another.
SwatheStatus swathe_crowd_set_targets(SwatheCrowd *crowd, const SwatheIkTarget *targets, size_t targets_len);

// Gets a box around each character's skin, from a box for each joint. See `swathe_skin_enclose`.
// [joint_boxes: Aabb, bounds: Aabb]
SwatheStatus swathe_crowd_bounds(SwatheCrowd *crowd,
                                 const uint32_t *list,
                                 size_t list_len,
                                 const float *joint_boxes,
                                 size_t joint_boxes_len,
                                 float *bounds,
                                 size_t bounds_capacity,
                                 size_t *bounds_len);

// Gets each character's palette, which has a matrix for each joint of the skin.
// [palettes: Affine3]
SwatheStatus swathe_crowd_palettes(SwatheCrowd *crowd,
                                   const uint32_t *list,
                                   size_t list_len,
                                   const SwatheSkin *skin,
                                   float *palettes,
                                   size_t palettes_capacity,
                                   size_t *palettes_len);

// Packs each character's palette for a GPU. The buffer is counted in bytes, and is never read.
SwatheStatus swathe_crowd_packed_palettes(SwatheCrowd *crowd,
                                          const uint32_t *list,
                                          size_t list_len,
                                          const SwatheSkin *skin,
                                          SwatheMatrixLayout layout,
                                          void *buffer,
                                          size_t buffer_capacity,
                                          size_t *buffer_len);

// Gets the matrices of all of each character's joints.
// [joints: Affine3]
SwatheStatus swathe_crowd_joints(SwatheCrowd *crowd,
                                 const uint32_t *list,
                                 size_t list_len,
                                 float *joints,
                                 size_t joints_capacity,
                                 size_t *joints_len);

// Gets one joint's matrix for each character, such as to put a sword in each hand.
// [matrices: Affine3]
SwatheStatus swathe_crowd_joint(SwatheCrowd *crowd,
                                const uint32_t *list,
                                size_t list_len,
                                uint32_t joint,
                                float *matrices,
                                size_t matrices_capacity,
                                size_t *matrices_len);

// Gets the transforms of all of each character's joints, in their parents' spaces.
// [locals: Transform]
SwatheStatus swathe_crowd_locals(SwatheCrowd *crowd,
                                 const uint32_t *list,
                                 size_t list_len,
                                 float *locals,
                                 size_t locals_capacity,
                                 size_t *locals_len);

// Blends a character's morph weights for the mesh at `joint`. `weights` starts as the mesh's own, at rest.
SwatheStatus swathe_crowd_morph_weights(const SwatheCrowd *crowd,
                                        uint32_t character,
                                        uint32_t joint,
                                        float *weights,
                                        size_t weights_len);

// Frees the handle, unless it is null.
void swathe_crowd_free(SwatheCrowd *handle);

// ================================================================================================================
// 18. glTF
//
// A model has one skeleton, in which each node of the file is the joint of the same index. It has a clip for each
// animation, and a skin and a mesh for each primitive that is drawn. The handles that you take from it outlive it.
// Paths and names are UTF-8. A file may expand to at most 2 GiB.
// ================================================================================================================

// A loaded file.
typedef struct SwatheModel SwatheModel;

// How much a model has.
typedef struct SwatheModelInfo {
    uint32_t joints;
    uint32_t clips;
    uint32_t primitives;
    // The flaws in the file that the loader mended.
    uint32_t flaws;
} SwatheModelInfo;

// One part of a model that is drawn.
typedef struct SwathePrimitiveInfo {
    // Its node, at which its morph weights are animated.
    uint32_t joint;
    // The index of its mesh in the file, by which to find its material.
    uint32_t source_mesh;
    // Its index in that mesh.
    uint32_t source_primitive;
    uint32_t vertices;
    uint32_t triangles;
    uint32_t morph_targets;
} SwathePrimitiveInfo;

// Loads a `.gltf` or a `.glb` file. It reads buffers only from the file's folder and those below it.
SwatheStatus swathe_model_open(const char *path, SwatheModel **out);

// Loads a file that is in memory, and has all its buffers within it.
SwatheStatus swathe_model_load(const void *bytes, size_t bytes_len, SwatheModel **out);

// Gets how much a model has.
SwatheStatus swathe_model_info(const SwatheModel *model, SwatheModelInfo *info);

// Gets a line that says where a flaw was, and what was done. The length of any text counts the zero that ends it.
SwatheStatus swathe_model_flaw(const SwatheModel *model, uint32_t flaw, char *line, size_t line_capacity, size_t *line_len);

// Gets a joint's name, which may be empty.
SwatheStatus swathe_model_joint_name(const SwatheModel *model, uint32_t joint, char *name, size_t name_capacity, size_t *name_len);

// Gets a clip's name, which may be empty.
SwatheStatus swathe_model_clip_name(const SwatheModel *model, uint32_t clip, char *name, size_t name_capacity, size_t *name_len);

// Finds the first joint of this name, or `SWATHE_NONE`.
SwatheStatus swathe_model_find_joint(const SwatheModel *model, const char *name, uint32_t *joint);

// Finds the first clip of this name, or `SWATHE_NONE`.
SwatheStatus swathe_model_find_clip(const SwatheModel *model, const char *name, uint32_t *clip);

// Makes a copy of the skeleton.
SwatheStatus swathe_model_skeleton(const SwatheModel *model, SwatheSkeleton **out);

// Makes a copy of a clip.
SwatheStatus swathe_model_clip(const SwatheModel *model, uint32_t clip, SwatheWrap wrap, SwatheClip **out);

// Lists a box for each joint, for `swathe_crowd_bounds`.
// [joint_boxes: Aabb]
SwatheStatus swathe_model_joint_boxes(const SwatheModel *model,
                                      float *joint_boxes,
                                      size_t joint_boxes_capacity,
                                      size_t *joint_boxes_len);

// Builds one mesh for collision queries from all that the model draws, at rest.
SwatheStatus swathe_model_tri_mesh(const SwatheKernels *kernels, const SwatheModel *model, SwatheTriMesh **out);

// Gets where a primitive comes from, and how much it has.
SwatheStatus swathe_model_primitive(const SwatheModel *model, uint32_t primitive, SwathePrimitiveInfo *info);

// Makes a handle to a primitive's skin. One that is not skinned has just its own node.
SwatheStatus swathe_model_skin(const SwatheModel *model, uint32_t primitive, SwatheSkin **out);

// Makes a handle to a primitive's vertices, for skinning on the CPU.
SwatheStatus swathe_model_skinned_mesh(const SwatheModel *model, uint32_t primitive, SwatheSkinnedMesh **out);

// Lists the three corners of each of a primitive's triangles.
SwatheStatus swathe_model_indices(const SwatheModel *model,
                                  uint32_t primitive,
                                  uint32_t *indices,
                                  size_t indices_capacity,
                                  size_t *indices_len);

// Lists a primitive's vertices as they were bound, such as for a GPU.
// [positions: Vec3]
SwatheStatus swathe_model_positions(const SwatheModel *model,
                                    uint32_t primitive,
                                    float *positions,
                                    size_t positions_capacity,
                                    size_t *positions_len);

// Lists their normals, if they have any.
// [normals: Vec3]
SwatheStatus swathe_model_normals(const SwatheModel *model,
                                  uint32_t primitive,
                                  float *normals,
                                  size_t normals_capacity,
                                  size_t *normals_len);

// Lists their tangents, if they have any.
// [tangents: Vec4]
SwatheStatus swathe_model_tangents(const SwatheModel *model,
                                   uint32_t primitive,
                                   float *tangents,
                                   size_t tangents_capacity,
                                   size_t *tangents_len);

// Lists their joints as places in the palette: the same number for each vertex, or none if it is rigid.
SwatheStatus swathe_model_vertex_joints(const SwatheModel *model,
                                        uint32_t primitive,
                                        uint16_t *joints,
                                        size_t joints_capacity,
                                        size_t *joints_len);

// Lists a weight for each of those.
SwatheStatus swathe_model_vertex_weights(const SwatheModel *model,
                                         uint32_t primitive,
                                         float *weights,
                                         size_t weights_capacity,
                                         size_t *weights_len);

// Lists the weight of each of a primitive's morph targets at rest.
SwatheStatus swathe_model_morph_weights(const SwatheModel *model,
                                        uint32_t primitive,
                                        float *weights,
                                        size_t weights_capacity,
                                        size_t *weights_len);

// Frees the handle, unless it is null.
void swathe_model_free(SwatheModel *handle);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif // SWATHE_H
