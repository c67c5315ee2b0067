//! The search tree: every state with the node that it came from.

use std::ops::Range;

use super::meter::Held;

/// Nodes are numbered in the order that they were added. The root is node 0.
pub(super) struct Tree<S> {
    nodes: Vec<(S, u32)>,
}

impl<S: Copy> Tree<S> {
    pub fn new(root: S) -> Self {
        Self { nodes: vec![(root, 0)] }
    }

    pub fn add(&mut self, state: S, parent: u32) -> u32 {
        self.nodes.push((state, parent));
        self.len() - 1
    }

    pub fn len(&self) -> u32 {
        self.nodes.len() as u32
    }

    pub fn truncate(&mut self, len: u32) {
        self.nodes.truncate(len as usize);
    }

    pub fn state(&self, node: u32) -> S {
        self.nodes[node as usize].0
    }

    pub fn states(&self, nodes: Range<u32>) -> impl Iterator<Item = S> {
        nodes.map(|node| self.state(node))
    }

    /// The states from the root to `node`.
    pub fn path(&self, node: u32) -> Vec<S> {
        let parent = |&node: &u32| (node != 0).then(|| self.nodes[node as usize].1);
        let mut path: Vec<S> =
            std::iter::successors(Some(node), parent).map(|node| self.state(node)).collect();
        path.reverse();
        path
    }

    pub fn held(&self) -> Held {
        Held::list::<(S, u32)>(self.nodes.capacity()).counting(self.nodes.len())
    }
}
