//! The node hierarchy. It is measured before it is traversed, since a few shared nodes can stand for billions.

use std::sync::Arc;

use glam::{DAffine3, DMat4, DQuat, DVec3, DVec4};

use super::accessor::Accessor;
use super::buffers::Buffers;
use super::document::{Document, Node, POINTS, entry};
use super::primitive;
use crate::Result;

/// The most nodes and primitives that are placed, each instance counted.
const MOST_PLACEMENTS: u64 = 1 << 22;

/// The most triangles and points that instances may multiply to. A larger file may have one for each of its bytes.
const MOST_ELEMENTS: u64 = 1 << 25;

/// What a node and all below it expand to.
#[derive(Clone, Copy, Default)]
pub(super) struct Content {
    placements: u64,
    pub points: u64,
    pub triangles: u64,
}

impl Content {
    fn plus(self, other: Self, times: u64) -> Self {
        Self {
            placements: self.placements.saturating_add(other.placements.saturating_mul(times)),
            points: self.points.saturating_add(other.points.saturating_mul(times)),
            triangles: self.triangles.saturating_add(other.triangles.saturating_mul(times)),
        }
    }

    fn elements(self) -> u64 {
        self.points.saturating_add(self.triangles)
    }
}

/// The nodes of the default scene; in a file without scenes, all that have no parent.
pub(super) fn roots(document: &Document) -> Result<Vec<usize>> {
    if !document.scenes.is_empty() {
        return Ok(entry(&document.scenes, document.scene.unwrap_or(0), "scene")?.nodes.clone());
    }
    let mut is_root = vec![true; document.nodes.len()];
    for &child in document.nodes.iter().flat_map(|node| &node.children) {
        entry(&document.nodes, child, "node")?;
        is_root[child] = false;
    }
    Ok((0..is_root.len()).filter(|&node| is_root[node]).collect())
}

/// Each node's content, and the scene's. Refuses loops, indices that lead nowhere, and a scene past the limits.
pub(super) fn measure(document: &Document, roots: &[usize], stored_bytes: u64) -> Result<(Vec<Content>, Content)> {
    let meshes = document.meshes.iter().map(|mesh| {
        mesh.primitives.iter().try_fold(Content::default(), |sum, primitive| {
            let size = primitive::size(primitive, document)?;
            let (points, triangles) = if primitive.mode == POINTS { (size, 0) } else { (0, size) };
            Ok(sum.plus(Content { placements: 1, points, triangles }, 1))
        })
    });
    let meshes = meshes.collect::<Result<Vec<_>>>()?;
    let mut contents = vec![Content::default(); document.nodes.len()];
    for index in children_first(&document.nodes)?.into_iter().filter(|&index| document.nodes[index].is_visible()) {
        let node = &document.nodes[index];
        let mut content = Content { placements: 1, ..Content::default() };
        if let Some(mesh) = node.mesh {
            content = content.plus(*entry(&meshes, mesh, "mesh")?, instance_count(node, document)?.unwrap_or(1));
        }
        contents[index] = node.children.iter().fold(content, |sum, &child| sum.plus(contents[child], 1));
    }
    let mut total = Content::default();
    for &root in roots {
        total = total.plus(*entry(&contents, root, "node")?, 1);
    }
    let most = MOST_ELEMENTS.max(stored_bytes);
    if total.elements() > most {
        refuse!(Limit, "the scene claims {} triangles and points, past the limit of {most}", total.elements());
    } else if total.placements > MOST_PLACEMENTS {
        refuse!(Limit, "the nodes multiply into {} instances, past the limit of {MOST_PLACEMENTS}", total.placements);
    }
    Ok((contents, total))
}

/// All nodes, each after its children. It does not recurse, so a chain of nodes may be of any length.
pub(super) fn children_first(nodes: &[Node]) -> Result<Vec<usize>> {
    #[derive(Clone, Copy, PartialEq)]
    enum Visit {
        Unseen,
        Open,
        Done,
    }
    let mut visits = vec![Visit::Unseen; nodes.len()];
    let (mut order, mut stack) = (Vec::with_capacity(nodes.len()), Vec::new());
    for start in 0..nodes.len() {
        if visits[start] == Visit::Unseen {
            stack.push((start, nodes[start].children.iter()));
        }
        while let Some((index, children)) = stack.last_mut() {
            visits[*index] = Visit::Open;
            let Some(&child) = children.next() else {
                visits[*index] = Visit::Done;
                order.push(*index);
                stack.pop();
                continue;
            };
            match entry(&visits, child, "node")? {
                Visit::Unseen => stack.push((child, nodes[child].children.iter())),
                Visit::Open => refuse!(Invalid, "the nodes form a loop: node {child} is its own ancestor"),
                Visit::Done => {}
            }
        }
    }
    Ok(order)
}

