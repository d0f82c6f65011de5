//! What every kind of thing has beside its geometry.

/// The attributes of one thing, as queries read them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Attributes {
    pub weight: f64,
    pub layers: u32,
    /// Its own id, unless it was given another owner.
    pub owner: u64,
    pub enabled: bool,
    pub hides: bool,
    pub overlay: u32,
}

impl Attributes {
    /// The layers that a BVH tags it with. A disabled thing is on none.
    #[inline]
    pub fn live_layers(&self) -> u32 {
        if self.enabled { self.layers } else { 0 }
    }
}

/// Declares a kind of thing: its own fields, and then the attributes as public fields with builder methods.
macro_rules! thing {
    ($(#[$meta:meta])* pub struct $name:ident { $($(#[$doc:meta])+ pub $field:ident: $type:ty,)+ }) => {
        $(#[$meta])*
        #[non_exhaustive]
        pub struct $name {
            $($(#[$doc])+ pub $field: $type,)+
            /// Divides the score, so that 2 is twice as easy to pick. Above 0, and 1 by default.
            pub weight: f64,
            /// The layers that it is on, a bit for each. The default is 1.
            pub layers: u32,
            /// Things with one owner are one thing to the pointer, targeting and sight. Without one it is its own.
            pub owner: Option<u64>,
            /// A disabled thing stays in the scene and takes no part in queries.
            pub enabled: bool,
            /// False for glass and ghosts, which can be picked and hide nothing.
            pub hides: bool,
            /// A thing of a higher number is drawn on top: no lower one hides it, and at the pointer it beats them.
            pub overlay: u32,
        }

        impl $name {
            fn with_default_attributes($($field: $type),+) -> Self {
                Self { $($field,)+ weight: 1.0, layers: 1, owner: None, enabled: true, hides: true, overlay: 0 }
            }

            /// Sets the weight.
            #[must_use]
            pub fn weight(self, weight: f64) -> Self {
                Self { weight, ..self }
            }

            /// Sets the layers.
            #[must_use]
            pub fn layers(self, layers: u32) -> Self {
                Self { layers, ..self }
            }

            /// Sets the owner.
            #[must_use]
            pub fn owner(self, owner: u64) -> Self {
                Self { owner: Some(owner), ..self }
            }

            /// Sets whether it takes part in queries.
            #[must_use]
            pub fn enabled(self, enabled: bool) -> Self {
                Self { enabled, ..self }
            }

            /// Sets whether it hides what is behind it.
            #[must_use]
            pub fn hides(self, hides: bool) -> Self {
                Self { hides, ..self }
            }

            /// Sets what it is drawn on top of: all of a lower number.
            #[must_use]
            pub fn overlay(self, overlay: u32) -> Self {
                Self { overlay, ..self }
            }

            #[inline]
            pub(crate) fn attributes(&self, id: u64) -> $crate::scene::Attributes {
                let Self { weight, layers, owner, enabled, hides, overlay, .. } = *self;
                $crate::scene::Attributes { weight, layers, owner: owner.unwrap_or(id), enabled, hides, overlay }
            }
        }
    };
}
