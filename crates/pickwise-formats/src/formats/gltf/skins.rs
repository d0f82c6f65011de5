//! Where skinned meshes stand. Their joints place them, and their own nodes do not.

use glam::{DAffine3, DMat4};

use super::accessor::Accessor;
use super::buffers::Buffers;
use super::document::{Skin, entry};
use super::nodes::{children_first, local_transform};
use crate::Result;

/// For each skin, the transform that its first joint gives. In the rest pose, every joint gives that one.
pub(super) fn transforms(buffers: &Buffers<'_>) -> Result<Vec<DAffine3>> {
    let (nodes, skins) = (&buffers.document.nodes, &buffers.document.skins);
    if skins.is_empty() {
        return Ok(Vec::new());
    }
    // Each holds its parent's transform until its own turn comes.
    let mut worlds = vec![DAffine3::IDENTITY; nodes.len()];
    for index in children_first(nodes)?.into_iter().rev() {
        let world = worlds[index] * local_transform(&nodes[index]);
        nodes[index].children.iter().chain([&index]).for_each(|&node| worlds[node] = world);
    }
    let transform = |skin: &Skin| {
        let joint = skin.joints.first().map_or(Ok(&DAffine3::IDENTITY), |&joint| entry(&worlds, joint, "node"))?;
        let binds = skin.inverse_bind_matrices.map(|index| Accessor::new(buffers, index, 16..=16)).transpose()?;
        let bind = binds.filter(|binds| binds.count > 0).map(|binds| DMat4::from_cols_array(&binds.element(0)));
        Ok(bind.map_or(*joint, |bind| *joint * DAffine3::from_mat4(bind)))
    };
    skins.iter().map(transform).collect()
}
