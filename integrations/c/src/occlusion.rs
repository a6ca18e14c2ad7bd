//! Occlusion
//!
//! In each frame, draw the occluders into a buffer, and then test what you mean to render. The tests never
//! hide anything that is visible. A tree and a scene can also take the buffer, and skip hidden parts whole.

use swathe::{Aabb, Affine3, Sphere, Vec3};

use crate::cameras::Camera;
use crate::collision::triangles;

choice! {
    /// Which faces of a mesh are rendered, and so hide anything.
    enum Faces: bool {
        /// Those that `cross(b - a, c - a)` points out of.
        Front = 0 => false,
        Both = 1 => true,
    }
}

handle! {
    /// A mesh that hides what is behind it.
    struct Occluder(swathe::Occluder), swathe_occluder_free
}

handle! {
    /// A small depth buffer on the CPU.
    struct OcclusionBuffer(swathe::OcclusionBuffer), swathe_occlusion_buffer_free
}

export! {
    /// Prepares opaque triangles, each of which is three `indices` into the vertices.
    fn swathe_occluder_new(count: count, vertices: in Vec3, indices: slice u32, faces: choice Faces, out: new Occluder) {
        let new = if faces { swathe::Occluder::two_sided } else { swathe::Occluder::new };
        out.set(new(&vertices.to_vec()?, triangles(indices)?)?)
    }

    /// Makes a buffer in which all is visible. It spans the whole view at any size, and 512 by 288 suits most games.
    fn swathe_occlusion_buffer_new(kernels: kernels, width: u32, height: u32, out: new OcclusionBuffer) {
        out.set_with(kernels, swathe::OcclusionBuffer::new(**kernels, width, height)?)
    }

    /// Clears the buffer, and draws each occluder where its matrix places it.
    fn swathe_occlusion_buffer_draw(
        buffer: &mut OcclusionBuffer, camera: &Camera, count: count, occluders: in *const Occluder, matrices: in Affine3,
    ) {
        for occluder in occluders.limited()?.iter() {
            check(&[Region::packed("occluders[i]", Access::Read, occluder, 1)])?;
        }
        // SAFETY: each is aligned and not null, and the caller has not freed it.
        buffer.draw(&**camera, occluders.iter().map(|occluder| unsafe { &**occluder }).zip(matrices.iter()))
    }

    /// Lists the distance beyond which each pixel hides everything, in rows from the top left, as to show the buffer.
    fn swathe_occlusion_buffer_distances(buffer: &OcclusionBuffer, distances: list f32) {
        distances.fill(buffer.distances())?
    }

    /// Sets each box's bit to whether it is in the view and may be visible.
    fn swathe_occlusion_buffer_test_aabbs(buffer: &OcclusionBuffer, count: count, aabbs: in Aabb, visible: bits) {
        buffer.visible_aabbs(aabbs, visible)
    }

    /// Sets each sphere's bit to whether it is in the view and may be visible.
    fn swathe_occlusion_buffer_test_spheres(buffer: &OcclusionBuffer, count: count, spheres: in Sphere, visible: bits) {
        buffer.visible_spheres(spheres, visible)
    }
}
