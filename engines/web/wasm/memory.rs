//! An allocator that tells the host when it fails, since the trap that may follow gives no reason.

use std::alloc::{GlobalAlloc, Layout, System};

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn exhausted();
}

struct Watched;

#[global_allocator]
static ALLOCATOR: Watched = Watched;

fn watched(memory: *mut u8) -> *mut u8 {
    if memory.is_null() {
        exhausted();
    }
    memory
}

// No method may be inlined. In wasm the system's allocator is Rust code that the optimiser can see into, and it keeps a
// block's size just before the block. Where `dealloc` is inlined next to the allocation, LLVM takes that read for one
// of uninitialised memory, and the allocator's check of the size then traps. Native builds call libc, which is opaque.
//
// SAFETY: each call is passed on to the system's allocator as it came.
unsafe impl GlobalAlloc for Watched {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        watched(unsafe { System.alloc(layout) })
    }

    #[inline(never)]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        watched(unsafe { System.alloc_zeroed(layout) })
    }

    #[inline(never)]
    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        watched(unsafe { System.realloc(memory, layout, size) })
    }

    #[inline(never)]
    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        unsafe { System.dealloc(memory, layout) }
    }
}
