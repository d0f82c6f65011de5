//! Detectors, and the ordered lists of them that a designer edits.

use crate::{Polygon, Result, check};

/// A region that a target is in if any part of it touches it.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields))]
#[non_exhaustive]
pub enum Detector {
    /// A polygon on screen, by the even-odd rule.
    #[non_exhaustive]
    Polygon {
        /// What the corners are measured from.
        #[cfg_attr(feature = "serde", serde(default))]
        anchor: Anchor,
        /// 3 to 10,000 offsets from the anchor in fractions of the viewport, x right and y down.
        corners: Vec<[f64; 2]>,
    },
    /// What is within a range of the player and, seen from above, within an angle of the way that they face.
    #[non_exhaustive]
    Volume {
        /// In degrees to each side, from 0 to 180, which is all around.
        half_angle: f64,
        /// In world units, or none for no limit.
        range: Option<f64>,
    },
    /// Whatever the closure of [`Frame::detector`](super::Frame::detector) accepts.
    #[non_exhaustive]
    Custom {
        /// Passed to the closure, to tell one such detector from another.
        key: u32,
    },
}

nested!(Detector);

impl Detector {
    /// A polygon on screen, whose corners are offsets from the anchor in fractions of the viewport.
    pub fn polygon(anchor: Anchor, corners: impl IntoIterator<Item = [f64; 2]>) -> Self {
        Self::Polygon { anchor, corners: corners.into_iter().collect() }
    }

    /// What is within `half_angle` degrees of the way that the player faces, and within `range` if there is one.
    pub fn volume(half_angle: f64, range: Option<f64>) -> Self {
        Self::Volume { half_angle, range }
    }

    /// Whatever the frame's closure accepts for this key.
    pub fn custom(key: u32) -> Self {
        Self::Custom { key }
    }

    /// All of the screen.
    pub fn screen() -> Self {
        Self::strip(0.0, 1.0)
    }

    /// An upright strip of the screen, between two fractions of its width.
    pub fn strip(left: f64, right: f64) -> Self {
        Self::polygon(Anchor::Screen, [[left, 0.0], [right, 0.0], [right, 1.0], [left, 1.0]])
    }

    fn check(&self) -> Result<()> {
        match self {
            Self::Polygon { corners, .. } => Polygon::check("polygon", corners),
            Self::Volume { half_angle, range } => {
                check::between("half_angle", *half_angle, 0.0, 180.0)?;
                check::limit("range", range.unwrap_or(0.0)).map(drop)
            }
            Self::Custom { .. } => Ok(()),
        }
    }
}

choices! {
    /// What a polygon is fixed to.
    #[derive(Default)]
    pub enum Anchor {
        /// The viewport's top left corner.
        #[default]
        Screen = "screen",
        /// The frame's cursor, or the centre of the viewport without one.
        Cursor = "cursor",
        /// The player's place on screen, or the middle of the bottom edge if the player is not in front of the camera.
        Player = "player",
    }
}

choices! {
    /// Who comes first within a zone. Ties go to the one nearer the player, then to the lower id.
    #[derive(Default)]
    pub enum Order {
        /// The nearest to the player.
        #[default]
        Distance = "distance",
        /// The nearest to the centre of the screen.
        Centre = "centre" | "center",
        /// The highest by [`Frame::priority`](super::Frame::priority).
        Priority = "priority",
        /// The furthest left on screen.
        LeftToRight = "left_to_right",
    }
}

settings! {
    /// A detector, and the order of the targets in it.
    pub struct Zone {
        /// What to call it in pictures and editors.
        name: String = String::new(),
        /// Who is in it.
        detector: Detector = Detector::screen(),
        /// Who comes first.
        order: Order = Order::Distance,
    }
}

impl Zone {
    /// A zone in which the nearest to the player comes first.
    pub fn new(name: impl Into<String>, detector: Detector) -> Self {
        Self { name: name.into(), detector, order: Order::Distance }
    }
}

/// Zones, best first. A target belongs to the first that it touches, and is passed over if it touches none.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
#[non_exhaustive]
pub struct Strategy {
    /// The zones, best first.
    pub zones: Vec<Zone>,
}

nested!(Strategy);

impl Strategy {
    /// A strategy of these zones, best first.
    pub fn new(zones: impl IntoIterator<Item = Zone>) -> Self {
        Self { zones: zones.into_iter().collect() }
    }

    /// A short, wide cone in front; all that is close; two longer and narrower cones; and the rest of the screen.
    ///
    /// `metre` is the length of a metre in world units.
    pub fn cones(metre: f64) -> Self {
        let cone = |name, half_angle, metres: Option<f64>| {
            Zone::new(name, Detector::volume(half_angle, metres.map(|metres| metres * metre)))
        };
        Self::new([
            cone("in front", 60.0, Some(8.0)),
            cone("close by", 180.0, Some(5.0)),
            cone("ahead", 30.0, Some(20.0)),
            cone("far ahead", 15.0, None),
            Zone::new("on screen", Detector::screen()),
        ])
    }

    /// Seven upright strips of equal width, from the middle one outwards.
    pub fn strips() -> Self {
        let strips = [(3, "middle"), (2, "left 1"), (4, "right 1"), (1, "left 2"), (5, "right 2")];
        Self::new(strips.into_iter().chain([(0, "left 3"), (6, "right 3")]).map(|(place, name)| {
            let strip = Detector::strip(f64::from(place) / 7.0, f64::from(place + 1) / 7.0);
            Zone::new(name, strip).order(Order::LeftToRight)
        }))
    }

    fn check(&self) -> Result<()> {
        self.zones.iter().try_for_each(Zone::check)
    }

    pub(super) fn has_custom(&self) -> bool {
        self.zones.iter().any(|zone| matches!(zone.detector, Detector::Custom { .. }))
    }
}
