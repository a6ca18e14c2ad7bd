//! The parts of vectors along others.

use swathe_scalar::shared::MODERATE_SQUARE;

use super::{Vector, length};
use crate::algebra::operators::twin_of;
use crate::{LaneMask, Lanes, Vec2xN, Vec3xN, Vec4xN};

macro_rules! projection_methods {
    ($($packet:ident of $vector:ident),+) => {$(
        impl<L: Lanes> $packet<L> {
            #[doc = twin_of!($vector::project_onto)]
            #[inline(always)]
            #[must_use]
            pub fn project_onto(self, rhs: Self) -> Self {
                onto(self, rhs)
            }

            #[doc = twin_of!($vector::scalar_projection)]
            #[inline(always)]
            #[must_use]
            pub fn scalar_projection(self, rhs: Self) -> L {
                self.dot(rhs.normalize())
            }

            #[doc = twin_of!($vector::project_onto_normalized)]
            #[inline(always)]
            #[must_use]
            pub fn project_onto_normalized(self, rhs: Self) -> Self {
                rhs * self.dot(rhs)
            }

            #[doc = twin_of!($vector::reject_from)]
            #[inline(always)]
            #[must_use]
            pub fn reject_from(self, rhs: Self) -> Self {
                self - self.project_onto(rhs)
            }

            #[doc = twin_of!($vector::reject_from_normalized)]
            #[inline(always)]
            #[must_use]
            pub fn reject_from_normalized(self, rhs: Self) -> Self {
                self - self.project_onto_normalized(rhs)
            }

            #[doc = twin_of!($vector::reflect)]
            #[inline(always)]
            #[must_use]
            pub fn reflect(self, mut normal: Self) -> Self {
                let is_unit = normal.is_normalized();
                if !is_unit.all() {
                    normal = Self::select(is_unit, normal, normal.normalize_or(normal));
                }
                self - normal * (self.dot(normal) * 2.0)
            }
        }
    )+};
}

projection_methods!(Vec2xN of Vec2, Vec3xN of Vec3, Vec4xN of Vec4);

#[inline(always)]
fn onto<L: Lanes, V: Vector<L>>(vector: V, line: V) -> V {
    let square = line.dot(line);
    let ratio = vector.dot(line) / square;
    let moderate = square.cmpge(MODERATE_SQUARE.start) & square.cmplt(MODERATE_SQUARE.end);
    let ordinary = moderate & ratio.abs().cmplt(f32::INFINITY);
    if ordinary.all() || (ordinary | length::is_nan(square)).all() {
        return line * ratio;
    }
    let (direction, _) = length::split(line, V::zeroed());
    V::select(ordinary, line * ratio, direction * vector.dot(direction))
}
