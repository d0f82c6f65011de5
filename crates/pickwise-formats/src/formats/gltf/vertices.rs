//! A primitive's vertices where they are drawn: moved by morph targets, and then by a skin's joints.

use glam::{DAffine3, DVec3};

use super::accessor::Accessor;
use super::primitive::{Attributes, Indices, POSITION};
use crate::Result;
use crate::parse::no_data::or_skipped;

/// How a node deforms its mesh when no animation plays.
#[derive(Clone, Copy)]
pub(super) struct Pose<'a> {
    /// The weight of each morph target.
    pub weights: &'a [f64],
    /// The matrix of each joint. Empty without a skin.
    pub joints: &'a [DAffine3],
}

pub(super) struct Vertices<'a> {
    pub indices: Indices<'a>,
    positions: Accessor<'a>,
    /// The displacements of each morph target that has a weight.
    morphs: Vec<(f64, Accessor<'a>)>,
    joints: &'a [DAffine3],
    /// Each vertex's joints and their weights, in sets of four.
    influences: Vec<(Accessor<'a>, Accessor<'a>)>,
}

impl<'a> Vertices<'a> {
    /// `None` for a primitive without positions.
    pub fn open(attributes: &Attributes<'a>, pose: Pose<'a>) -> Result<Option<Self>> {
        let Some(positions) = attributes.get(POSITION, 3..=3)? else { return Ok(None) };
        let (buffers, targets) = (attributes.buffers, &attributes.primitive.targets);
        let (mut morphs, mut influences) = (Vec::new(), Vec::new());
        for (target, &weight) in targets.iter().zip(pose.weights) {
            if let Some(index) = target.position.filter(|_| weight != 0.0) {
                morphs.push((weight, Accessor::new(buffers, index, 3..=3)?));
            }
        }
        while !pose.joints.is_empty()
            && let Some(joints) = attributes.get(&format!("JOINTS_{}", influences.len()), 4..=4)?
            && let Some(weights) = attributes.get(&format!("WEIGHTS_{}", influences.len()), 4..=4)?
        {
            influences.push((joints, weights));
        }
        let others = morphs.iter().map(|(_, moves)| moves).chain(influences.iter().flat_map(|(a, b)| [a, b]));
        if let Some(count) = others.map(|other| other.count).find(|&count| count < positions.count) {
            refuse!(Invalid, "a primitive has {} vertices, but morphs or skins {count}", positions.count);
        }
        let vertices = Self { indices: attributes.indices()?, positions, morphs, joints: pose.joints, influences };
        // Thousands of targets could share one accessor, so the work counts against the file's allowance.
        let steps = (vertices.morphs.len() + vertices.influences.len()) as u64;
        buffers.spend(steps.saturating_mul(vertices.corner_count() as u64) + targets.len() as u64)?;
        Ok(Some(vertices))
    }

    pub fn count(&self) -> usize {
        self.positions.count
    }

    pub fn corner_count(&self) -> usize {
        match &self.indices {
            Indices::InOrder => self.count(),
            Indices::Stored(indices) => indices.count,
            Indices::Draco(indices) => indices.len(),
        }
    }

    /// The vertex that a corner uses.
    pub fn index(&self, corner: usize) -> Result<usize> {
        let index = match &self.indices {
            Indices::InOrder => return Ok(corner),
            Indices::Stored(indices) => indices.vec4(corner).x,
            Indices::Draco(indices) => indices[corner].into(),
        };
        if index as usize as f64 != index || index as usize >= self.count() {
            refuse!(Invalid, "a primitive uses vertex {index}, but has only {}", self.count());
        }
        Ok(index as usize)
    }

    /// In the node's space; with a skin, in world space.
    pub fn position(&self, vertex: usize) -> Result<DVec3> {
        let stored = DVec3::from(or_skipped(self.positions.vec3(vertex).into()));
        let morphed = self.morphs.iter().fold(stored, |sum, (weight, moves)| sum + *weight * moves.vec3(vertex));
        let Some(first_joint) = self.joints.first() else { return Ok(morphed) };
        let (mut sum, mut total) = (DVec3::ZERO, 0.0);
        for (joints, weights) in &self.influences {
            let pairs = joints.element::<4>(vertex).into_iter().zip(weights.vec4(vertex).to_array());
            for (joint, weight) in pairs.filter(|&(_, weight)| weight != 0.0) {
                let Some(matrix) = self.joints.get(joint as usize) else {
                    refuse!(Invalid, "a vertex uses joint {joint}, but its skin has only {}", self.joints.len());
                };
                (sum, total) = (sum + weight * matrix.transform_point3(morphed), total + weight);
            }
        }
        // Rounded weights do not quite add up to one. A vertex without any follows the first joint.
        Ok(if total == 0.0 { first_joint.transform_point3(morphed) } else { sum / total })
    }
}
