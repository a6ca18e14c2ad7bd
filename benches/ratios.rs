//! Every pass beside its peers, timed in turns, as a table of ratios.
//!
//! `cargo bench --bench ratios -- [PASS...] [SIZE...]`. A pass is named by the start of its name,
//! or exactly with a final `$`.

mod race;

use std::time::Duration;

use race::{HEADLINE, Race, SIZES, STANDARD_SIZE, Team};
use swathe::BuildInfo;
use swathe_catalogue::{Pass, passes, time_in_turns};

fn main() {
    let arguments = std::env::args().skip(1).filter(|argument| !argument.starts_with("--"));
    let (sizes, prefixes): (Vec<String>, Vec<String>) =
        arguments.partition(|word| word.parse::<usize>().is_ok());
    let sizes: Vec<usize> = sizes.iter().flat_map(|size| size.parse()).collect();

    let build = BuildInfo::CURRENT;
    println!("{}, {}, CPU features {}", build.compiler, build.target, build.cpu_features);
    println!("Nanoseconds an entity at best, and the speed-up over the fastest plain loop.");
    for pass in passes() {
        let name = format!("{}$", pass.name);
        if prefixes.is_empty() || prefixes.iter().any(|prefix| name.starts_with(prefix)) {
            let usual: &[usize] =
                if HEADLINE.contains(&pass.name) { &SIZES } else { &[STANDARD_SIZE] };
            if sizes.is_empty() { usual } else { &sizes }.iter().for_each(|&len| report(pass, len));
        }
    }
}

fn report(pass: &Pass, len: usize) {
    let mut runners = Race::new(pass, len).runners;
    let timings = time_in_turns(runners.len(), Duration::from_millis(500), |index, calls| {
        let run = &mut runners[index].run;
        (0..calls).for_each(|_| run());
    });
    let results = || runners.iter().zip(timings.iter().map(|timing| timing.best / len as f64));
    let plain = results()
        .filter(|(runner, _)| runner.team == Team::Plain)
        .map(|(_, time)| time)
        .reduce(f64::min);

    println!("\n{}, {len} entities", pass.name);
    let cells: Vec<String> = results()
        .map(|(runner, time)| {
            let ratio = plain.map(|plain| format!("{:.1}x", plain / time)).unwrap_or_default();
            format!("{:>16} {time:>6.3} {ratio:>5}", runner.name)
        })
        .collect();
    // A line for each layout, then the peers.
    for line in cells.chunks(swathe::Backend::available().count()) {
        println!("{}", line.join(" "));
    }
}
