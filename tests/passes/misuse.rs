//! Lengths that differ.

use std::panic::{AssertUnwindSafe, catch_unwind};

use swathe::{Kernels, Mat4, Vec3};
use swathe_catalogue::{Layout, Plan, passes};

#[test]
fn every_pass_names_itself_and_both_lengths_before_it_writes() {
    for pass in passes() {
        let method = pass.name.split('/').next().unwrap();
        let arguments = pass.argument_count();
        for position in (0..arguments).filter(|_| arguments > 1) {
            let mut trial =
                pass.trial(Plan { too_long: Some(position), ..Plan::new(40, Layout::Rows) });
            let before = trial.results();
            let panic = catch_unwind(AssertUnwindSafe(|| trial.run(Kernels::detect())));
            let message = panic.expect_err(pass.name).downcast::<String>().unwrap();
            let named = message.starts_with(&format!("{method}:"))
                && message.contains("40")
                && message.contains("41");
            assert!(named, "{}: {message}", pass.name);
            assert_eq!(trial.results(), before, "{} wrote before it panicked", pass.name);
        }
    }
}

#[test]
#[should_panic = "transform_points: lengths differ: it writes 2 entities, but an argument has 3"]
fn the_message_reads_well() {
    Kernels::detect().transform_points(&Mat4::IDENTITY, &[Vec3::X; 3], &mut [Vec3::X; 2]);
}

#[test]
#[should_panic = "damp: lengths differ"]
fn a_pass_with_nothing_to_do_still_checks() {
    Kernels::detect().damp(&mut [0.0; 2], &[0.0; 3], 5.0, 0.0);
}

#[test]
fn a_list_to_write_to_has_no_index_twice() {
    for (len, list) in [(9, [1, 4, 4]), (9, [4, 1, 4]), (100_000, [4, 99_999, 4])] {
        let mut values = vec![0.0; len];
        let message =
            crate::support::panic_of(|| _ = swathe::PickedMut::<f32>::new(&mut values, &list));
        assert!(message.contains("the list has 4 twice"), "{message}");
        _ = swathe::PickedMut::<f32>::new(&mut values, &[list[1], 0, 5]);
    }
}
