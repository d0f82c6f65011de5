//! How aware each observer is of each owner, over time.
//!
//! A meter fills while the owner is in sight, the faster the more of it shows, the nearer it is and the closer to the
//! middle of the cone. Out of sight it holds for a while and then drains.
//!
//! ```
//! use pickwise::awareness::{Awareness, EventKind};
//! use pickwise::sight::{Observer, Vision};
//! use pickwise::{Filter, Scene, Target};
//!
//! let (player, guard) = (1, 2);
//! let mut scene = Scene::new();
//! scene.insert(player, Target::sphere([0.0, 0.0, -5.0], 0.5))?;
//! let eyes = Vision::cone(45.0, 20.0);
//! let guards = [(guard, Observer::new([0.0; 3], [0.0, 0.0, -1.0], &eyes))];
//!
//! let mut awareness = Awareness::new();
//! awareness.set_factor(player, 0.5)?; // crouching
//! let (mut events, mut story) = (Vec::new(), Vec::new());
//! for frame in 0..180 {
//!     awareness.update(&scene, f64::from(frame) / 60.0, &guards, &Filter::default(), &mut events)?;
//!     story.extend(events.iter().map(|event| event.kind));
//! }
//! assert_eq!(story, [EventKind::Noticed, EventKind::Spotted]);
//! # Ok::<(), pickwise::Error>(())
//! ```

mod budget;
mod crowd;
mod meter;
mod meter_state;
mod pair_map;
mod settings;
mod watch;

pub use meter::{Event, EventKind, Meter, Stage};
pub use settings::Settings;
pub use watch::Awareness;
