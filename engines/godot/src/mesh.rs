//! One surface of a mesh resource: its triangles, its skin and its blend shapes.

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
        let (mesh, bone_boxes, shapes) = Default::default();
        Gd::from_object(Self {
            geometry: Rc::new(Geometry { vertices, indices, bones, weights, mesh, bone_boxes, shapes }),
        })
    }

    /// Takes the vertices of each blend shape. Unless `is_relative`, they are places and not steps.
    #[func]
    fn set_shapes(&self, shapes: Array<PackedVector3Array>, is_relative: bool) {
        let rest = self.geometry.vertices.as_slice();
        let steps = |shape: PackedVector3Array| {
            shape.as_slice().iter().zip(rest).map(|(&to, &from)| if is_relative { to } else { to - from }).collect()
        };
        self.geometry.shapes.get_or_init(|| shapes.iter_shared().map(steps).collect());
    }

    #[func]
    fn vertex_count(&self) -> i64 {
        self.geometry.vertices.len() as i64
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

/// What bends a node's meshes.
pub struct Pose {
    /// A transform for each of the skin's binds, or none.
    pub bones: Vec<Transform3D>,
    /// The weight of each blend shape.
    pub shapes: Vec<f32>,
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
    /// For each blend shape, the step of each vertex.
    shapes: OnceCell<Vec<Vec<Vector3>>>,
}

impl Geometry {
    pub fn mesh(&self) -> Result<Mesh> {
        self.mesh.get_or_init(|| self.index()).clone()
    }

    /// The triangles in a pose: blended first, and then skinned.
    pub fn posed(&self, pose: &Pose) -> Result<Mesh> {
        let mut vertices = self.vertices.to_vec();
        let shapes = self.shapes.get().into_iter().flatten().zip(&pose.shapes);
        for (steps, &weight) in shapes.filter(|(_, weight)| **weight != 0.0) {
            vertices.iter_mut().zip(steps).for_each(|(vertex, &step)| *vertex += step * weight);
        }
        if self.has_skin() && !pose.bones.is_empty() {
            for (vertex, (_, influences)) in vertices.iter_mut().zip(self.influences()) {
                let moved = |(bone, weight)| pose.bones.get(bone).map(|&bone: &Transform3D| bone * *vertex * weight);
                *vertex = influences.filter_map(moved).sum();
            }
        }
        self.mesh()?.deformed(&Vec::from_iter(vertices.iter().map(Vector3::to_array)))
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
