//! Clouds as saved indexes, which `pickwise index` writes too.

use std::ffi::c_void;

use pickwise::{IndexWriter, SavedIndex};

use crate::abi::{Fault, List, create, guard, shared, slice};
use crate::{PwCloud, PwStatus};

/// Opens the saved index at a path of `length` bytes of UTF-8, at once whatever its size. Its tiles become one cloud,
/// whose indices run on from each to the next. The file is mapped: while the cloud or a scene that holds it lives, it may
/// be replaced, but not written in place. It needs the feature `files`.
#[cfg(feature = "files")]
#[unsafe(export_name = "pw_cloud_open_v2")]
pub unsafe extern "C" fn pw_cloud_open(
    path: *const std::ffi::c_char,
    length: usize,
    cloud: *mut *mut PwCloud,
) -> PwStatus {
    create(cloud, || {
        let path = crate::abi::text("path", path, length)?;
        let mapped = std::fs::File::open(path).and_then(|file| memmap2::Mmap::map(&file));
        let mapped = mapped
            .map_err(|error| Fault::invalid("path", &format!("names {path:?}, which cannot be read: {error}")))?;
        Ok(SavedIndex::open(mapped)?.cloud()?)
    })
}

/// Copies a saved index of `length` bytes as one cloud, and checks every byte against its checksums.
#[unsafe(export_name = "pw_cloud_from_bytes_v2")]
pub unsafe extern "C" fn pw_cloud_from_bytes(
    bytes: *const c_void,
    length: usize,
    cloud: *mut *mut PwCloud,
) -> PwStatus {
    create(cloud, || {
        let index = SavedIndex::copy_of(slice("bytes", bytes.cast(), length)?)?;
        Ok(index.verify().and_then(|()| index.cloud())?)
    })
}

/// Lists the bytes of a cloud as a saved index. One that was opened from several tiles is refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pw_cloud_to_bytes(
    cloud: *const PwCloud,
    bytes: *mut c_void,
    capacity: usize,
    count: *mut usize,
) -> PwStatus {
    guard(|| {
        let (cloud, list) = (shared(cloud)?, List::new("bytes", bytes.cast::<u8>(), capacity, count)?);
        let saved =
            IndexWriter::new(Vec::new()).and_then(|mut writer| writer.add(&cloud, &[]).and_then(|()| writer.finish()));
        list.fill(saved.map_err(|error| Fault::invalid("cloud", &format!("cannot be saved: {error}")))?)
    })
}
