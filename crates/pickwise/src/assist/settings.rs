//! How much aim assist helps.

settings! {
    /// How much aim assist helps. `slowdown`, `follow`, `bend` and `snap` are at full strength, and `strength` scales them.
    #[derive(Copy)]
    pub struct Settings {
        /// What the player's menu sets, from 0 for no help to 1 for the most.
        strength: f64 = 0.75 => between(0.0, 1.0),
        /// How near the crosshair must be to a part of a target that shows, in degrees.
        reach: f64 = 6.0 => between(0.0, 45.0),
        /// The share of the stick's turn that is taken away over a target.
        slowdown: f64 = 0.6 => between(0.0, 0.9),
        /// The share of a target's motion that is added to a stick that goes with it. Other input gets half as much.
        follow: f64 = 0.95 => between(0.0, 1.0),
        /// The most degrees by which a shot is bent to hit.
        bend: f64 = 2.0 => between(0.0, 45.0),
        /// The most degrees from which the aim snaps to a target on aiming down sights. 0 turns that off.
        snap: f64 = 0.0 => between(0.0, 45.0),
        /// Whether the world is left-handed, as Unity's and Unreal's are. That decides which way is right.
        left_handed: bool = false,
    }
}
