//! Forgiving picking, tab targeting and vision cones for Bevy.
//!
//! Add [`PickwisePlugin`], and a game's `Pointer<Over>` and `Pointer<Click>` observers start to catch near misses.
//!
//! ```
//! use bevy::prelude::*;
//! use pickwise_bevy::prelude::*;
//!
//! App::new().add_plugins((DefaultPlugins, PickwisePlugin));
//! ```
//!
//! | for | use |
//! |---|---|
//! | things | [`Target`], [`Cloud`], [`Occluder`], [`Overlay`] |
//! | pointers | [`PickwiseSettings`], [`Laser`], [`Pointers`] |
//! | tab targeting | [`Targeter`], [`TargetingEvent`] |
//! | aim assist | [`AimAssist`] |
//! | guards | [`Vision`], [`AwarenessEvent`] |
//! | direct queries | [`Pickwise`] |
//!
//! Rules, filters and settings are the core's own, from [`pickwise`]. An entity's id there is `Entity::to_bits`.

mod awareness;
mod backend;
mod cameras;
mod components;
mod convert;
#[cfg(feature = "gizmos")]
mod gizmos;
mod hit;
mod identities;
mod index;
mod plugin;
mod query;
mod refusal;
mod settings;
mod targeting;

pub use awareness::AwarenessEvent;
pub use backend::{Laser, Pointers};
pub use components::{
    Action, AimAssist, AwarenessFactor, Cloud, Occluder, Overlay, Steering, Target, TargetShape, Targeter, Vision,
    VisionCone,
};
#[cfg(feature = "gizmos")]
pub use gizmos::{PickwiseGizmos, PickwiseGizmosPlugin};
pub use hit::{CastHit, Hit, Seen, Selected, Snapped};
pub use index::CloudReady;
pub use pickwise;
pub use plugin::{PickwisePlugin, PickwiseSystems};
pub use query::{Pickwise, Selection};
pub use refusal::Refusal;
pub use settings::PickwiseSettings;
pub use targeting::{TargetingEvent, TargetingKind};

/// What most games need. No name in it is also in Bevy's prelude.
pub mod prelude {
    pub use pickwise::awareness::{EventKind as AwarenessKind, Stage};

    pub use crate::{
        Action, AimAssist, AwarenessEvent, AwarenessFactor, Cloud, CloudReady, Hit, Laser, Occluder, Overlay, Pickwise,
        PickwisePlugin, PickwiseSettings, PickwiseSystems, Pointers, Target, TargetShape, Targeter, TargetingEvent,
        TargetingKind, Vision, VisionCone,
    };
    #[cfg(feature = "gizmos")]
    pub use crate::{PickwiseGizmos, PickwiseGizmosPlugin};
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/bevy.md")]
mod manual {}
