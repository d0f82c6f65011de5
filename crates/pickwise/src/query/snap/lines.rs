//! A mesh's edges in the world, for one angle of crease.

use glam::{DAffine3, DMat3, DVec3};

use crate::Sides;
use crate::query::occlusion::Eye;
use crate::scene::{Edge, Edges, MeshInstance, is_straight};

pub(super) struct Lines<'a> {
    pub edges: &'a Edges,
    mesh: &'a MeshInstance,
    affine: DAffine3,
    /// Two faces make a crease where the cosine of the angle between them is over this.
    flattest: f64,
    /// Whether the transform keeps angles.
    is_even: bool,
}

impl<'a> Lines<'a> {
    pub fn new(mesh: &'a MeshInstance, crease: f64) -> Self {
        let (edges, affine) = (mesh.mesh().edges(), mesh.transform().affine);
        let squares = affine.matrix3.transpose() * affine.matrix3;
        let is_even = squares.abs_diff_eq(DMat3::IDENTITY * squares.x_axis.x, 1e-6 * squares.x_axis.x);
        Self { edges, mesh, affine, flattest: 1e-12 - libm::cos(crease.to_radians()), is_even }
    }

    fn joint(&self, joint: u32) -> DVec3 {
        self.affine.transform_point3(self.mesh.mesh().vertices()[joint as usize].into())
    }

    pub fn ends(&self, edge: u32) -> [DVec3; 2] {
        self.edges.edges[edge as usize].joints.map(|joint| self.joint(joint))
    }

    fn face(&self, triangle: u32) -> [DVec3; 3] {
        self.mesh.mesh().triangles()[triangle as usize].map(|vertex| self.joint(vertex))
    }

    /// Whether it is a rim, or folds enough.
    fn is_sharp(&self, edge: u32) -> bool {
        let Edge { faces: faces @ [a, b], own_fold, .. } = self.edges.edges[edge as usize];
        let fold = || Edge::fold(self.ends(edge), faces.map(|face| self.face(face)));
        a == b || (if self.is_even { own_fold } else { fold() }) > self.flattest
    }

    /// Whether it is sharp, and has a face that is there from this eye.
    pub fn is_there(&self, edge: u32, eye: Eye) -> bool {
        let (Edge { faces, has_only_those, .. }, sides) = (self.edges.edges[edge as usize], self.mesh.in_world().sides);
        let faces_eye = |&triangle: &u32| {
            let [a, b, c] = self.face(triangle);
            sides.faces((b - a).cross(c - a).dot(eye.towards(a - eye.origin())))
        };
        self.is_sharp(edge) && (sides == Sides::Both || !has_only_those || faces.iter().any(faces_eye))
    }

    /// The two vertices of the straight line that a sharp edge is part of. It runs on where only faint folds meet it.
    pub fn whole(&self, edge: u32) -> [DVec3; 2] {
        let (Edge { joints, runs_on, .. }, ends) = (self.edges.edges[edge as usize], self.ends(edge));
        [0, 1].map(|end| {
            if !runs_on[end] {
                return ends[end];
            }
            let (mut joint, mut last, outward) = (joints[end], edge, ends[end] - ends[1 - end]);
            loop {
                let at = self.joint(joint);
                let others = || self.edges.at_joint(joint).filter(move |&other| other != last);
                let beyond = |other: u32| self.edges.edges[other as usize].other_end(joint);
                let onward = others()
                    .find(|&other| is_straight(outward, self.joint(beyond(other)) - at) && self.is_sharp(other));
                match onward.filter(|&onward| others().all(|other| other == onward || !self.is_sharp(other))) {
                    Some(onward) => (last, joint) = (onward, beyond(onward)),
                    None => return at,
                }
            }
        })
    }
}
