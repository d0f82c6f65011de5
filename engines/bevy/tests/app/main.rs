//! Headless apps in which a real pointer moves and Bevy's own events arrive.

mod assist;
mod cameras;
mod clouds;
mod drawn;
mod following;
#[cfg(feature = "gizmos")]
mod gizmos;
mod guards;
mod lasers;
mod mouse;
mod queries;
mod rig;
mod scenery;
mod targeting;
