//! A camera from an engine's view and projection matrices.
//!
//! Nothing here asks which way the engine's axes point. The eye is where clip x, y and w are all zero, and forward is
//! where clip w grows (or, without perspective, where clip z goes from near to far), in either handedness.

use glam::{DMat3, DMat4, DVec2, DVec3};

use super::camera::{Optics, checked_viewport};
use super::vector::across;
use super::{Camera, Transform, length};
use crate::{Error, Result, check};

choices! {
    /// What a projection matrix maps the near and the far plane to.
    pub enum Depth {
        /// Near is -1 and far is 1, as in OpenGL and WebGL.
        MinusOneToOne = "-1..1",
        /// Near is 0 and far is 1, as in Direct3D, Metal and WebGPU.
        ZeroToOne = "0..1",
        /// Near is 1 and far is 0: reversed depth, as in Bevy.
        OneToZero = "1..0",
    }
}

impl Depth {
    fn near_and_far(self) -> [f64; 2] {
        match self {
            Self::MinusOneToOne => [-1.0, 1.0],
            Self::ZeroToOne => [0.0, 1.0],
            Self::OneToZero => [1.0, 0.0],
        }
    }
}

impl Camera {
    /// The camera of an engine's column-major matrices: `view` from the world to the camera, and `projection` from
    /// there to clip space with +y up. The viewport is x, y, width and height in device pixels.
    ///
    /// Either handedness works, as do a scaled or mirrored view, an off-centre frustum and an infinite far plane. A
    /// slanted near plane is taken to stand square, at the depth where it crosses the view axis.
    pub fn from_matrices(view: [f64; 16], projection: [f64; 16], depth: Depth, viewport: [f64; 4]) -> Result<Self> {
        let viewport @ [left, top, width, height] = checked_viewport(viewport)?;
        let view = Transform::checked("view", view)?.affine;
        for value in projection {
            check::finite("projection", value)?;
        }
        let projection = DMat4::from_cols_array(&projection);
        let rows = [0, 1, 2, 3].map(|row| projection.row(row));
        let orthographic = rows[3].truncate() == DVec3::ZERO;

        // A stereo projection may hold the eye's offset, so the eye need not be the view's origin.
        let spanning = [rows[0], rows[1], rows[if orthographic { 2 } else { 3 }]];
        let constants = if orthographic { DVec3::ZERO } else { DVec3::from(spanning.map(|row| -row.w)) };
        let eye_in_view = solve(spanning.map(|row| row.truncate()), constants).ok_or_else(|| singular("projection"))?;
        let view_rows = [0, 1, 2].map(|row| view.matrix3.row(row));
        let eye = solve(view_rows, eye_in_view - view.translation).ok_or_else(|| singular("view"))?;
        let eye = check::vector("view", eye.into())?;

        // Clip coordinates are their values at the eye plus these gradients times the offset from it.
        let at_eye = projection * eye_in_view.extend(1.0);
        let gradients = rows.map(|row| view.matrix3.transpose() * row.truncate());
        let divisor = if orthographic { at_eye.w } else { length(gradients[3]) };
        if divisor == 0.0 || (!orthographic && at_eye.z == 0.0) {
            return Err(singular("projection"));
        }
        let ([x, y, z, w], at_eye) = (gradients.map(|gradient| gradient / divisor), at_eye / divisor);

        let ends = depth.near_and_far();
        let (axis, centre, [near, far]) = if orthographic {
            let along = (x / length(x)).cross(y / length(y)).normalize();
            let axis = if along.dot(z) * (ends[1] - ends[0]) > 0.0 { along } else { -along };
            (axis, DVec2::new(at_eye.x, at_eye.y), ends.map(|end| (end - at_eye.z) / z.dot(axis)))
        } else {
            (w, DVec2::new(x.dot(w), y.dot(w)), ends.map(|end| perspective_depth(end, z.dot(w), at_eye.z)))
        };
        if !(near.abs() <= check::LARGEST && near < far) {
            return Err(Error::invalid(
                "depth",
                "does not fit `projection`: it puts the near plane beyond the far one",
            ));
        }

        let optics = Optics {
            eye,
            axis,
            principal: DVec2::new(left + (1.0 + centre.x) * width / 2.0, top + (1.0 - centre.y) * height / 2.0),
            right: across(x, axis) * (width / 2.0),
            down: across(y, axis) * (-height / 2.0),
            near,
            far,
            orthographic,
        };
        Self::assemble(optics, viewport, "projection")
    }
}

/// The depth at which `limit + at_eye / depth` equals `end`, and infinity if no depth in front of the eye gives that.
fn perspective_depth(end: f64, limit: f64, at_eye: f64) -> f64 {
    let depth = at_eye / (end - limit);
    if depth > 0.0 && (end - limit).abs() > 8.0 * f64::EPSILON * end.abs() { depth } else { f64::INFINITY }
}

/// The point whose dot products with three rows are `values`, unless the rows all but share a plane.
fn solve(rows: [DVec3; 3], values: DVec3) -> Option<DVec3> {
    // With rows of length one, the determinant judges their angles whatever their scale.
    let lengths = DVec3::from(rows.map(length));
    let unit = DMat3::from_cols(rows[0] / lengths.x, rows[1] / lengths.y, rows[2] / lengths.z).transpose();
    (unit.determinant().abs() > 1e-12).then(|| unit.inverse() * (values / lengths))
}

fn singular(field: &'static str) -> Error {
    Error::invalid(field, "is singular: it flattens the world, so a pixel has no ray")
}
