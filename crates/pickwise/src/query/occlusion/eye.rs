//! Where sight lines start.

use glam::DVec3;

use crate::{Aim, Camera};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Eye {
    At(DVec3),
    /// On a plane, running along its unit normal.
    Parallel {
        on_plane: DVec3,
        dir: DVec3,
    },
}

impl Eye {
    pub fn of(camera: &Camera) -> Self {
        let (eye, dir) = (camera.eye_point(), camera.axis());
        if camera.is_orthographic() {
            Self::Parallel { on_plane: eye + dir * camera.near(), dir }
        } else {
            Self::At(eye)
        }
    }

    pub fn of_aim(aim: &Aim<'_>) -> Self {
        match aim.camera() {
            Some(camera) if camera.is_orthographic() => Self::Parallel { on_plane: aim.ray.start, dir: aim.ray.dir },
            _ => Self::At(aim.ray.start),
        }
    }

    /// The point that geometry is measured from, so that it keeps its digits far from the world's origin.
    #[inline]
    pub fn origin(self) -> DVec3 {
        match self {
            Self::At(eye) | Self::Parallel { on_plane: eye, .. } => eye,
        }
    }

    /// The start of the sight line to a point.
    #[inline]
    pub fn facing(self, point: DVec3) -> DVec3 {
        match self {
            Self::At(eye) => eye,
            Self::Parallel { on_plane, dir } => point - dir * (point - on_plane).dot(dir).max(0.0),
        }
    }

    /// The way that the sight line runs at an offset from the origin. Its length may be any.
    #[inline]
    pub fn towards(self, offset: DVec3) -> DVec3 {
        match self {
            Self::At(_) => offset,
            Self::Parallel { dir, .. } => dir,
        }
    }
}
