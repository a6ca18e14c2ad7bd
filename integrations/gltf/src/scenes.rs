//! Which of a file's nodes are drawn.

use swathe::Skeleton;

use crate::error::{Context, Result};
use crate::file::File;
use crate::json::{Whole, look_up};

/// Which nodes a [`Model`](crate::Model) has the primitives of. Its skeleton and its clips always have all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scene {
    /// Those that a viewer shows: the visible nodes of the file's default scene. If the file names no
    /// default, that is its first scene that has nodes. If it has no such scene, all visible nodes count.
    #[default]
    Default,
    /// The visible nodes of the scene at this index.
    Index(usize),
    /// Every node, even one that is hidden or is in no scene.
    All,
}

/// Returns the nodes that are drawn, in rising order.
pub(crate) fn drawn(file: &File, skeleton: &Skeleton, choice: Scene) -> Result<Vec<usize>> {
    let (nodes, scenes, hierarchy) =
        (&file.document.nodes, &file.document.scenes, skeleton.hierarchy());
    let scene = match (choice, file.document.scene) {
        (Scene::All, _) => return Ok((0..nodes.len()).collect()),
        (Scene::Index(index), _) => Some(Whole(index)),
        (Scene::Default, Some(_)) if scenes.is_empty() => {
            file.mend("it names a default scene but has none, so every node is drawn");
            None
        }
        (Scene::Default, named) => {
            named.or(scenes.iter().position(|it| !it.nodes.is_empty()).map(Whole))
        }
    };

    let mut is_listed = vec![scene.is_none(); skeleton.len()];
    if let Some(scene) = scene {
        let (index, scene) = look_up("scene", scene, scenes)?;
        for &node in &scene.nodes {
            is_listed[look_up("node", node, nodes).context(format_args!("scene {index}"))?.0] =
                true;
        }
    }

    let (mut drawn, mut to_visit) =
        (Vec::new(), Vec::from_iter(hierarchy.roots().map(|it| (it, false))));
    while let Some((joint, is_below_a_listed)) = to_visit.pop() {
        // A joint past the nodes holds part of a sheared matrix.
        let node = nodes.get(joint);
        if node.is_some_and(|it| it.extensions.visibility.visible == Some(false)) {
            continue;
        }
        let is_in_scene = is_below_a_listed || is_listed[joint];
        drawn.extend(node.filter(|_| is_in_scene).map(|_| joint));
        to_visit.extend(hierarchy.children(joint).map(|child| (child, is_in_scene)));
    }
    drawn.sort_unstable();
    Ok(drawn)
}
