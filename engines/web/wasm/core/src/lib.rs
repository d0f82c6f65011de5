//! The C interface as a wasm module, with the little that JavaScript cannot do through C alone.

#[path = "../../memory.rs"]
mod memory;

use std::alloc::{Layout, alloc_zeroed, dealloc};
use std::ffi::c_void;
use std::io::{self, Write};

use pickwise::{IndexWriter, MeshTransfer, SavedIndex};
use pickwise_c::{PwCloud, PwMesh};

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Calls the host's function with the number `context`.
    safe fn call(context: *mut c_void, number: f64, address: *const c_void) -> f64;
    /// Tells the host of a panic, since the trap that follows gives no reason.
    safe fn panicked(text: *const u8, length: usize);
}

/// The host calls this once. The module has no other code whose panic hook this could displace.
#[unsafe(no_mangle)]
extern "C" fn start() {
    std::panic::set_hook(Box::new(|panic| {
        let text = panic.to_string();
        panicked(text.as_ptr(), text.len());
    }));
}

/// Each has the signature of one of the C callbacks. A frame's three share a context, and take one number each from it.
mod relay {
    use super::{c_void, call};

    pub extern "C" fn adjust(context: *mut c_void, hit: *const c_void) -> f64 {
        call(context, 0.0, hit)
    }

    pub extern "C" fn line_of_sight(context: *mut c_void, line: *const c_void) -> u32 {
        call(context, 0.0, line) as u32
    }

    pub extern "C" fn transmission(context: *mut c_void, line: *const c_void) -> f64 {
        call(context, 0.0, line)
    }

    pub extern "C" fn progress(context: *mut c_void, done: f64) -> u32 {
        call(context, done, std::ptr::null()) as u32
    }

    pub extern "C" fn tier(context: *mut c_void, id: u64) -> i32 {
        call(context, id as f64, std::ptr::null()) as i32
    }

    pub extern "C" fn priority(context: *mut c_void, id: u64) -> f64 {
        call(context.wrapping_byte_add(1), id as f64, std::ptr::null())
    }

    pub extern "C" fn detector(context: *mut c_void, key: u32, candidate: *const c_void) -> u32 {
        call(context.wrapping_byte_add(2), key.into(), candidate) as u32
    }
}

/// JavaScript cannot make a function pointer, so it is lent these.
macro_rules! lend {
    ($($export:ident = $function:ident),+) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $export() -> *const c_void {
            relay::$function as *const c_void
        }
    )+};
}

lend!(
    relay_adjust = adjust,
    relay_line_of_sight = line_of_sight,
    relay_transmission = transmission,
    relay_progress = progress,
    relay_tier = tier,
    relay_priority = priority,
    relay_detector = detector
);

/// Zeroed memory aligned to 8 bytes, or null if there is none.
#[unsafe(no_mangle)]
extern "C" fn allocate(size: usize) -> *mut u8 {
    // SAFETY: the size is not zero.
    layout(size).map_or(std::ptr::null_mut(), |layout| unsafe { alloc_zeroed(layout) })
}

/// # Safety
///
/// `memory` is null, or what `allocate` gave for the same `size`.
#[unsafe(no_mangle)]
unsafe extern "C" fn deallocate(memory: *mut u8, size: usize) {
    if let Some(layout) = layout(size).filter(|_| !memory.is_null()) {
        unsafe { dealloc(memory, layout) };
    }
}

fn layout(size: usize) -> Option<Layout> {
    Layout::from_size_align(size.max(1), 8).ok()
}

/// Calls the host with the length and the address of each piece that is written.
struct Host(*mut c_void);

impl Write for Host {
    fn write(&mut self, piece: &[u8]) -> io::Result<usize> {
        call(self.0, piece.len() as f64, piece.as_ptr().cast());
        Ok(piece.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Hands the host a cloud as a saved index, piece by piece, so that no copy of it is made in this memory.
#[unsafe(no_mangle)]
extern "C" fn cloud_save(cloud: &PwCloud, context: *mut c_void) -> bool {
    let write = |mut writer: IndexWriter<Host>| writer.add(&cloud.to_cloud(), &[]).and_then(|()| writer.finish());
    IndexWriter::new(Host(context)).and_then(write).is_ok()
}

/// Bytes that start at a multiple of 64, which a saved index uses where they are.
struct Aligned(Vec<u8>, usize);

impl AsRef<[u8]> for Aligned {
    fn as_ref(&self) -> &[u8] {
        &self.0[self.1..]
    }
}

/// The cloud of a saved index of `size` bytes, which the host fills in. It is null when there is no memory for it.
#[unsafe(no_mangle)]
extern "C" fn cloud_open(size: usize, context: *mut c_void) -> Option<Box<PwCloud>> {
    let mut bytes = Vec::<u8>::new();
    bytes.try_reserve_exact(size.checked_add(64)?).ok()?;
    let start = bytes.as_ptr().addr().wrapping_neg() % 64;
    bytes.resize(start + size, 0);
    call(context, size as f64, bytes[start..].as_mut_ptr().cast());
    let cloud = SavedIndex::open(Aligned(bytes, start)).and_then(|index| index.cloud());
    cloud.ok().map(|cloud| Box::new(cloud.into()))
}

/// Hands the host a built mesh piece by piece, for the functions below in another instance.
#[unsafe(no_mangle)]
extern "C" fn mesh_send(mesh: &PwMesh, context: *mut c_void) {
    MeshTransfer::write(&mesh.to_mesh(), &mut |piece| _ = call(context, piece.len() as f64, piece.as_ptr().cast()));
}

/// Takes a piece, and gives what to pass with the next. The first comes with null.
///
/// # Safety
///
/// `piece` has `length` bytes.
#[unsafe(no_mangle)]
unsafe extern "C" fn mesh_receive(
    transfer: Option<Box<MeshTransfer>>,
    piece: *const u8,
    length: usize,
) -> Box<MeshTransfer> {
    let mut transfer = transfer.unwrap_or_default();
    transfer.push(unsafe { std::slice::from_raw_parts(piece, length) });
    transfer
}

#[unsafe(no_mangle)]
extern "C" fn mesh_finish(transfer: Box<MeshTransfer>) -> Option<Box<PwMesh>> {
    transfer.finish().map(|mesh| Box::new(mesh.into()))
}