fn instance_count(node: &Node, document: &Document) -> Result<Option<u64>> {
    let mut count = None;
    for index in node.instances().into_iter().flatten() {
        let own = entry(&document.accessors, index, "accessor")?.count;
        if *count.get_or_insert(own) != own {
            refuse!(Invalid, "a node's instances have translations, rotations and scales in different numbers");
        }
    }
    Ok(count)
}

/// One drawing of a mesh.
pub(super) struct Instance<'a> {
    pub node: usize,
    pub mesh: usize,
    /// Into world space. A skin's joints have done that already, and its node's transform does not count.
    pub transform: DAffine3,
    /// The node's, or else the mesh's, or else the nearest ancestor's.
    pub name: Option<&'a Arc<str>>,
    pub selectable: bool,
}

/// Calls `visit` with each instance, depth first in the file's order.
pub(super) fn traverse(
    buffers: &Buffers<'_>,
    roots: &[usize],
    contents: &[Content],
    visit: &mut dyn FnMut(&Instance<'_>) -> Result<()>,
) -> Result<()> {
    let document = buffers.document;
    let mut stack = vec![(roots.iter(), DAffine3::IDENTITY, None, true)];
    while let Some((siblings, parent, parent_name, parent_is_selectable)) = stack.last_mut() {
        let Some(&index) = siblings.find(|&&index| contents[index].elements() > 0) else {
            stack.pop();
            continue;
        };
        let node = &document.nodes[index];
        let (world, selectable) = (*parent * local_transform(node), *parent_is_selectable && node.is_selectable());
        let (own_name, parent_name) = (node.name.0.as_ref(), *parent_name);
        if let Some(mesh) = node.mesh.filter(|&mesh| !document.meshes[mesh].primitives.is_empty()) {
            let name = own_name.or(document.meshes[mesh].name.0.as_ref()).or(parent_name);
            let base = if node.skin.is_some() { DAffine3::IDENTITY } else { world };
            let mut visit = |&transform: &DAffine3| visit(&Instance { node: index, mesh, transform, name, selectable });
            place_instances(node, buffers, &base, &mut visit)?;
        }
        stack.push((node.children.iter(), world, own_name.or(parent_name), selectable));
    }
    Ok(())
}

fn place_instances(
    node: &Node,
    buffers: &Buffers<'_>,
    world: &DAffine3,
    visit: &mut dyn FnMut(&DAffine3) -> Result<()>,
) -> Result<()> {
    let Some(count) = instance_count(node, buffers.document)? else { return visit(world) };
    let open = |index: Option<usize>, size: usize| index.map(|i| Accessor::new(buffers, i, size..=size)).transpose();
    let [translations, rotations, scales] = node.instances();
    let (translations, rotations, scales) = (open(translations, 3)?, open(rotations, 4)?, open(scales, 3)?);
    (0..count as usize).try_for_each(|i| {
        let instance = compose(
            translations.as_ref().map(|accessor| accessor.vec3(i)),
            rotations.as_ref().map(|accessor| accessor.vec4(i)),
            scales.as_ref().map(|accessor| accessor.vec3(i)),
        );
        visit(&(*world * instance))
    })
}

pub(super) fn local_transform(node: &Node) -> DAffine3 {
    let parts = compose(
        node.translation.as_deref().map(|&parts| parts.into()),
        node.rotation.as_deref().map(|&parts| parts.into()),
        node.scale.as_deref().map(|&parts| parts.into()),
    );
    // A node should have one or the other; writers that give both leave the matrix as the identity.
    let matrix = node.matrix.as_deref().map(DMat4::from_cols_array).filter(|matrix| *matrix != DMat4::IDENTITY);
    matrix.map_or(parts, DAffine3::from_mat4)
}

fn compose(translation: Option<DVec3>, rotation: Option<DVec4>, scale: Option<DVec3>) -> DAffine3 {
    let rotation = rotation.and_then(DVec4::try_normalize).map_or(DQuat::IDENTITY, DQuat::from_vec4);
    DAffine3::from_scale_rotation_translation(scale.unwrap_or(DVec3::ONE), rotation, translation.unwrap_or_default())
}
