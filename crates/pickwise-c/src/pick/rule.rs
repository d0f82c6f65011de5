//! The rules that rank candidates.

use std::mem::MaybeUninit;

use pickwise::{Angle, Measure, Offset, RayCast, Rule, Screen, Surface, Visible};

use crate::abi::{Choice, HasSize, Result, Stands, choose, guard, init, load};
use crate::{PwBool, PwStatus};

/// How candidates are scored. The lowest score wins.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum PwRuleKind {
    /// The angle from the ray, weighted by distance: for lasers, and most things in 3D.
    Angle = 0,
    /// The distance from the ray: for raw coordinates.
    Offset = 1,
    /// The exact ray cast.
    Ray = 2,
    /// Pixels to the centre on screen: for mice and fingers. It needs a camera.
    Screen = 3,
    /// The nearest point on screen of the frontmost surface: for scans. It needs a camera.
    Surface = 4,
    /// What shows and was most likely meant: for any scene. Things hide each other.
    Visible = 5,
}

/// The part of a shape that an angle is taken to.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum PwMeasure {
    /// Its centre.
    Centre = 0,
    /// Its nearest part, which suits things of very different sizes.
    Rim = 1,
}
choice!(PwMeasure = Measure: Centre, Rim);

/// A rule with its settings. The fields of other kinds are ignored.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PwRule {
    /// Set by `pw_rule_init`.
    pub struct_size: u32,
    /// Set by `pw_rule_init`, since each kind has its own defaults.
    pub kind: MaybeUninit<PwRuleKind>,
    /// Angle, offset and screen: whether shapes that the ray touches come first, nearest first.
    pub direct_hit: PwBool,
    /// Angle: the part of a shape that the angle is taken to.
    pub measure: MaybeUninit<PwMeasure>,
    /// Angle and offset: how much distance counts, from 0 to 4.
    pub distance_power: f64,
    /// Angle and offset: the largest angle that qualifies, in degrees, up to 180 and 90.
    pub max_angle: f64,
    /// Angle: how much easier each world unit of size makes a target.
    pub size_bonus: f64,
    /// Ray: the radius of a ball that every shape is grown by, in world units.
    pub inflate: f64,
    /// Screen and visible: how far outside a shape's outline the pointer may be, in logical pixels.
    pub margin: f64,
    /// Screen and visible: the radius of the smallest zone around a centre, in logical pixels.
    pub min_radius: f64,
    /// Surface: how far from the pointer to look, in logical pixels.
    pub radius: f64,
    /// Surface: how thick a surface is, in multiples of the world length that `radius` has at its depth.
    pub slab: f64,
    /// Visible: how far people miss with this device, in logical pixels.
    pub spread: f64,
    /// Visible: how much small things are favoured. At 0, what the ray meets wins.
    pub small_bonus: f64,
    /// Visible: how many logical pixels past a thing's rim a miss is measured, on toward its centre.
    pub centre_pull: f64,
}
unsafe impl HasSize for PwRule {}

/// Converts between the core's rules and `PwRule`, whose fields have the same names. A rule or a setting that C lacks
/// fails to compile.
macro_rules! rules {
    ($($kind:ident($core:ident): $($field:ident),+;)+) => {
        choice!(PwRuleKind: $($kind),+);
        $(covers!($core: $($field),+);)+
        const _: () = assert!(Rule::KINDS.len() == PwRuleKind::ALL.len(), "a rule of the core is missing in C");

        impl From<Rule> for PwRule {
            fn from(rule: Rule) -> Self {
                // SAFETY: any bytes are a valid `PwRule`.
                let mut ours = Self { struct_size: Self::SIZE, ..unsafe { std::mem::zeroed() } };
                match rule {
                    $(Rule::$kind(core) => {
                        ours.kind = MaybeUninit::new(PwRuleKind::$kind);
                        $(ours.$field = Stands::from_core(core.$field);)+
                    })+
                    _ => unreachable!("every rule is listed"),
                }
                ours
            }
        }

        impl PwRule {
            fn defaults(kind: PwRuleKind) -> Self {
                match kind {
                    $(PwRuleKind::$kind => Rule::$kind($core::default()).into(),)+
                }
            }

            unsafe fn to_core(self) -> Result<Rule> {
                Ok(match choose("kind", self.kind)? {
                    $(PwRuleKind::$kind => {
                        let mut core = $core::default();
                        $(core.$field = self.$field.to_core(stringify!($field))?;)+
                        core.into()
                    })+
                })
            }
        }
    };
}

rules! {
    Angle(Angle): distance_power, max_angle, size_bonus, direct_hit, measure;
    Offset(Offset): distance_power, max_angle, direct_hit;
    Ray(RayCast): inflate;
    Screen(Screen): margin, min_radius, direct_hit;
    Surface(Surface): radius, slab;
    Visible(Visible): spread, margin, min_radius, small_bonus, centre_pull;
}

/// The caller's rule, or none for a null pointer.
pub(crate) unsafe fn rule_of(given: *const PwRule) -> Result<Option<Rule>> {
    if given.is_null() { Ok(None) } else { load("rule", given)?.to_core().map(Some) }
}

/// Fills in the defaults of one kind of rule.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_rule_init(rule: *mut PwRule, size: usize, kind: MaybeUninit<PwRuleKind>) -> PwStatus {
    guard(|| init("rule", rule, size, PwRule::defaults(choose("kind", kind)?)))
}
