//! The steps from a file to a model.

use std::path::Path;
use std::{fs, io};

use crate::budget::Budget;
use crate::clips::Clips;
use crate::error::{Context, fail};
use crate::file::{Fetch, File};
use crate::meshes::Meshes;
use crate::{Error, Model, Scene, container, nodes, scenes};

/// Loads models with other choices than those of [`Model::open`].
///
/// ```no_run
/// use swathe_gltf::{Loader, Scene};
///
/// let upload = Loader::new().scene(Scene::Index(1)).limit(64 << 20).open("upload.glb")?;
/// # Ok::<(), swathe_gltf::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Loader {
    scene: Scene,
    limit: usize,
}

impl Default for Loader {
    fn default() -> Self {
        Self::new()
    }
}

impl Loader {
    /// The [`limit`](Self::limit) unless you set another: 2 GiB.
    pub const DEFAULT_LIMIT: usize = 2 << 30;

    /// Makes a loader for the default scene, with the default limit.
    #[must_use]
    pub const fn new() -> Self {
        Self { scene: Scene::Default, limit: Self::DEFAULT_LIMIT }
    }

    /// Chooses which nodes' primitives to load.
    #[must_use]
    pub const fn scene(self, scene: Scene) -> Self {
        Self { scene, ..self }
    }

    /// Sets how many bytes a file may expand to: the file itself, its buffers, its decompressed data, the
    /// model, and the copies made on the way. A larger one is refused before the memory is taken.
    #[must_use]
    pub const fn limit(self, bytes: usize) -> Self {
        Self { limit: bytes, ..self }
    }

    /// Loads a `.gltf` or a `.glb` file. It reads buffers only from the file's folder and those below it.
    ///
    /// # Errors
    ///
    /// If a file cannot be read, is damaged, is past the limit, names a buffer outside its folder, or
    /// requires an unknown extension that may change its geometry.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Model, Error> {
        let path = path.as_ref();
        Budget::new(self.limit).spend(fs::metadata(path).map_or(0.0, |it| it.len() as f64))?;
        // A pipe has no length, so the limit also ends the reading.
        let bytes = container::read(path, self.limit)?;
        let folder =
            path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
        self.read(&bytes, &mut |name, len| container::read_within(folder, name, len))
    }

    /// Loads a file that is in memory, and that has all its buffers within it.
    ///
    /// # Errors
    ///
    /// As for [`open`](Self::open), or if it needs a buffer in another file.
    pub fn load(&self, bytes: &[u8]) -> Result<Model, Error> {
        self.read(bytes, &mut |name, _| {
            fail!("it is in the file {name:?}, so the model must be opened by its path")
        })
    }

    /// Loads a file that is in memory, and calls `read` once for each other file that it needs.
    ///
    /// `read` gets the URI that the file gives, with its percent escapes decoded and with `/` between its
    /// parts. That may be any path or URL, so `read` decides what a file may reach.
    ///
    /// ```no_run
    /// # use std::{collections::HashMap, io};
    /// # let archive: HashMap<String, Vec<u8>> = HashMap::new();
    /// let read = |name: &str| archive.get(name).cloned().ok_or(io::Error::from(io::ErrorKind::NotFound));
    /// let fox = swathe_gltf::Loader::new().load_with(&read("fox.gltf")?, read)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the file is damaged, is past the limit or requires an unknown extension, or if `read` fails.
    pub fn load_with(
        &self,
        bytes: &[u8],
        mut read: impl FnMut(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Model, Error> {
        self.read(bytes, &mut |name, _| {
            read(name)
                .map_err(|error| Error::from_io(&error))
                .context(format_args!("cannot read {name:?}"))
        })
    }

    fn read<'a>(&self, bytes: &'a [u8], fetch: &'a mut Fetch<'a>) -> Result<Model, Error> {
        let file = File::parse(bytes, Budget::new(self.limit), fetch)?;
        let document = &file.document;
        file.each("node", &document.nodes, |it| check_weights(it.weights.as_deref()))?;
        file.each("mesh", &document.meshes, |it| check_weights(it.weights.as_deref()))?;

        file.budget.spend_on_rig(document)?;
        let skeleton = nodes::skeleton(&file)?;
        let drawn = scenes::drawn(&file, &skeleton, self.scene)?;
        file.budget.spend_on_meshes(document, &drawn)?;

        let (mut meshes, mut primitives) = (Meshes::new(&file, &skeleton), Vec::new());
        for joint in drawn {
            file.within("node", joint, || meshes.draw(joint, &mut primitives))?;
        }
        let clips = Clips::new(&file, &skeleton);
        let animations = file.each("animation", &document.animations, |it| clips.animation(it))?;
        let name = |joint| Some(document.nodes.get::<usize>(joint)?.name.as_ref()?.0.clone());
        let joint_names = (0..skeleton.len()).map(name).collect();
        Ok(Model { skeleton, joint_names, animations, primitives, mended: file.take_mended() })
    }
}

fn check_weights(weights: Option<&[f32]>) -> Result<(), Error> {
    match weights.unwrap_or_default().iter().position(|it| !it.is_finite()) {
        Some(index) => fail!("weight {index} is not finite as an f32"),
        None => Ok(()),
    }
}
