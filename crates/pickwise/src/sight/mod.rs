//! Who can see what: occluders, casts and cones of vision.
//!
//! ```
//! use pickwise::sight::{Mesh, Observer, Occluder, Vision};
//! use pickwise::{Filter, Scene, Target};
//!
//! let mut scene = Scene::new();
//! scene.insert(7, Target::capsule([0.0, 0.9, -10.0], 0.3, [0.0, 0.6, 0.0]))?;
//! let low_wall = Mesh::cuboid([-3.0, 0.0, -9.2], [3.0, 1.3, -9.0])?;
//! scene.insert_occluder(1, Occluder::new(low_wall))?;
//!
//! let eyes = Vision::cone(45.0, 20.0);
//! let guard = Observer::new([0.0, 1.7, 0.0], [0.0, 0.0, -1.0], &eyes);
//! let mut seen = Vec::new();
//! scene.see(&guard, &Filter::default(), &mut seen)?;
//! assert_eq!(seen[0].id, 7);
//! assert!(seen[0].exposure < 0.5, "only the head and shoulders show");
//! # Ok::<(), pickwise::Error>(())
//! ```

mod exposure;
mod field_of_view;
mod outline;
mod overlap;
mod query;
mod see;
mod verdict;
mod view_cone;
mod vision;

pub use outline::Outline;
pub(crate) use query::SightQuery;
pub use see::Seen;
pub(crate) use see::of_observer;
pub use verdict::{Unseen, Verdict};
pub(crate) use view_cone::ViewCone;
pub use vision::{Cone, Observer, Test, Vision};

pub use crate::query::occlusion::{CastHit, Sightline};
pub use crate::scene::{Mesh, Occluder};
