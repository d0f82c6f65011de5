//! The handle, and its settings.

use std::mem::MaybeUninit;
use std::sync::RwLock;

use pickwise::targeting::Targeter;

use super::{PwTargetingPreset, PwTargetingSettings};
use crate::PwStatus;
use crate::abi::{choose, create, destroy, exclusive, guard, init, load, shared};

/// One player's target.
pub struct PwTargeter(RwLock<Targeter>);
handle!(PwTargeter, Targeter, "targeter");

/// Makes a targeter with no target, and with zones for a world in metres.
#[unsafe(export_name = "pw_targeter_new_v2")]
pub unsafe extern "C" fn pw_targeter_new(
    preset: MaybeUninit<PwTargetingPreset>,
    targeter: *mut *mut PwTargeter,
) -> PwStatus {
    create(targeter, || Ok(Targeter::new(choose("preset", preset)?.into())))
}

/// Frees a targeter. NULL is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_targeter_free(targeter: *mut PwTargeter) -> PwStatus {
    destroy(targeter)
}

/// Reads the settings, into a struct of `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_targeter_settings(
    targeter: *const PwTargeter,
    settings: *mut PwTargetingSettings,
    size: usize,
) -> PwStatus {
    guard(|| init("settings", settings, size, shared(targeter)?.settings().into()))
}

/// Changes the settings, and keeps the zones and the target.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_targeter_set_settings(
    targeter: *mut PwTargeter,
    settings: *const PwTargetingSettings,
) -> PwStatus {
    guard(|| {
        let mut targeter = exclusive(targeter)?;
        let old = targeter.settings().clone();
        Ok(targeter.set_settings(load("settings", settings)?.over(old)?)?)
    })
}
