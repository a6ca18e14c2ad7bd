//! Which cases a run times.

use anyhow::{Result, ensure};
use swathe_catalogue::Layout::{self, Columns, Rows};

use super::{Case, Options};
use crate::{headline, host, output, text};

/// From one vector's worth to main memory.
const ALL_SIZES: &[u64] = &[16, 128, 1024, 16_384, 262_144, 4_000_000];

/// Returns the cases in the report's order. Those of one pass are together.
pub fn cases(options: &Options) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for pass in options.selection.passes()? {
        let featured =
            !options.selection.passes.is_empty() || headline::PASSES.contains(&pass.name);
        let traffic = pass.traffic();
        for threads in given_or(&options.threads, &[1]) {
            let mut sizes = given_or(&options.sizes, usual_sizes(options.quick, featured, threads));
            sizes.sort_unstable();
            for layout in given_or(&options.layouts, usual_layouts(options.quick, featured)) {
                cases.extend(
                    sizes.iter().map(|&size| Case::new(pass, traffic, layout, size, threads)),
                );
            }
        }
    }

    let free = host::free_memory();
    let (cases, too_large): (Vec<_>, Vec<_>) = cases.into_iter().partition(|case| fits(case, free));
    if let Some(case) = too_large.first() {
        let reason = format!(
            "{} entities of {} do not fit in memory: they need about {}",
            text::grouped(case.size),
            case.pass.name,
            text::bytes(case.memory())
        );
        // A small machine still gets a report, unless the size was asked for.
        ensure!(options.sizes.is_empty() && !cases.is_empty(), reason);
        output::tell(&format!(
            "warning: leaving out {}; {reason}",
            text::count(too_large.len(), "case")
        ));
    }
    Ok(cases)
}

fn usual_sizes(quick: bool, featured: bool, threads: usize) -> &'static [u64] {
    // A small batch stays on the calling thread, so it says nothing about the others.
    match (threads, featured, quick) {
        (2.., true, _) => &[262_144, 4_000_000],
        (2.., false, _) => &[262_144],
        (_, true, _) => ALL_SIZES,
        (_, false, true) => &[16_384],
        (_, false, false) => &[128, 1024, 16_384, 262_144],
    }
}

fn usual_layouts(quick: bool, featured: bool) -> &'static [Layout] {
    match (quick, featured) {
        (true, _) => &[Columns],
        (false, false) => &[Columns, Rows],
        (false, true) => &Layout::PER_ENTITY,
    }
}

/// Returns `given` without its repeats, or `usual` if it is empty.
fn given_or<T: Copy + PartialEq>(given: &[T], usual: &[T]) -> Vec<T> {
    let values = if given.is_empty() { usual } else { given };
    let firsts =
        values.iter().enumerate().filter(|&(index, value)| !values[..index].contains(value));
    firsts.map(|(_, &value)| value).collect()
}

fn fits(case: &Case, free: Option<u64>) -> bool {
    // Reserving touches no page, and finds the limits on address space that the system's count omits.
    let can_reserve = || {
        let mut probe = Vec::<u8>::new();
        let reserved = probe.try_reserve_exact(case.memory() as usize).is_ok();
        std::hint::black_box(probe);
        reserved
    };
    free.is_none_or(|free| case.memory() <= free as f64) && can_reserve()
}
