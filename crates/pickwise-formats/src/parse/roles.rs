//! Which of a record's named fields hold its position, its colour and its class.

use super::no_data::{LEAST_OPACITY, SKIPPED};
use crate::output::Batch;

/// The index of the first of `wanted` that is among `names`, in any letter case.
pub(crate) fn find(names: &[impl AsRef<str>], wanted: &[&str]) -> Option<usize> {
    wanted.iter().find_map(|wanted| {
        let exact = names.iter().position(|name| name.as_ref() == *wanted);
        exact.or_else(|| names.iter().position(|name| name.as_ref().eq_ignore_ascii_case(wanted)))
    })
}

/// The indices of three names, if all are there.
pub(crate) fn find_three(names: &[impl AsRef<str>], wanted: [&str; 3]) -> Option<[usize; 3]> {
    let [a, b, c] = wanted.map(|wanted| find(names, &[wanted]));
    Some([a?, b?, c?])
}

#[derive(Clone, Copy)]
pub(crate) enum Colour {
    Channels([usize; 3]),
    /// Red, green and blue as the low three bytes of one number, as PCL keeps them.
    Packed(usize),
    /// A Gaussian splat's constant spherical harmonic.
    Harmonic([usize; 3]),
}

impl Colour {
    pub fn find(names: &[impl AsRef<str>]) -> Option<Self> {
        const CHANNELS: [[&str; 3]; 4] = [
            ["red", "green", "blue"],
            ["r", "g", "b"],
            ["diffuse_red", "diffuse_green", "diffuse_blue"],
            ["rf", "gf", "bf"],
        ];
        (CHANNELS.into_iter().find_map(|wanted| find_three(names, wanted)).map(Self::Channels))
            .or_else(|| find(names, &["rgb", "rgba"]).map(Self::Packed))
            .or_else(|| find_three(names, ["f_dc_0", "f_dc_1", "f_dc_2"]).map(Self::Harmonic))
    }

    #[inline]
    pub fn read(self, value: impl Fn(usize) -> f64) -> [f32; 3] {
        /// The harmonic of degree 0: one over twice the root of π.
        const Y0: f64 = 0.282_094_791_773_878_14;
        match self {
            Self::Channels(fields) => fields.map(|field| value(field) as f32),
            Self::Packed(field) => unpack_colour(value(field)).map(f32::from),
            Self::Harmonic(fields) => fields.map(|field| (0.5 + Y0 * value(field)).clamp(0.0, 1.0) as f32),
        }
    }
}

/// Text gives a packed colour as a whole number, or as the tiny or huge float that has the same bits.
#[inline]
pub(crate) fn unpack_colour(value: f64) -> [u8; 3] {
    let whole = value as i64 as f64 == value && value.abs() < 2_f64.powi(32);
    let [_, red, green, blue] = if whole { value as i64 as u32 } else { (value as f32).to_bits() }.to_be_bytes();
    [red, green, blue]
}

pub(crate) fn class(names: &[impl AsRef<str>]) -> Option<usize> {
    find(names, &["classification", "scalar_classification", "class"])
}

/// A field's value as a LAS class. What is no class becomes 0, which is "never classified".
#[inline]
pub(crate) fn as_class(value: f64) -> u8 {
    if f64::from(value as u8) == value { value as u8 } else { 0 }
}

/// The indices of the fields that make a point.
#[derive(Clone, Copy)]
pub(crate) struct Roles {
    pub position: [usize; 3],
    pub class: Option<usize>,
    pub colour: Option<Colour>,
    /// A Gaussian splat's opacity, which is stored as its logit.
    opacity: Option<usize>,
}

impl Roles {
    /// `None` unless x, y and z are among the names.
    pub fn find(names: &[impl AsRef<str>], colours: bool) -> Option<Self> {
        let position = find_three(names, ["x", "y", "z"])?;
        let opacity = find(names, &["f_dc_0", "scale_0"]).and(find(names, &["opacity"]));
        Some(Self { position, class: class(names), colour: Colour::find(names).filter(|_| colours), opacity })
    }

    /// The indices of all the fields that [`Self::push`] asks for.
    pub fn fields(&self) -> Vec<usize> {
        let colour = match &self.colour {
            Some(Colour::Channels(fields) | Colour::Harmonic(fields)) => &fields[..],
            Some(Colour::Packed(field)) => std::slice::from_ref(field),
            None => &[],
        };
        self.position.iter().chain(&self.class).chain(&self.opacity).chain(colour).copied().collect()
    }

    /// Adds a record, of which `value` gives any field by its index.
    #[inline]
    pub fn push(&self, batch: &mut Batch, value: impl Fn(usize) -> f64) {
        let [x, y, z] = self.position;
        let is_clear = self.opacity.is_some_and(|field| 1.0 / (1.0 + libm::exp(-value(field))) < LEAST_OPACITY);
        batch.points.push(if is_clear { SKIPPED } else { [value(x), value(y), value(z)] });
        if let Some(field) = self.class {
            batch.classes.push(as_class(value(field)));
        }
        if let Some(colour) = self.colour {
            batch.colours.push(colour.read(value));
        }
    }
}
