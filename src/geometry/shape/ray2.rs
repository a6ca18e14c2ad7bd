//! Rays and segments against shapes in 2D.

use super::nearest::{Limit, Measure, Nearest, Search, search};
use super::ray::{Hits, targets};
use crate::data::Element;
use crate::engine::{Compiled, Packet, compile, formula};
use crate::geometry::Segment2;
use crate::lanes::Ray2xN;
use crate::{Aabb2, Circle, Input, Kernels, Lanes, Mask, MaskOutput, Output, Ray2};

impl Kernels {
    /// [`ray_hits`](Self::ray_hits) in 2D.
    #[track_caller]
    pub fn ray_hits2<T: RayTarget2>(
        self,
        ray: &Ray2,
        max_distance: f32,
        shapes: impl Input<T>,
        hit: &mut impl MaskOutput,
    ) {
        T::run(self, "ray_hits2", Hits { ray: *ray, max_distance }, shapes.view(), hit.view_mut());
    }

    /// [`nearest_hit`](Self::nearest_hit) in 2D.
    ///
    /// ```
    /// # use swathe::{Kernels, Ray2, geometry::Segment2, Vec2};
    /// let walls = [9.0, 4.0].map(|x| Segment2::new(Vec2::new(x, -1.0), Vec2::new(x, 1.0)));
    /// let hit = Kernels::detect().nearest_hit2(&Ray2::new(Vec2::ZERO, Vec2::X)?, 100.0, &walls).unwrap();
    /// assert_eq!((hit.index, hit.distance), (1, 4.0));
    /// # Ok::<(), swathe::ShapeError>(())
    /// ```
    #[must_use]
    pub fn nearest_hit2<T: RayTarget2>(
        self,
        ray: &Ray2,
        max_distance: f32,
        shapes: impl Input<T>,
    ) -> Option<Nearest> {
        search(self, "nearest_hit2", (*ray, max_distance), shapes.view(), None)
    }

    /// [`nearest_hit_among`](Self::nearest_hit_among) in 2D.
    #[must_use]
    #[track_caller]
    pub fn nearest_hit2_among<T: RayTarget2>(
        self,
        ray: &Ray2,
        max_distance: f32,
        shapes: impl Input<T>,
        candidates: &Mask,
    ) -> Option<Nearest> {
        search(self, "nearest_hit2_among", (*ray, max_distance), shapes.view(), Some(candidates))
    }

    /// Applies [`Segment2::intersect`] to each pair: how far along `paths` they first meet, from 0
    /// to 1, or infinity if they do not. Either side may be shared.
    ///
    /// ```
    /// # use swathe::{Kernels, geometry::Segment2, Vec2};
    /// let steps = [1.0, 8.0].map(|x| Segment2::new(Vec2::ZERO, Vec2::X * x));
    /// let wall = Segment2::new(Vec2::new(2.0, -1.0), Vec2::new(2.0, 1.0));
    /// let mut fractions = [0.0; 2];
    /// Kernels::detect().intersect_segments2(&steps, wall, &mut fractions);
    /// assert_eq!(fractions, [f32::INFINITY, 0.25]);
    /// ```
    #[doc(alias = "Linecast")]
    #[track_caller]
    pub fn intersect_segments2(
        self,
        paths: impl Input<Segment2>,
        walls: impl Input<Segment2>,
        fractions: &mut (impl Output<f32> + ?Sized),
    ) {
        Segment2::run(
            self,
            "intersect_segments2",
            Crossing,
            (paths.view(), walls.view()),
            fractions.view_mut(),
        );
    }
}

/// A shape that a pass can cast a [`Ray2`] at: a [`Circle`], an [`Aabb2`] or a [`Segment2`].
///
/// The distances are those of [`Ray2::intersect_circle`], [`Ray2::intersect_aabb`] and [`Ray2::intersect`].
#[expect(private_bounds, reason = "it seals the trait")]
pub trait RayTarget2:
    Element + for<'a> Compiled<Search<'a, Self, Ray2>, Self, ()> + Compiled<Hits<Ray2>, Self, bool>
{
}

targets! {
    RayTarget2 of Ray2, Ray2xN:
    Circle by intersect_circle, intersect_circle;
    Aabb2 by intersect_aabb, intersect_aabb;
    Segment2 by intersect, intersect_segment;
}

#[derive(Clone, Copy)]
struct Crossing;

formula! {
    heavy Crossing: |_, path: Segment2, wall: Segment2| -> f32 { path.intersect(wall).unwrap_or(f32::INFINITY) }
    lanes {
        let (fraction, crosses) = path.intersect_segment(wall);
        crosses.select(fraction, f32::INFINITY)
    }
}

compile!(Segment2: Compiled<Crossing, (Segment2, Segment2), f32>);
