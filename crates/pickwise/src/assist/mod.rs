//! Aim assist for gamepads, and leading a moving target.
//!
//! Each frame, give an [`Assist`] the turn that the stick asks for. It gives back the turn to make, and the direction to
//! fire in.
//!
//! ```
//! use pickwise::assist::{Assist, Input};
//! use pickwise::{Ray, Scene, Target};
//!
//! let mut scene = Scene::new();
//! scene.insert(7, Target::capsule([0.0, 0.9, -12.0], 0.4, [0.0, 0.5, 0.0]))?;
//! let mut assist = Assist::new();
//!
//! let crosshair = Ray::new([0.0, 1.2, 0.0], [0.0, 0.0, -1.0])?;
//! let report = assist.update(&scene, &Input::new(0.0, crosshair, [40.0, 0.0]))?;
//! assert_eq!(report.target, Some(7));
//! assert!(report.turn[0] < 40.0, "the turn slows over the target");
//! # Ok::<(), pickwise::Error>(())
//! ```

mod choice;
mod input;
mod lead;
mod search;
mod settings;
mod snap;
mod state;
mod steer;
mod track;

pub use input::Input;
pub use lead::{Shot, Shots, lead};
pub use settings::Settings;
pub use state::{Assist, Report};
