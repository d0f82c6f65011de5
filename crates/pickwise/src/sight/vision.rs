//! What an observer can see, and where the observer is.

use crate::{Error, Result};

pub(super) const MOST_CONES: usize = 8;

settings! {
    /// One field of view.
    #[derive(Copy)]
    pub struct Cone {
        /// Degrees from the direction of view to the edge, from 0 to 180.
        half_angle: f64 = 60.0 => between(0.0, 180.0),
        /// Degrees above and below the direction of view, from 0 to 90. With it, `half_angle` limits only the turn
        /// to the left and right; without it the cone is round.
        vertical_half_angle: Option<f64> = None => between(0.0, 90.0),
        /// How far it reaches from the eye, which may be infinite.
        range: f64 = 20.0 => LIMIT,
        /// How fast awareness fills in this cone, above 0: less than 1 for the periphery.
        weight: f64 = 1.0 => POSITIVE,
    }
}

impl Cone {
    /// A round cone.
    pub fn new(half_angle: f64, range: f64) -> Self {
        Self { half_angle, range, ..Self::default() }
    }
}

choices! {
    /// How much of a target has to be in view.
    #[derive(Default)]
    pub enum Test {
        /// Its centre, which takes one cast.
        Centre = "centre" | "center",
        /// Any part of its shape, which takes a cast for each sample point and tells how much shows.
        #[default]
        Shape = "shape",
        /// As `Shape`, but casts stop at the first point that shows, so exposure is not measured.
        Any = "any",
    }
}

settings! {
    /// The eyesight of one kind of observer, to be shared by all of that kind.
    pub struct Vision {
        /// Up to eight cones, such as a long narrow one for focus and a short wide one for the periphery.
        cones: Vec<Cone> = vec![Cone::default()],
        /// Anything this close is in view in every direction, though walls still hide it.
        near_radius: f64 = 0.0 => LIMIT,
        /// How much of a target has to be in view.
        test: Test = Test::Shape,
        /// The layers of the targets that count.
        layers: u32 = u32::MAX,
        /// The layers of the occluders that block.
        blockers: u32 = u32::MAX,
    }
    and Self::check_cone_count;
}

impl Vision {
    /// One round cone, with a half angle in degrees.
    pub fn cone(half_angle: f64, range: f64) -> Self {
        Self::default().cones(vec![Cone::new(half_angle, range)])
    }

    fn check_cone_count(&self) -> Result<()> {
        match self.cones.len() {
            0..=MOST_CONES => Ok(()),
            count => Err(Error::invalid("cones", format!("must number at most {MOST_CONES}, not {count}"))),
        }
    }
}

/// Someone who looks, at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Observer<'a> {
    /// The eye.
    pub from: [f64; 3],
    /// The direction of view, of any length but zero.
    pub dir: [f64; 3],
    /// What the observer can see.
    pub vision: &'a Vision,
    /// Towards the top of the head, for cones with a vertical angle. The default is the scene's up.
    pub up: Option<[f64; 3]>,
    /// Who the observer is in the scene: that owner's targets are not seen, and its body hides nothing.
    pub owner: Option<u64>,
}

impl<'a> Observer<'a> {
    /// An observer with its eye at `from`, looking along `dir`.
    pub fn new(from: impl Into<[f64; 3]>, dir: impl Into<[f64; 3]>, vision: &'a Vision) -> Self {
        Self { from: from.into(), dir: dir.into(), vision, up: None, owner: None }
    }

    /// Sets which way the top of the head points.
    #[must_use]
    pub fn up(self, up: impl Into<[f64; 3]>) -> Self {
        Self { up: Some(up.into()), ..self }
    }

    /// Sets who the observer is in the scene.
    #[must_use]
    pub fn owner(self, owner: u64) -> Self {
        Self { owner: Some(owner), ..self }
    }
}
