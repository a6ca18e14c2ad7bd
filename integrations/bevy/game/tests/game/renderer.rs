//! `DefaultPlugins`, drawing to an image.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::texture::GpuImage;
use bevy::render::{RenderApp, RenderPlugin};
use bevy::time::TimeUpdateStrategy;
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use swathe_bevy::SwathePlugin;

/// A row is a whole number of the blocks that a GPU copies.
const WIDTH: u32 = 320;
const HEIGHT: u32 = 240;

pub struct Renderer {
    pub app: App,
    pub target: Handle<Image>,
}

impl Renderer {
    pub fn new(plugin: Option<SwathePlugin>) -> Self {
        let window = WindowPlugin {
            primary_window: None,
            exit_condition: ExitCondition::DontExit,
            ..default()
        };
        let render = RenderPlugin { synchronous_pipeline_compilation: true, ..default() };
        // Each frame is drawn before `update` returns, so that a picture belongs to a known frame.
        let plugins = DefaultPlugins.set(window).set(render).disable::<PipelinedRenderingPlugin>();
        let plugins = plugins.disable::<WinitPlugin>();
        // A program has one logger.
        static HAS_LOGGER: AtomicBool = AtomicBool::new(false);
        let has_logger = HAS_LOGGER.swap(true, Ordering::Relaxed);
        let mut app = App::new();
        app.add_plugins(if has_logger { plugins.disable::<LogPlugin>() } else { plugins });
        plugin.map(|plugin| app.add_plugins(plugin));
        app.finish();
        app.cleanup();

        let mut image =
            Image::new_target_texture(WIDTH, HEIGHT, TextureFormat::Rgba8UnormSrgb, None);
        image.texture_descriptor.usage |= TextureUsages::COPY_SRC;
        let target = app.world_mut().resource_mut::<Assets<Image>>().add(image);
        Self { app, target }
    }

    /// Draws, with time standing still, until the shaders have loaded and the picture stays the same.
    pub fn warm_up(&mut self) {
        let (mut last, mut calm) = (self.draw(Duration::ZERO), 0);
        for _ in 0..200 {
            let picture = self.draw(Duration::ZERO);
            let pipelines = self.app.sub_app(RenderApp).world().resource::<PipelineCache>();
            let is_calm = picture == last && pipelines.waiting_pipelines().next().is_none();
            (last, calm) = (picture, if is_calm { calm + 1 } else { 0 });
            if calm == 3 {
                return;
            }
        }
        panic!("the picture does not settle: {}", last.save("unsettled").display());
    }

    /// Lets time pass, and draws a frame.
    pub fn draw(&mut self, time: Duration) -> Picture {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(time)).update();
        let world = self.app.sub_app(RenderApp).world();
        let device = world.resource::<RenderDevice>();
        let texture =
            &world.resource::<RenderAssets<GpuImage>>().get(&self.target).unwrap().texture;
        let buffer = device.create_buffer(&BufferDescriptor {
            label: None,
            size: (4 * WIDTH * HEIGHT).into(),
            usage: BufferUsages::COPY_DST | BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = TexelCopyBufferLayout { bytes_per_row: Some(4 * WIDTH), ..default() };
        let mut encoder = device.create_command_encoder(&default());
        let copy = TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), copy, texture.size());
        world.resource::<RenderQueue>().submit([encoder.finish()]);

        let bytes = buffer.slice(..);
        bytes.map_async(MapMode::Read, Result::unwrap);
        device.poll(PollType::wait_indefinitely()).unwrap();
        Picture(bytes.get_mapped_range().unwrap().as_chunks().0.to_vec())
    }
}

#[derive(PartialEq)]
pub struct Picture(Vec<[u8; 4]>);

impl Picture {
    /// Counts the pixels that differ at all.
    pub fn difference(&self, other: &Self) -> usize {
        self.0.iter().zip(&other.0).filter(|(a, b)| a != b).count()
    }

    /// Writes it to the target folder, for a look at what went wrong.
    pub fn save(&self, name: &str) -> PathBuf {
        let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.ppm"));
        let mut bytes = format!("P6 {WIDTH} {HEIGHT} 255\n").into_bytes();
        bytes.extend(self.0.iter().flat_map(|pixel| &pixel[..3]));
        std::fs::write(&path, bytes).unwrap();
        path
    }
}
