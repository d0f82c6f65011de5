//! Bends skinned and morphed meshes as the renderer does.

use bevy_asset::Assets;
use bevy_ecs::prelude::*;
use bevy_math::{Mat4, Vec3};
use bevy_mesh::morph::{MeshMorphWeights, MorphWeights};
use bevy_mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes};
use bevy_mesh::{Mesh, Mesh3d, VertexAttributeValues};
use bevy_picking::mesh_picking::ray_cast::SimplifiedMesh;
use bevy_transform::components::GlobalTransform;

use super::triangles::vertices;
use super::{Index, twin};
use crate::refusal::Refusals;

/// About how many vertices are posed in a frame. In a larger crowd, the skins take turns.
const BUDGET: usize = 20_000;

#[derive(Default, PartialEq)]
pub(super) struct Pose {
    /// Empty without a skin.
    joints: Vec<Mat4>,
    /// The morph targets that count, each with its weight.
    morphs: Vec<(usize, f32)>,
}

type Bent = (Option<&'static SkinnedMesh>, Option<&'static MeshMorphWeights>);

pub(crate) fn follow_skins(
    mut index: ResMut<Index>,
    mut turn: Local<usize>,
    assets: Option<Res<Assets<Mesh>>>,
    binds: Option<Res<Assets<SkinnedMeshInverseBindposes>>>,
    skins: Query<
        (Entity, Bent, &Mesh3d, Option<&SimplifiedMesh>, &GlobalTransform),
        Or<(With<SkinnedMesh>, With<MeshMorphWeights>)>,
    >,
    shared_weights: Query<&MorphWeights>,
    joints: Query<&GlobalTransform>,
    mut refusals: Refusals,
) {
    let (Some(assets), Index { scene, poses, .. }) = (assets, &mut *index) else { return };
    let (first, mut spent) = (*turn, 0);
    let in_turn = skins.iter().enumerate().skip(first).chain(skins.iter().enumerate().take(first));
    for (place, (entity, (skin, morph), mesh, simplified, transform)) in in_turn {
        if spent >= BUDGET {
            *turn = place;
            break;
        }
        let ids = [entity.to_bits(), twin(entity.to_bits())];
        let Some(id) = ids.into_iter().find(|&id| scene.mesh(id).is_some_and(|mesh| mesh.enabled)) else { continue };
        let matrices = skin.map_or(Some(Vec::new()), |skin| {
            // The renderer ignores the entity's own transform. In its space, a skin moves along while it waits for its turn.
            let to_own = Mat4::from(transform.affine().inverse());
            let matrix = |(&joint, &bind): (&Entity, &Mat4)| Some(to_own * joints.get(joint).ok()?.to_matrix() * bind);
            skin.joints.iter().zip(binds.as_ref()?.get(&skin.inverse_bindposes)?.iter()).map(matrix).collect()
        });
        let weights = match morph {
            Some(MeshMorphWeights::Value { weights }) => weights,
            Some(&MeshMorphWeights::Reference(holder)) => {
                shared_weights.get(holder).map_or(&[][..], MorphWeights::weights)
            }
            None => &[],
        };
        let morphs = weights.iter().copied().enumerate().filter(|&(_, weight)| weight != 0.0).collect();
        let is_new = |pose: &Pose| poses.get(&entity).unwrap_or(&Pose::default()) != pose;
        let Some(pose) = matrices.map(|joints| Pose { joints, morphs }).filter(is_new) else { continue };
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
fn posed(mesh: &Mesh, pose: &Pose) -> Option<Vec<[f32; 3]>> {
    let mut morphed = vertices(mesh).ok()?.to_vec();
    let (count, targets) = (morphed.len(), mesh.try_morph_targets().map_or(&[][..], Vec::as_slice));
    for &(target, weight) in &pose.morphs {
        for (vertex, step) in morphed.iter_mut().zip(targets.iter().skip(target * count)) {
            *vertex = (Vec3::from(*vertex) + step.position * weight).into();
        }
    }
    if pose.joints.is_empty() {
        return Some(morphed);
    }
    let (Ok(VertexAttributeValues::Uint16x4(joints)), Ok(VertexAttributeValues::Float32x4(weights))) =
        (mesh.try_attribute(Mesh::ATTRIBUTE_JOINT_INDEX), mesh.try_attribute(Mesh::ATTRIBUTE_JOINT_WEIGHT))
    else {
        return None;
    };
    let blend = |(&vertex, (joints, weights)): (&[f32; 3], (&[u16; 4], &[f32; 4]))| {
        let moved = |(&joint, &weight): (&u16, &f32)| {
            Some(pose.joints.get(usize::from(joint))?.transform_point3(vertex.into()) * weight)
        };
        joints.iter().zip(weights).filter_map(moved).sum::<Vec3>().into()
    };
    Some(morphed.iter().zip(joints.iter().zip(weights)).map(blend).collect())
}
