//! The plugin in headless apps, mostly against stock Bevy.

mod animation;
mod batches;
mod compare;
mod copies;
mod edits;
mod headless;
mod hierarchy;
mod occlusion;
#[cfg(feature = "picking")]
mod picking;
mod setup;
mod shapes;
mod spatial;
mod switch;
mod triangles;
mod twins;
mod upkeep;

use bevy_app::App;
use swathe_bevy::SwathePlugin;

fn app_with(plugin: Option<SwathePlugin>) -> App {
    let mut app = App::new();
    headless::add_bevy(&mut app);
    if let Some(plugin) = plugin {
        app.add_plugins(plugin);
    }
    app
}
