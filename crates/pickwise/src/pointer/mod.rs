//! A steady pointer: samples over time in, hover, press and release out.
//!
//! One [`Pointer`] serves one laser, mouse, finger, hand or gaze. It holds no reference to a scene, so a program may
//! have as many as it likes.
//!
//! ```
//! use pickwise::pointer::{EventKind, Pointer, Preset};
//! use pickwise::{Filter, Ray, Scene, Target};
//!
//! let mut scene = Scene::new();
//! scene.insert(7, Target::sphere([0.2, 0.0, -5.0], 0.05))?;
//! let mut pointer = Pointer::new(Preset::Laser);
//!
//! let ray = Ray::new([0.0, 0.0, 0.0], [0.0, 0.0, -1.0])?;
//! let report = pointer.aim(&scene, 0.0, &ray, &Filter::default())?;
//! assert_eq!(report.hover.map(|hit| hit.owner), Some(7));
//!
//! pointer.press(&scene, 0.01)?;
//! let report = pointer.release(&scene, 0.1)?;
//! assert!(report.events().iter().any(|event| event.kind == EventKind::Click && event.id == 7));
//! # Ok::<(), pickwise::Error>(())
//! ```

mod candidates;
mod capture;
mod extent;
mod follow;
mod history;
mod hover;
mod offset;
mod preset;
mod report;
mod sample;
mod settings;
mod state;
mod steady;

pub use preset::Preset;
pub use report::{Event, EventKind, Report};
pub use settings::Settings;
pub use state::Pointer;
