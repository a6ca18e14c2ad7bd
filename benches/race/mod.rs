//! One pass on each backend and layout, beside its peers. Both benchmarks time these.

mod peers;

use std::hint::black_box;

use bytemuck::Pod;
#[allow(unused_imports, reason = "only the tables of ratios go by subject")]
pub use peers::subjects;
use swathe::{Backend, Kernels};
use swathe_catalogue::{Layout, Pass, Plan, Random};

/// The size at which every pass is timed. Its data fits in a level-2 cache.
pub const STANDARD_SIZE: usize = 16_384;
/// The passes that are timed at other sizes too.
pub const HEADLINE: [&str; 3] = ["transform_points", "points_in_cone", "damp/vec3"];

/// Who runs a loop.
#[derive(Clone, Copy, PartialEq)]
pub enum Team {
    Swathe(Backend, Layout),
    /// What a game would write without swathe. A pass is judged against the fastest of these.
    Peer,
    /// `memcpy`, or a loop over swathe's single values.
    Yardstick,
}

/// One loop over its own copy of the data.
pub struct Runner {
    pub name: String,
    #[allow(dead_code, reason = "only the table of ratios tells the teams apart")]
    pub team: Team,
    pub run: Box<dyn FnMut()>,
}

/// The loops that do one pass's work.
pub struct Race {
    pub runners: Vec<Runner>,
    len: usize,
    random: Random,
}

impl Race {
    /// Enters swathe in each of `ways`, and then the peers.
    pub fn new(pass: &Pass, len: usize, ways: &[(Backend, Layout)]) -> Self {
        let mut race = Self { runners: Vec::new(), len, random: Random::new(0, false) };
        for &(backend, layout) in ways {
            let kernels = Kernels::with_backend(backend).expect("it is available");
            let (name, mut trial) =
                (format!("{backend} {}", layout.name()), pass.trial(Plan::new(len, layout)));
            race.add(Team::Swathe(backend, layout), &name, move || trial.run(kernels));
        }
        peers::enter(pass.name, &mut race);
        race
    }

    /// Draws a value for each entity, as the peer's type of the same size.
    fn draw<T: Pod, P: Pod>(&mut self, mut draw: impl FnMut(&mut Random) -> T) -> Vec<P> {
        let values: Vec<T> = (0..self.len).map(|_| draw(&mut self.random)).collect();
        values.into_iter().map(bytemuck::cast).collect()
    }

    fn add(&mut self, team: Team, name: &str, run: impl FnMut() + 'static) {
        self.runners.push(Runner { name: name.to_owned(), team, run: Box::new(run) });
    }

    /// Adds the loop `out[i] = f(a[i])`. The compiler sees it whole, and may vectorise it.
    fn map<A: Copy + 'static, R: Copy + 'static>(
        &mut self,
        team: Team,
        name: &str,
        a: Vec<A>,
        f: impl Fn(A) -> R + Copy + 'static,
    ) {
        self.map2(team, name, vec![(); a.len()], a, move |(), a| f(a));
    }

    /// Adds the loop `out[i] = f(a[i], b[i])`.
    fn map2<A: Copy + 'static, B: Copy + 'static, R: Copy + 'static>(
        &mut self,
        team: Team,
        name: &str,
        a: Vec<A>,
        b: Vec<B>,
        f: impl Fn(A, B) -> R + Copy + 'static,
    ) {
        let out: Vec<R> = a.iter().zip(&b).map(|(&a, &b)| f(a, b)).collect();
        self.update2(team, name, out, a, b, move |_, a, b| f(a, b));
    }

    /// Adds the loop `state[i] = f(state[i], a[i])`.
    fn update<S: Copy + 'static, A: Copy + 'static>(
        &mut self,
        team: Team,
        name: &str,
        state: Vec<S>,
        a: Vec<A>,
        f: impl Fn(S, A) -> S + Copy + 'static,
    ) {
        self.update2(team, name, state, vec![(); a.len()], a, move |state, (), a| f(state, a));
    }

    /// Adds the loop `state[i] = f(state[i], a[i], b[i])`.
    fn update2<S: Copy + 'static, A: Copy + 'static, B: Copy + 'static>(
        &mut self,
        team: Team,
        name: &str,
        mut state: Vec<S>,
        a: Vec<A>,
        b: Vec<B>,
        f: impl Fn(S, A, B) -> S + Copy + 'static,
    ) {
        self.add(team, name, move || each(black_box(&mut state), &a, &b, f));
    }

    /// Adds a copy of `floats` numbers an entity: the floor for a pass that reads and writes as much.
    fn memcpy(&mut self, floats: usize) {
        // Some CPUs copy many times slower between addresses at nearly the same offset in a page.
        let count = floats * self.len;
        let mut buffer = vec![1.0_f32; 2 * count + 2048];
        self.add(Team::Yardstick, "memcpy", move || {
            let (from, to) =
                black_box(&mut buffer).split_at_mut(count.next_multiple_of(1024) + 512);
            to[..count].copy_from_slice(&from[..count]);
        });
    }
}

/// As arguments, the slices are known not to overlap each other or `f`'s constants.
#[inline(never)]
fn each<S: Copy, A: Copy, B: Copy>(state: &mut [S], a: &[A], b: &[B], f: impl Fn(S, A, B) -> S) {
    for ((state, &a), &b) in state.iter_mut().zip(a).zip(b) {
        *state = f(*state, a, b);
    }
}
