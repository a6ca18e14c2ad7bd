//! The city: blocks of four stepped towers, with trees, and traffic between them.

use bevy::prelude::*;

/// The distance from one street to the next.
const BLOCK: f32 = 50.0;

pub struct City {
    /// How many there are along a side.
    pub blocks: u16,
}

#[derive(Component)]
struct Car {
    speed: f32,
    /// How far from the middle of the city it leaves, to come in again on the other side.
    limit: f32,
}

impl Plugin for City {
    fn build(&self, app: &mut App) {
        let blocks = self.blocks;
        app.add_systems(Startup, move |world: &mut World| build(world, blocks));
        app.add_systems(Update, drive);
    }
}

fn build(world: &mut World, blocks: u16) {
    let mut paint = |hex| {
        MeshMaterial3d::<StandardMaterial>(world.add_asset(Color::from(Srgba::hex(hex).unwrap())))
    };
    let walls = ["d9d2c5", "b9c2cc", "c99a7b", "8fa3b5", "e8e4dc"].map(&mut paint);
    let bodies = ["d8382e", "f2c230", "2f6fd0"].map(&mut paint);
    let [road, pavement, leaves] = ["3c4046", "9a9a96", "4f8a45"].map(&mut paint);
    let cube = Mesh3d(
        world.add_asset(Cuboid::from_length(1.0).mesh().build().translated_by(Vec3::Y / 2.0)),
    );
    let slab = |paint: &MeshMaterial3d<_>, at: Vec3, size: Vec3| {
        (cube.clone(), paint.clone(), Transform::from_translation(at).with_scale(size))
    };
    let group = |at: Vec3| (Transform::from_translation(at), Visibility::default());

    let (mut rng, side) = (fastrand::Rng::with_seed(1), f32::from(blocks) * BLOCK);
    world.spawn(slab(&road, Vec3::NEG_Y, Vec3::new(side, 1.0, side)));
    for (column, row) in (0..blocks).flat_map(|column| (0..blocks).map(move |row| (column, row))) {
        let middle = Vec3::new(f32::from(column) + 0.5, 0.0, f32::from(row) + 0.5) * BLOCK
            - Vec3::new(side, 0.0, side) / 2.0;
        let tallest = 25.0 + 90.0 * (-middle.length() / 220.0).exp();
        world.spawn(group(middle)).with_children(|block| {
            block.spawn(slab(&pavement, Vec3::ZERO, Vec3::new(38.0, 0.3, 38.0)));
            for corner in [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]]
                .map(|[x, z]| Vec3::new(x, 0.0, z))
            {
                block.spawn(slab(&leaves, corner * 17.5 + Vec3::Y, Vec3::new(2.5, 4.0, 2.5)));
                let (wall, height) =
                    (&walls[rng.usize(..walls.len())], 6.0 + tallest * rng.f32().powi(3));
                block.spawn(group(corner * 8.5)).with_children(|tower| {
                    for (width, share) in [(14.0, 0.7), (10.0, 1.0), (3.0, 1.1)] {
                        tower.spawn(slab(
                            wall,
                            Vec3::ZERO,
                            Vec3::new(width, height * share, width),
                        ));
                    }
                });
            }
        });

        let heading = Quat::from_rotation_y(f32::from(rng.u8(..4)) * std::f32::consts::FRAC_PI_2);
        let lane = middle + heading * Vec3::new(BLOCK / 2.0 - 2.5, 0.0, (rng.f32() - 0.5) * BLOCK);
        let car = Car { speed: 8.0 + 8.0 * rng.f32(), limit: side / 2.0 };
        let body = &bodies[rng.usize(..bodies.len())];
        world.spawn((
            car,
            Transform::from_translation(lane).with_rotation(heading),
            Visibility::default(),
            children![
                slab(body, Vec3::Y * 0.3, Vec3::new(2.2, 1.0, 5.0)),
                slab(&walls[1], Vec3::Y * 1.3, Vec3::new(1.9, 0.7, 2.4)),
            ],
        ));
    }
}

fn drive(time: Res<Time>, mut cars: Query<(&Car, &mut Transform)>) {
    for (car, mut transform) in &mut cars {
        let ahead = *transform.forward();
        let has_left = transform.translation.dot(ahead) > car.limit;
        transform.translation +=
            ahead * if has_left { -2.0 * car.limit } else { car.speed * time.delta_secs() };
    }
}
