//! The skins' joint matrices, in the pose that the file's nodes are saved in.

use glam::{DAffine3, DMat4};

use super::accessor::Accessor;
use super::buffers::Buffers;
use super::document::{Skin, entry};
use super::nodes::{children_first, local_transform};
use crate::Result;

/// For each skin, the matrices that take a vertex from the bind pose into world space. Each has at least one.
pub(super) fn joint_matrices(buffers: &Buffers<'_>) -> Result<Vec<Vec<DAffine3>>> {
    let (nodes, skins) = (&buffers.document.nodes, &buffers.document.skins);
    if skins.is_empty() {
        return Ok(Vec::new());
    }
    // Parents come first, and hand their world transform to their children.
    let mut worlds = vec![DAffine3::IDENTITY; nodes.len()];
    for index in children_first(nodes)?.into_iter().rev() {
        let world = worlds[index] * local_transform(&nodes[index]);
        nodes[index].children.iter().chain([&index]).for_each(|&node| worlds[node] = world);
    }
    let matrices = |skin: &Skin| {
        let binds = skin.inverse_bind_matrices.map(|index| Accessor::new(buffers, index, 16..=16)).transpose()?;
        let (joints, count) = (skin.joints.len(), binds.as_ref().map(|binds| binds.count));
        if joints == 0 {
            return Ok(vec![DAffine3::IDENTITY]);
        } else if let Some(count) = count.filter(|&count| count < joints) {
            refuse!(Invalid, "a skin has {joints} joints, but only {count} inverse bind matrices");
        }
        let matrix = |(i, &node): (usize, &usize)| {
            let bind = binds.as_ref().map_or(DMat4::IDENTITY, |binds| DMat4::from_cols_array(&binds.element(i)));
            Ok(*entry(&worlds, node, "node")? * DAffine3::from_mat4(bind))
        };
        skin.joints.iter().enumerate().map(matrix).collect()
    };
    skins.iter().map(matrices).collect()
}
