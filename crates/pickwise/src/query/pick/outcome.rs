//! What can become of a candidate.

choices! {
    /// How a candidate fared.
    pub enum Outcome {
        /// It is the pick.
        Picked = "picked",
        /// It qualifies, and another ranks higher.
        Outscored = "outscored",
        /// It has a score no worse than the pick's, but the pick is a direct hit that comes first.
        AfterDirectHit = "after_direct_hit",
        /// It is disabled.
        Disabled = "disabled",
        /// It is on none of the filter's layers.
        OtherLayer = "other_layer",
        /// The filter skips its id or its owner.
        Skipped = "skipped",
        /// The filter does not keep its class.
        OtherClass = "other_class",
        /// It is outside the filter's range.
        OutOfRange = "out_of_range",
        /// It is outside the filter's box or planes.
        Clipped = "clipped",
        /// It is behind the ray's start or the near plane.
        Behind = "behind",
        /// It is beyond the far plane.
        PastFar = "past_far",
        /// It is further from the ray than the largest angle.
        OutsideCone = "outside_cone",
        /// It, or the pointer, is outside the viewport.
        OffScreen = "off_screen",
        /// The ray misses it, or the pointer is outside its zone.
        Missed = "missed",
        /// A nearer surface lies in front of it.
        BehindSurface = "behind_surface",
        /// The caller's closure vetoed it.
        Vetoed = "vetoed",
        /// Something hides it.
        Hidden = "hidden",
        /// The filter's section cuts away all of it that is near the pointer.
        CutAway = "cut_away",
    }
}

impl Outcome {
    pub(super) fn qualifies(self) -> bool {
        matches!(self, Self::Picked | Self::Outscored | Self::AfterDirectHit)
    }
}
