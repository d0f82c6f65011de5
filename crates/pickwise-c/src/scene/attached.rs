//! Targets that follow an engine's objects.

use std::collections::HashSet;

use super::{PwScene, PwTarget, edit};
use crate::abi::{List, load, read, slice};
use crate::{PwBool, PwMatrices, PwMatrix, PwStatus};

/// Adds or replaces a target that is given in an object's own space, and places it by the object's transform.
/// `pw_scene_set_transforms` then needs only the object's later transforms. `pw_scene_set` makes it a plain target again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_scene_attach(
    scene: *mut PwScene,
    id: u64,
    target: *const PwTarget,
    transform: *const PwMatrix,
) -> PwStatus {
    edit(scene, |scene| {
        Ok(scene.attach(id, load("target", target)?.to_core()?, &read("transform", transform)?.transform()?)?)
    })
}

/// Gives attached targets and meshes new transforms, one for each of the `ids`. It is quickest in the order of
/// `pw_scene_ids`.
///
/// One bad object must not stop a game's others, so this call, unlike the rest, moves all that it can and then gives the
/// status of the first that it could not. `refused` may be NULL, or gets a flag for each id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_scene_set_transforms(
    scene: *mut PwScene,
    ids: *const u64,
    transforms: *const PwMatrices,
    refused: *mut PwBool,
) -> PwStatus {
    edit(scene, |scene| {
        let transforms = read("transforms", transforms)?;
        let ids = slice("ids", ids, transforms.count)?;
        let flags = (!refused.is_null()).then(|| List::exact("refused", refused, ids.len())).transpose()?;
        let faults = scene.set_transforms(ids.iter().copied().zip(transforms.axes("transforms")?));
        if let Some(flags) = flags {
            let unmoved: HashSet<u64> = faults.iter().map(|&(id, _)| id).collect();
            flags.write(ids.iter().map(|id| unmoved.contains(id)));
        }
        faults.into_iter().next().map_or(Ok(()), |(_, error)| Err(error.into()))
    })
}
