//! A scene graph as a game on glam would write it: linked lists of children, walked from the
//! highest changed nodes. The game `world` uses it too.

use glam::{Affine3A, Quat, Vec3};

pub const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub struct Local {
    pub translation: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
}

impl From<swathe::Transform> for Local {
    fn from(swathe::Transform { translation, rotation, scale }: swathe::Transform) -> Self {
        let rotation = Quat::from_array(rotation.to_array());
        Self { translation: bytemuck::cast(translation), rotation, scale: bytemuck::cast(scale) }
    }
}

#[derive(Clone, Copy)]
pub struct Node {
    pub parent: u32,
    pub first_child: u32,
    pub next: u32,
    previous: u32,
}

pub const LOOSE: Node = Node { parent: NONE, first_child: NONE, next: NONE, previous: NONE };

pub struct Linked {
    pub nodes: Vec<Node>,
    /// A bit for each node, so that the changed ones come up in the order of memory.
    pub changed: Vec<u64>,
    stack: Vec<u32>,
}

impl Linked {
    pub fn new(parents: &[Option<usize>]) -> Self {
        let (nodes, changed) = (vec![LOOSE; parents.len()], vec![0; parents.len().div_ceil(64)]);
        let mut graph = Self { nodes, changed, stack: Vec::new() };
        // Each goes to the front of its list, so this leaves the lists in rising order.
        for (node, parent) in parents.iter().enumerate().rev() {
            graph.set_parent(node as u32, parent.map_or(NONE, |parent| parent as u32));
        }
        graph
    }

    pub fn mark(&mut self, node: u32) {
        self.changed[node as usize / 64] |= 1 << (node % 64);
    }

    fn lineage(&self, node: u32) -> impl Iterator<Item = u32> {
        let some = |node: u32| (node != NONE).then_some(node);
        std::iter::successors(some(node), move |&node| some(self.nodes[node as usize].parent))
    }

    /// Returns false, and does nothing, if that would make a cycle.
    pub fn set_parent(&mut self, node: u32, parent: u32) -> bool {
        if self.lineage(parent).any(|ancestor| ancestor == node) {
            return false;
        }
        let Node { parent: old, first_child, next, previous } = self.nodes[node as usize];
        if previous != NONE {
            self.nodes[previous as usize].next = next;
        } else if old != NONE {
            self.nodes[old as usize].first_child = next;
        }
        if next != NONE {
            self.nodes[next as usize].previous = previous;
        }
        let mut next = NONE;
        if parent != NONE {
            next = std::mem::replace(&mut self.nodes[parent as usize].first_child, node);
        }
        if next != NONE {
            self.nodes[next as usize].previous = node;
        }
        self.nodes[node as usize] = Node { parent, first_child, next, previous: NONE };
        self.mark(node);
        true
    }

    /// Works out the changed nodes and their descendants, each once, and lists them.
    pub fn propagate(&mut self, locals: &[Local], world: &mut [Affine3A], written: &mut Vec<u32>) {
        written.clear();
        for index in 0..self.changed.len() {
            let mut word = self.changed[index];
            while word != 0 {
                let top = index as u32 * 64 + word.trailing_zeros();
                word &= word - 1;
                let is_changed =
                    |node: u32| self.changed[node as usize / 64] >> (node % 64) & 1 == 1;
                if !self.lineage(top).skip(1).any(is_changed) {
                    self.walk(top, locals, world, written);
                }
            }
        }
        self.changed.fill(0);
    }

    fn walk(&mut self, top: u32, locals: &[Local], world: &mut [Affine3A], written: &mut Vec<u32>) {
        self.stack.push(top);
        while let Some(index) = self.stack.pop() {
            let Local { translation, rotation, scale } = locals[index as usize];
            let local = Affine3A::from_scale_rotation_translation(scale, rotation, translation);
            let node = self.nodes[index as usize];
            world[index as usize] =
                world.get(node.parent as usize).map_or(local, |parent| *parent * local);
            written.push(index);
            if index != top && node.next != NONE {
                self.stack.push(node.next);
            }
            if node.first_child != NONE {
                self.stack.push(node.first_child);
            }
        }
    }
}
