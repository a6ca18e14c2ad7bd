//! CI runs this with `.ci/unoptimised.toml`, where stack frames are largest.

use swathe_catalogue::{Layout, Plan, passes};

use crate::support::all_kernels;

#[test]
fn every_pass_runs_on_a_small_stack() {
    for pass in passes() {
        let thread = std::thread::Builder::new().name(pass.name.to_owned()).stack_size(256 * 1024);
        let run = move || {
            for layout in Layout::ALL {
                let mut trial = pass.trial(Plan { hostile: true, ..Plan::new(70, layout) });
                all_kernels().for_each(|kernels| trial.check(kernels).unwrap());
            }
        };
        thread.spawn(run).unwrap().join().unwrap();
    }
}
