use swathe_scalar::{NoiseError, NoiseGrid, Vec2, Vec3};

#[test]
fn x_changes_fastest() {
    let grid =
        NoiseGrid::volume(Vec3::new(1.0, 2.0, 3.0), Vec3::new(0.5, -1.0, 10.0), [3, 2, 2]).unwrap();
    let mut points = grid.points();
    for z in [3.0, 13.0] {
        for y in [2.0, 1.0] {
            for x in [1.0, 1.5, 2.0] {
                assert_eq!(points.next(), Some(Vec3::new(x, y, z)));
            }
        }
    }
    assert_eq!((points.next(), grid.point(12)), (None, None));
}

#[test]
fn no_error_builds_up_along_a_row() {
    let line = NoiseGrid::line(0.0, 0.1, 1 << 24).unwrap();
    assert_eq!(line.point(10_000_000), Some(1e6));
}

#[test]
fn a_grid_may_be_empty_but_not_too_large() {
    let volume = |size| NoiseGrid::volume(Vec3::ZERO, Vec3::ONE, size);
    let empty = volume([1 << 24, 1 << 24, 0]).unwrap();
    assert!(empty.is_empty() && empty.point(0).is_none() && empty.points().len() == 0);

    let largest = NoiseGrid::plane(Vec2::ZERO, Vec2::ONE, [65_535, 65_537]).unwrap();
    assert_eq!(largest.point(largest.len() - 1), Some(Vec2::new(65_534.0, 65_536.0)));
    for size in [[65_536, 65_536, 1], [1, (1 << 24) + 1, 1], [u32::MAX; 3]] {
        assert_eq!(volume(size), Err(NoiseError::GridSize(size)));
    }
}
