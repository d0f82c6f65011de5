//! What a game puts on its entities. The systems that read these are in the modules above.

mod assist;
mod cloud;
mod occluder;
mod overlay;
mod target;
mod targeter;
mod vision;

pub use assist::{AimAssist, Steering};
pub use cloud::Cloud;
pub(crate) use cloud::Source;
pub use occluder::Occluder;
pub use overlay::Overlay;
pub use target::{Target, TargetShape};
pub use targeter::{Action, Targeter};
pub use vision::{AwarenessFactor, Vision, VisionCone};
