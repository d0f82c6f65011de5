//! Tab targeting and lock-on: one target or none, changed with a key, a gamepad or a click.
//!
//! A [`Targeter`] holds the lock. Each call gives it the scene, a [`Frame`] and an [`Action`], and gets back the target
//! and what happened. Things with one owner are one target, known by the owner's id.
//!
//! ```
//! use pickwise::targeting::{Action, Event, Frame, Targeter};
//! use pickwise::{Camera, Pose, Scene, Target};
//!
//! let mut scene = Scene::new();
//! scene.insert(1, Target::sphere([0.0, 1.0, -15.0], 0.5))?;
//! scene.insert(2, Target::sphere([1.0, 1.0, -4.0], 0.5))?;
//! let pose = Pose::default().eye([0.0, 3.0, 6.0]).viewport([0.0, 0.0, 1920.0, 1080.0]);
//! let camera = Camera::new(&pose)?;
//!
//! let mut targeter = Targeter::default();
//! let report = targeter.act(&scene, &Frame::new(0.0, &camera, [0.0; 3]), Action::Next)?;
//! assert!(matches!(report.events, [.., Event::Acquired { id: 2, .. }]));
//! assert_eq!((report.target, report.soft_target), (Some(2), Some(1)));
//! # Ok::<(), pickwise::Error>(())
//! ```

mod action;
mod admission;
mod chart;
mod click;
mod context;
mod eligible;
mod finder;
mod flick;
mod frame;
mod ground;
mod indicator;
mod lap;
mod lock;
mod preset;
mod ranking;
mod report;
mod scan;
mod screen;
mod settings;
mod strategy;
mod streak;
mod targeter;
mod zones;

pub use action::Action;
pub(crate) use admission::Admission;
pub use chart::{Chart, Patch, Stop};
pub use eligible::Candidate;
pub use frame::Frame;
pub use indicator::{Edge, Indicator};
pub use preset::Preset;
pub use report::{Event, Reason, Report};
pub use settings::{Settings, Viewpoint};
pub use strategy::{Anchor, Detector, Order, Strategy, Zone};
pub use targeter::Targeter;
