//! The times on screen.

use std::collections::VecDeque;
use std::time::Instant;

use bevy::app::MainScheduleOrder;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use swathe_bevy::SwatheEnabled;

/// A time is the median of so many frames.
const FRAMES: usize = 31;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
enum Clock {
    Start,
    Stop,
}

#[derive(Resource)]
struct Times {
    start: Instant,
    /// The latest milliseconds of `PostUpdate` and of the whole frame, with the plugin off and on.
    latest: [VecDeque<[f32; 2]>; 2],
}

pub fn plugin(app: &mut App) {
    let mut order = app.world_mut().resource_mut::<MainScheduleOrder>();
    order.insert_before(PostUpdate, Clock::Start);
    order.insert_after(PostUpdate, Clock::Stop);
    app.insert_resource(Times { start: Instant::now(), latest: default() })
        .add_systems(Clock::Start, |mut times: ResMut<Times>| times.start = Instant::now())
        .add_systems(Clock::Stop, record)
        .add_systems(Update, show);
    app.world_mut().spawn((
        Text::default(),
        Node { margin: UiRect::all(px(16)), padding: UiRect::all(px(12)), ..default() },
        BackgroundColor(Color::BLACK.with_alpha(0.85)),
    ));
}

fn record(mut times: ResMut<Times>, enabled: Res<SwatheEnabled>, time: Res<Time<Real>>) {
    let seconds = [times.start.elapsed().as_secs_f32(), time.delta_secs()];
    let latest = &mut times.latest[usize::from(enabled.0)];
    latest.push_front(seconds.map(|it| it * 1e3));
    latest.truncate(FRAMES);
}

fn show(
    times: Res<Times>,
    enabled: Res<SwatheEnabled>,
    meshes: Query<(), With<Mesh3d>>,
    mut text: Single<&mut Text>,
) {
    let row = |name: &str, is_on: bool| {
        let [update, frame] = [0, 1].map(|column| {
            let mut times =
                Vec::from_iter(times.latest[usize::from(is_on)].iter().map(|it| it[column]));
            times.sort_by(f32::total_cmp);
            times.get(times.len() / 2).map_or("-".into(), |median| format!("{median:.1} ms"))
        });
        let mark = if is_on == enabled.0 { '>' } else { ' ' };
        format!("{mark} {name:<6}{update:>13}{frame:>13}")
    };
    let (count, bevy, swathe) = (meshes.count(), row("Bevy", false), row("swathe", true));
    text.0 = format!(
        "{count} meshes. Space switches.\n\n{:>21}{:>13}\n{bevy}\n{swathe}",
        "PostUpdate", "frame"
    );
}
