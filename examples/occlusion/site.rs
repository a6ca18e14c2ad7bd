//! A level's occluders, its objects and some views of it, from a folder.
//!
//! | file | holds |
//! |---|---|
//! | `occluder_vertices.f32`, `occluder_indices.u32` | three numbers for each vertex, and for each triangle |
//! | `boxes.f32` | a centre and a half size for each object |
//! | `views.txt` | lines of `camera eye X Y Z target X Y Z`; after each, `visible`, `slivers` and `hidden` may list objects after a colon |
//!
//! The numbers are little-endian, and the level is right-handed with Y up.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use swathe::{Aabb, Camera, DepthRange, Handedness, Mat4, Quat, Vec2, Vec3, Viewport, YAxis};

pub const WIDTH: u32 = 512;
pub const HEIGHT: u32 = 288;

#[derive(Default)]
pub struct Site {
    pub vertices: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
    pub boxes: Vec<Aabb>,
    pub views: Vec<View>,
}

/// A camera, and the objects that rays from it are known to reach and to miss.
pub struct View {
    pub camera: Camera,
    pub visible: Vec<usize>,
    pub hidden: Vec<usize>,
}

impl View {
    /// It sees 60 degrees from top to bottom, and has no far plane.
    pub fn new(eye: Vec3, direction: Vec3) -> Result<Self> {
        let size = Vec2::new(WIDTH as f32, HEIGHT as f32);
        let window = Viewport::new(Vec2::ZERO, size, YAxis::Down)?;
        let (fov, hand, depth) = (60_f32.to_radians(), Handedness::Right, DepthRange::OneToZero);
        let lens = Mat4::perspective(fov, window.aspect_ratio(), 0.1, f32::INFINITY, hand, depth)?;
        let turn = Quat::look_rotation(direction, Vec3::Y, hand);
        let camera = Camera::new(eye, turn, lens, hand, depth, window)?;
        Ok(Self { camera, visible: Vec::new(), hidden: Vec::new() })
    }
}

impl Site {
    /// Reads all but the views.
    pub fn read_shapes(folder: &Path) -> Result<Self> {
        let point = |bits: &[u32]| Vec3::from_array([0, 1, 2].map(|it| f32::from_bits(bits[it])));
        let aabb = |bits: &[u32; 6]| Aabb::from_center_half_size(point(bits), point(&bits[3..]));
        let vertices = records::<3>(&folder.join("occluder_vertices.f32"))?;
        Ok(Self {
            vertices: vertices.iter().map(|bits| point(bits)).collect(),
            triangles: records(&folder.join("occluder_indices.u32"))?,
            boxes: records(&folder.join("boxes.f32"))?.iter().map(aabb).collect(),
            views: Vec::new(),
        })
    }

    pub fn read(folder: &Path) -> Result<Self> {
        let mut site = Self::read_shapes(folder)?;
        let path = folder.join("views.txt");
        let text = fs::read_to_string(&path).with_context(|| format!("cannot read {path:?}"))?;
        for (line, number) in text.trim_start_matches('\u{feff}').lines().zip(1..) {
            site.read_line(line).with_context(|| format!("line {number} of {path:?}"))?;
        }
        Ok(site)
    }

    fn read_line(&mut self, line: &str) -> Result<()> {
        let words: Vec<_> = line.split_whitespace().collect();
        match words[..] {
            ["camera", "eye", a, b, c, "target", x, y, z] => {
                let eye = Vec3::new(a.parse()?, b.parse()?, c.parse()?);
                let target = Vec3::new(x.parse()?, y.parse()?, z.parse()?);
                self.views.push(View::new(eye, target - eye)?);
            }
            [kind @ ("visible" | "slivers" | "hidden"), ..] => {
                let view = self.views.last_mut().context("a list comes before any camera")?;
                let list = if kind == "hidden" { &mut view.hidden } else { &mut view.visible };
                for word in line.split_once(':').context("it has no colon")?.1.split_whitespace() {
                    let index = word.parse()?;
                    ensure!(index < self.boxes.len(), "there is no box {index}");
                    list.push(index);
                }
            }
            [first, ..] if !first.starts_with('#') => bail!("it is neither a camera nor a list"),
            _ => {}
        }
        Ok(())
    }
}

/// Reads a file that has records of `N` words.
fn records<const N: usize>(path: &Path) -> Result<Vec<[u32; N]>> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {path:?}"))?;
    ensure!(bytes.len().is_multiple_of(4 * N), "{path:?} does not hold records of {N} numbers");
    let words: Vec<_> = bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
    Ok(words.as_chunks().0.to_vec())
}
