//! Bends skinned meshes as the renderer does.

use bevy_asset::Assets;
use bevy_ecs::prelude::*;
use bevy_math::{Mat4, Vec3};
use bevy_mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes};
use bevy_mesh::{Mesh, Mesh3d, VertexAttributeValues};
use bevy_picking::mesh_picking::ray_cast::SimplifiedMesh;
use bevy_transform::components::GlobalTransform;

use super::triangles::vertices;
use super::{Index, twin};
use crate::refusal::Refusals;

/// About how many vertices are posed in a frame. In a larger crowd, the skins take turns.
const BUDGET: usize = 20_000;

pub(crate) fn follow_skins(
    mut index: ResMut<Index>,
    mut turn: Local<usize>,
    assets: Option<Res<Assets<Mesh>>>,
    binds: Option<Res<Assets<SkinnedMeshInverseBindposes>>>,
    skins: Query<(Entity, &SkinnedMesh, &Mesh3d, Option<&SimplifiedMesh>, &GlobalTransform)>,
    joints: Query<&GlobalTransform>,
    mut refusals: Refusals,
) {
    let (Some(assets), Some(binds), Index { scene, poses, .. }) = (assets, binds, &mut *index) else { return };
    let (first, mut spent) = (*turn, 0);
    let in_turn = skins.iter().enumerate().skip(first).chain(skins.iter().enumerate().take(first));
    for (place, (entity, skin, mesh, simplified, transform)) in in_turn {
        if spent >= BUDGET {
            *turn = place;
            break;
        }
        let ids = [entity.to_bits(), twin(entity.to_bits())];
        let Some(id) = ids.into_iter().find(|&id| scene.mesh(id).is_some_and(|mesh| mesh.enabled)) else { continue };
        let Some(binds) = binds.get(&skin.inverse_bindposes) else { continue };
        // The renderer ignores the entity's own transform. In its space, a skin moves along while it waits for its turn.
        let to_own = Mat4::from(transform.affine().inverse());
        let matrix = |(&joint, &bind): (&Entity, &Mat4)| Some(to_own * joints.get(joint).ok()?.to_matrix() * bind);
        let pose: Option<Vec<Mat4>> = skin.joints.iter().zip(binds.iter()).map(matrix).collect();
        let Some(pose) = pose.filter(|pose| poses.get(&entity) != Some(pose)) else { continue };
        let asset = assets.get(simplified.map_or(mesh.id(), |simplified| simplified.id()));
        let is_current = |posed: &Vec<_>| scene.mesh(id).is_some_and(|it| it.mesh.vertices().len() == posed.len());
        if let Some(posed) = asset.and_then(|mesh| posed(mesh, &pose)).filter(is_current) {
            spent += posed.len();
            refusals.check(entity, scene.deform_mesh(id, &posed));
        }
        poses.insert(entity, pose);
    }
}

/// None for a mesh whose joints cannot be read.
fn posed(mesh: &Mesh, pose: &[Mat4]) -> Option<Vec<[f32; 3]>> {
    let (Ok(VertexAttributeValues::Uint16x4(joints)), Ok(VertexAttributeValues::Float32x4(weights))) =
        (mesh.try_attribute(Mesh::ATTRIBUTE_JOINT_INDEX), mesh.try_attribute(Mesh::ATTRIBUTE_JOINT_WEIGHT))
    else {
        return None;
    };
    let blend = |(&vertex, (joints, weights)): (&[f32; 3], (&[u16; 4], &[f32; 4]))| {
        let moved = |(&joint, &weight): (&u16, &f32)| {
            Some(pose.get(usize::from(joint))?.transform_point3(vertex.into()) * weight)
        };
        joints.iter().zip(weights).filter_map(moved).sum::<Vec3>().into()
    };
    Some(vertices(mesh).ok()?.iter().zip(joints.iter().zip(weights)).map(blend).collect())
}
