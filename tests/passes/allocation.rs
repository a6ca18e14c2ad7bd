use swathe_catalogue::{Layout, Plan, passes};

use crate::support::all_kernels;

#[test]
fn no_pass_allocates() {
    assert_eq!(allocation_counter::measure(|| drop(std::hint::black_box(vec![1]))).count_total, 1);
    for pass in passes() {
        for layout in Layout::ALL {
            let mut trial = pass.trial(Plan::new(1003, layout));
            for kernels in all_kernels() {
                let allocations = allocation_counter::measure(|| trial.run(kernels)).count_total;
                assert_eq!(allocations, 0, "{} on {}", pass.name, kernels.backend());
            }
        }
    }
}
