//! Loads a model or a file of boxes into a `Scene`, flies a camera through it, and prints what each
//! view draws.
//!
//! `cargo run --release --example fly_through -- [FILE]`

use std::collections::HashMap;
use std::f32::consts::TAU;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use swathe::{
    Aabb, Affine3, Animator, Camera, Cascade, DepthRange, DrawLists, DrawView, Handedness, Kernels,
    LodBands, Mat4, Node, PoseOutput, Quat, Scene, Skinned, Sun, Transform, Vec2, Vec3, Viewport,
    YAxis,
};
use swathe_gltf::Model;

const FRAMES: usize = 12;
const CASCADES: usize = 3;

/// Flies a camera through a scene, and prints what each view draws.
#[derive(Parser)]
#[command(name = "fly_through")]
struct Arguments {
    /// A .gltf or .glb model, or a .f32 file of little-endian floats, with a centre and a half size
    /// for each box [default: a made-up town]
    file: Option<PathBuf>,
}

fn main() -> Result<()> {
    let mut scene = Scene::new(Kernels::detect());
    match Arguments::parse().file {
        None => add_town(&mut scene)?,
        Some(path) => {
            let is_boxes = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("f32"));
            let add = if is_boxes { add_boxes } else { add_model };
            add(&mut scene, &path).with_context(|| format!("cannot load {path:?}"))?;
        }
    }
    // Output that nobody reads any more, as after `| head`, is no error.
    _ = io::stdout().write_all(fly(&mut scene)?.as_bytes());
    Ok(())
}

fn add_town(scene: &mut Scene) -> Result<()> {
    let (walls, roof) =
        (Aabb::new(Vec3::splat(-3.0), Vec3::splat(3.0)), Transform::from_xyz(0.0, 6.0, 0.0));
    for plot in 0..10_000 {
        let place = Transform::from_xyz((plot % 100 * 12) as f32, 3.0, (plot / 100 * 12) as f32);
        let house = scene.spawn(Node::new(place).with_mesh(plot % 7, walls))?;
        scene.spawn(Node::new(roof).with_parent(house).with_mesh(7, walls))?;
    }
    Ok(())
}

/// Each box is an instance of one cube.
fn add_boxes(scene: &mut Scene, path: &Path) -> Result<()> {
    let bytes = std::fs::read(path)?;
    ensure!(bytes.len() % 24 == 0, "a box takes 24 bytes, but the file has {}", bytes.len());
    for numbers in bytes.as_chunks::<4>().0.as_chunks::<6>().0 {
        let [x, y, z, width, height, depth] = numbers.map(f32::from_le_bytes);
        let local = Transform::from_xyz(x, y, z).with_scale(Vec3::new(width, height, depth));
        scene.spawn(Node::new(local).with_mesh(0, Aabb::new(-Vec3::ONE, Vec3::ONE)))?;
    }
    Ok(())
}

/// Adds the model's nodes, at rest, and under those a node for each thing that they draw.
fn add_model(scene: &mut Scene, path: &Path) -> Result<()> {
    let (kernels, model) = (Kernels::detect(), Model::open(path)?);
    let skeleton = &model.skeleton;
    let joints = scene
        .spawn_hierarchy(skeleton.hierarchy(), |joint| Node::new(skeleton.rest_pose()[joint]))?;
    let mut pose = vec![Affine3::IDENTITY; skeleton.len()];
    Animator::new(kernels).pose(skeleton, &[], [PoseOutput::joints(&mut pose)]);

    let mut meshes = HashMap::new();
    for part in &model.primitives {
        let number = meshes.len() as u32;
        let around =
            || Aabb::from_points(part.vertices.positions.iter().copied()).unwrap_or_default();
        let (mesh, bounds) = *meshes.entry(part.source).or_insert_with(|| (number, around()));
        if let (Some((joint, place)), true) =
            (part.skin.joints().next(), part.vertices.joints.is_empty())
        {
            scene.spawn(
                Node::new(Transform::from_affine3(place))
                    .with_parent(joints[joint])
                    .with_mesh(mesh, bounds),
            )?;
        } else {
            // Skinning takes the vertices to world space.
            let palette =
                Vec::from_iter(part.skin.joints().map(|(joint, bind)| pose[joint] * bind));
            let mut points = vec![Vec3::ZERO; part.mesh.len()];
            kernels.skin(&part.mesh, &palette, &part.morph_weights, Skinned::new(&mut points));
            scene.spawn(
                Node::default().with_mesh(mesh, Aabb::from_points(points).unwrap_or_default()),
            )?;
        }
    }
    Ok(())
}

/// Goes once round the middle of the scene, looking inwards, and returns a table.
fn fly(scene: &mut Scene) -> Result<String> {
    scene.update();
    let boxes = scene.nodes().filter_map(|node| scene.world_bounds(node).ok());
    let all = boxes.filter(|it| it.is_finite()).fold(Aabb::EMPTY, Aabb::union);
    let size = all.size().max_element();
    ensure!(size > 0.0, "there is nothing to draw");

    let (hand, depth) = (Handedness::Right, DepthRange::OneToZero);
    let window = Viewport::new(Vec2::ZERO, Vec2::new(1920.0, 1080.0), YAxis::Down)?;
    let lens = Mat4::perspective(1.0, window.aspect_ratio(), size / 1e4, size, hand, depth)?;
    let (sun, bands) =
        (Sun::new(Vec3::new(0.4, -1.0, 0.3), 2048)?, LodBands::new([size / 8.0, size / 3.0])?);
    let (mut lists, mut instances) = (DrawLists::default(), Vec::<[f32; 12]>::new());

    let mut table = format!(
        "{} nodes. Each view has its instances, and then its draws.\n\nframe {:>14}",
        scene.len(),
        "camera"
    );
    table.extend((0..CASCADES).map(|cascade| format!("{:>13} {cascade}", "cascade")));
    table += "      µs\n";
    for frame in 0..FRAMES {
        let turn = Quat::from_rotation_y(TAU * frame as f32 / FRAMES as f32);
        let camera = Camera::new(
            all.center() + turn * Vec3::Z * (size / 4.0),
            turn,
            lens,
            hand,
            depth,
            window,
        )?;
        let mut views = vec![DrawView::camera(&camera).with_detail(&bands)];
        for slice in Cascade::split(size / 1e4..size / 2.0, CASCADES, 0.7)? {
            views.push(DrawView::cascade(&sun.cascade(&camera, slice)?).with_detail(&bands));
        }

        let start = Instant::now();
        scene.update().draw(&views, &mut lists, &mut instances)?;
        let time = start.elapsed().as_micros();

        table += &format!("{frame:>5}");
        table.extend((0..views.len()).map(|view| {
            format!("{:>9} {:>5}", lists.instances(view).len(), lists.draws(view).len())
        }));
        table += &format!("{time:>8}\n");
    }
    Ok(table)
}
