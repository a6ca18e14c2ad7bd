use swathe::Mask;
use swathe_catalogue::Random;

#[track_caller]
fn assert_holds(mask: &Mask, model: &[bool]) {
    let ones: Vec<usize> = (0..model.len()).filter(|&index| model[index]).collect();
    assert!(mask.iter().eq(model.iter().copied()));
    // This would show a spare bit too.
    assert_eq!(mask.iter_ones().collect::<Vec<_>>(), ones);
    assert_eq!([mask.count_ones(), mask.iter_ones().count()], [ones.len(); 2]);
    assert_eq!((mask.any(), mask.all()), (!ones.is_empty(), ones.len() == model.len()));
    assert_eq!(mask.words().len(), model.len().div_ceil(64));
    assert_eq!(mask.get(model.len()), None);
}

#[test]
fn a_mask_behaves_like_a_vec_of_bools() {
    let mut random = Random::new(3, false);
    let (mut mask, mut model) = (Mask::default(), Vec::new());
    for _ in 0..3000 {
        let (value, len) = (random.pick(&[true, false]), random.bits() as usize % 200);
        let index = len % model.len().max(1);
        match random.bits() % 12 {
            0 => (mask.resize(len, value), model.resize(len, value)).0,
            1 => (mask.fill(value), model.fill(value)).0,
            2 => (mask.invert(), model.iter_mut().for_each(|bit| *bit ^= true)).0,
            3 | 4 if !model.is_empty() => {
                assert_eq!(mask.swap_remove(index), model.swap_remove(index))
            }
            5..9 if !model.is_empty() => (mask.set(index, value), model[index] = value).0,
            _ => (mask.push(value), model.push(value)).0,
        }
        assert_holds(&mask, &model);
    }
}

#[test]
fn set_operations_work_bit_by_bit() {
    let mut random = Random::new(3, false);
    for len in 0..=130 {
        let [a, b]: [Mask; 2] =
            [(); 2].map(|()| (0..len).map(|_| random.pick(&[true, false])).collect());
        let model = |operation: fn(bool, bool) -> bool| -> Vec<bool> {
            a.iter().zip(b.iter()).map(|(a, b)| operation(a, b)).collect()
        };
        assert_holds(&(&a & &b), &model(|a, b| a & b));
        assert_holds(&(&a | &b), &model(|a, b| a | b));
        assert_holds(&(&a ^ &b), &model(|a, b| a ^ b));
        assert_holds(&(&a - &b), &model(|a, b| a & !b));
        assert_holds(&!&a, &model(|a, _| !a));
        let mut copy = a.clone();
        copy.copy_from(&b);
        assert_eq!(copy, b);
    }
}

#[test]
#[should_panic = "Mask & Mask: lengths differ: it writes 3 entities, but an argument has 4"]
fn masks_of_different_lengths_do_not_combine() {
    let _ = &Mask::new(3) & &Mask::new(4);
}

#[test]
fn shortening_leaves_no_bit_behind() {
    let mut mask = Mask::filled(66, true);
    mask.set(65, false);
    mask.truncate(99);
    assert_eq!([mask.pop(), mask.pop()], [Some(false), Some(true)]);
    assert_holds(&mask, &[true; 64]);
    mask.truncate(1);
    assert_holds(&mask, &[true]);
    assert_eq!([mask.pop(), mask.pop()], [Some(true), None]);
}
