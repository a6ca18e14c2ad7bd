use swathe::{Batch, Mat4, Vec3, Vec3Batch};
use swathe_catalogue::Random;

#[test]
fn a_batch_behaves_like_a_vec() {
    let mut random = Random::new(7, false);
    let (mut batch, mut model) = (Vec3Batch::new(), Vec::new());
    for _ in 0..3000 {
        let value: Vec3 = random.point();
        let [index, other] = [(); 2].map(|()| random.bits() as usize % model.len().max(1));
        match random.bits() % 16 {
            0 => assert_eq!(batch.pop(), model.pop()),
            1 if !model.is_empty() => {
                assert_eq!(batch.swap_remove(index), model.swap_remove(index))
            }
            2 if !model.is_empty() => (batch.set(index, value), model[index] = value).0,
            3 if !model.is_empty() => (batch.swap(index, other), model.swap(index, other)).0,
            4 => (batch.resize(index + 90, value), model.resize(index + 90, value)).0,
            5 => (batch.truncate(index + 50), model.truncate(index + 50)).0,
            6 => (batch.retain(|v| v.x < 80.0), model.retain(|v| v.x < 80.0)).0,
            7 => (batch.extend(&[value; 21]), model.extend(&[value; 21])).0,
            8 => batch.shrink_to_fit(),
            _ => (batch.push(value), model.push(value)).0,
        }
        assert_eq!(batch.to_vec(), model);
        assert_eq!(batch.get(model.len()), None);
        assert!(batch.capacity() >= batch.len());
        let range = index.min(other).min(model.len())..index.max(other).min(model.len());
        assert!(batch.slice(range.clone()).iter().rev().eq(model[range].iter().rev().copied()));
    }
}

#[test]
fn packets_go_both_ways() {
    let mut random = Random::new(7, false);
    for len in 0..20 {
        let batch: Vec3Batch = (0..len).map(|_| random.point::<Vec3>()).collect();
        let packets = batch.to_packets();
        let lanes: Vec<Vec3> =
            packets.iter().flat_map(|&packet| <[Vec3; 8]>::from(packet)).collect();
        assert_eq!(lanes[..len], batch.to_vec());
        assert!(lanes[len..].iter().all(|&spare| spare == Vec3::ZERO));

        let mut back = Vec3Batch::from_packets(&packets);
        assert_eq!(back.len(), len.next_multiple_of(8));
        back.truncate(len);
        assert_eq!(back, batch);
    }
}

#[test]
fn columns_are_aligned_and_staggered() {
    for len in [256, 1024, 16_384, 65_536] {
        let batch = Batch::<Mat4>::zeros(len);
        let mut starts = batch.columns().map(|column| column.as_ptr().addr() % 4096).to_vec();
        assert!(starts.iter().all(|start| start % 64 == 0));
        starts.sort_unstable();
        starts.dedup();
        assert_eq!(starts.len(), 16, "at {len} entities");
    }
}

#[test]
fn columns_can_be_written() {
    let mut batch = Vec3Batch::zeros(3);
    batch.columns_mut()[1][2] = 5.0;
    assert_eq!(batch.get(2), Some(Vec3::Y * 5.0));
}

#[test]
#[should_panic = "the len is 2 but the index is 2"]
fn spare_capacity_cannot_be_set() {
    Vec3Batch::zeros(2).set(2, Vec3::X);
}

#[test]
#[should_panic = "out of range"]
fn spare_capacity_cannot_be_borrowed() {
    Vec3Batch::zeros(2).slice_mut(..3);
}

#[test]
#[should_panic = "capacity overflow"]
fn an_impossible_size_is_refused() {
    Vec3Batch::zeros(1).reserve(usize::MAX);
}

#[test]
fn integers_are_not_compared_as_floats() {
    assert_eq!(Batch::filled(3, u32::MAX), Batch::filled(3, u32::MAX));
    assert_ne!(Batch::filled(3, 0_u32), Batch::filled(3, 1 << 31));
}

#[test]
fn arrays_and_vectors_convert() {
    assert_eq!(Vec3Batch::from(Vec3::AXES).to_vec(), Vec3::AXES);
    assert_eq!(Vec3Batch::from(Vec3::AXES.to_vec()).to_vec(), Vec3::AXES);
}
