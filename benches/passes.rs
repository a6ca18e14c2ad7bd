//! Every pass beside its peers, under criterion: `cargo bench --bench passes -- transform_points/`.

mod race;

use std::cell::{LazyCell, RefCell};
use std::time::Duration;

use criterion::{
    BenchmarkId, Criterion, SamplingMode, Throughput, criterion_group, criterion_main,
};
use race::{HEADLINE, Race, STANDARD_SIZE};
use swathe::Backend;
use swathe_catalogue::Layout;

/// From one vector's worth to main memory.
const SIZES: [usize; 6] = [16, 128, 1024, STANDARD_SIZE, 262_144, 4_000_000];

fn passes(criterion: &mut Criterion) {
    let on_every_backend = |layout| Backend::available().map(move |backend| (backend, layout));
    let ways = Vec::from_iter(Layout::PER_ENTITY.into_iter().flat_map(on_every_backend));
    for pass in swathe_catalogue::passes() {
        let mut group = criterion.benchmark_group(pass.name);
        group.sampling_mode(SamplingMode::Flat);
        let sizes: &[usize] = if HEADLINE.contains(&pass.name) { &SIZES } else { &[STANDARD_SIZE] };
        for &len in sizes {
            group.throughput(Throughput::Elements(len as u64));
            // Large inputs are slow to draw, so a race that is filtered out draws none.
            let race = LazyCell::new(|| RefCell::new(Race::new(pass, len, &ways)));
            for (index, runner) in Race::new(pass, 0, &ways).runners.iter().enumerate() {
                group.bench_function(BenchmarkId::new(&runner.name, len), |bencher| {
                    bencher.iter(&mut race.borrow_mut().runners[index].run);
                });
            }
        }
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(50))
        .measurement_time(Duration::from_millis(250))
        .nresamples(2000);
    targets = passes
}
criterion_main!(benches);
