mod arc_length;
mod baked;
mod bezier;
mod keyframes;
mod spline;

use glam::DVec3;

/// De Casteljau's construction.
fn bezier_point([a, b, c, d]: [DVec3; 4], t: f64) -> DVec3 {
    let [ab, bc, cd] = [a.lerp(b, t), b.lerp(c, t), c.lerp(d, t)];
    ab.lerp(bc, t).lerp(bc.lerp(cd, t), t)
}
