//! One surface of a mesh resource: its triangles and its skin.

use std::cell::OnceCell;
use std::rc::Rc;

use godot::prelude::*;
use pickwise::{Error, Mesh, Result};

/// The triangles of one surface, which all nodes that draw it share. It is for the addon's own use, and may change.
#[derive(GodotClass)]
#[class(no_init, tool, base = RefCounted)]
pub struct PickwiseMesh {
    pub geometry: Rc<Geometry>,
}

#[godot_api]
impl PickwiseMesh {
    /// Takes a surface's arrays, of which all but the vertices may be empty. They are indexed when first needed.
    #[func]
    fn create(
        vertices: PackedVector3Array,
        indices: PackedInt32Array,
        bones: PackedInt32Array,
        weights: PackedFloat32Array,
    ) -> Gd<Self> {
        let (mesh, bone_boxes) = Default::default();
        Gd::from_object(Self { geometry: Rc::new(Geometry { vertices, indices, bones, weights, mesh, bone_boxes }) })
    }

    /// A box that holds the surface in a pose, which has a transform for each of the skin's binds.
    #[func]
    fn posed_box(&self, pose: Array<Transform3D>) -> Aabb {
        let boxes = self.geometry.bone_boxes().iter().zip(pose.iter_shared());
        boxes.filter_map(|(bounds, bone)| Some(bone * (*bounds)?)).reduce(Aabb::merge).unwrap_or_default()
    }

    /// How many vertices a pose moves: 0 without a skin.
    #[func]
    fn skinned_vertices(&self) -> i64 {
        if self.geometry.has_skin() { self.geometry.vertices.len() as i64 } else { 0 }
    }
}

pub struct Geometry {
    vertices: PackedVector3Array,
    indices: PackedInt32Array,
    /// Four or eight for each vertex, or none.
    bones: PackedInt32Array,
    weights: PackedFloat32Array,
    mesh: OnceCell<Result<Mesh>>,
    /// For each bind, the box of the vertices that it moves.
    bone_boxes: OnceCell<Vec<Option<Aabb>>>,
}

impl Geometry {
    pub fn mesh(&self) -> Result<Mesh> {
        self.mesh.get_or_init(|| self.index()).clone()
    }

    /// The triangles in a pose. A surface without a skin stays as it is.
    pub fn posed(&self, pose: &[Transform3D]) -> Result<Mesh> {
        if !self.has_skin() {
            return self.mesh();
        }
        let blend = |(vertex, influences)| {
            let moved = |(bone, weight)| pose.get(bone).map(|&bone: &Transform3D| bone * vertex * weight);
            Iterator::filter_map(influences, moved).sum::<Vector3>().to_array()
        };
        self.mesh()?.deformed(&self.influences().map(blend).collect::<Vec<_>>())
    }

    fn has_skin(&self) -> bool {
        !self.vertices.is_empty() && self.bones.len() >= self.vertices.len()
    }

    fn index(&self) -> Result<Mesh> {
        let vertices: Vec<_> = self.vertices.as_slice().iter().map(|vertex| vertex.to_array()).collect();
        let corners: Vec<u32> = match self.indices.as_slice() {
            [] => (0..vertices.len() as u32).collect(),
            indices => indices.iter().map(|index| index.cast_unsigned()).collect(),
        };
        let (triangles, []) = corners.as_chunks() else {
            return Err(Error::invalid("mesh", format!("must have its corners in threes, not {}", corners.len())));
        };
        // Godot's front faces are clockwise, and the core's anticlockwise.
        Mesh::new(&vertices, &triangles.iter().map(|&[a, b, c]| [a, c, b]).collect::<Vec<_>>())
    }

    /// Each vertex, with the binds that move it and their weights.
    fn influences(&self) -> impl Iterator<Item = (Vector3, impl Iterator<Item = (usize, real)>)> {
        let each = (self.bones.len() / self.vertices.len().max(1)).max(1);
        let skins = self.bones.as_slice().chunks(each).zip(self.weights.as_slice().chunks(each));
        self.vertices.as_slice().iter().zip(skins).map(|(&vertex, (bones, weights))| {
            let used = bones.iter().zip(weights).filter(|(_, weight)| **weight > 0.0);
            (vertex, used.map(|(&bone, &weight)| (usize::from(bone as u16), weight)))
        })
    }

    fn bone_boxes(&self) -> &[Option<Aabb>] {
        self.bone_boxes.get_or_init(|| {
            let mut boxes: Vec<Option<Aabb>> = Vec::new();
            for (vertex, influences) in self.influences() {
                for (bone, _) in influences {
                    boxes.resize(boxes.len().max(bone + 1), None);
                    boxes[bone] = Some(boxes[bone].unwrap_or(Aabb::new(vertex, Vector3::ZERO)).expand(vertex));
                }
            }
            boxes
        })
    }
}
