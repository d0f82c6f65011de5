//! The file readers as a wasm module. An instance reads one file, streams it to the host, and is thrown away.

#[path = "../../memory.rs"]
mod memory;

use std::ptr::null;

use pickwise_formats::{ReadOptions, Records, Sink, Source};
use serde_json::json;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Fills in the file's name, the names of its columns, and its bytes.
    unsafe fn fill(name: *mut u8, columns: *mut u8, bytes: *mut u8);
    safe fn progress(share: f64);
    /// `classes` and `colours` may be null.
    safe fn records(count: usize, points: *const [f64; 3], classes: *const u8, colours: *const [u8; 3]);
    safe fn mesh(vertex_count: usize, vertices: *const [f64; 3], triangle_count: usize, triangles: *const [u32; 3]);
    /// What the file held, or why it was refused, as JSON.
    safe fn finish(length: usize, json: *const u8);
    /// A panic's place and message, since the trap that follows has neither.
    safe fn panicked(length: usize, text: *const u8);
}

struct Host;

impl Sink for Host {
    fn records(&mut self, Records { points, classes, colours, .. }: Records<'_>) {
        let (classes, colours) = (classes.map_or(null(), <[_]>::as_ptr), colours.map_or(null(), <[_]>::as_ptr));
        records(points.len(), points.as_ptr(), classes, colours);
    }

    fn mesh(&mut self, vertices: &[[f64; 3]], triangles: &[[u32; 3]]) {
        mesh(vertices.len(), vertices.as_ptr(), triangles.len(), triangles.as_ptr());
    }
}

/// Takes the lengths of what `fill` will write.
#[unsafe(no_mangle)]
extern "C" fn read(name: usize, columns: usize, bytes: usize) {
    std::panic::set_hook(Box::new(|panic| {
        let text = panic.to_string();
        panicked(text.len(), text.as_ptr());
    }));
    let [mut name, mut columns, mut bytes] = [name, columns, bytes].map(|length| vec![0; length]);
    // SAFETY: the host writes the lengths that it gave.
    unsafe { fill(name.as_mut_ptr(), columns.as_mut_ptr(), bytes.as_mut_ptr()) };
    let (name, columns) = (String::from_utf8_lossy(&name), String::from_utf8_lossy(&columns));

    let report = |_, share| {
        progress(share);
        true
    };
    let options = ReadOptions::default().columns((!columns.is_empty()).then_some(&*columns)).colours(true);
    let answer = match pickwise_formats::read(Source::bytes(&*name, &bytes), &options.progress(&report), &mut Host) {
        Ok(info) => json!({
            "format": info.format.to_string(),
            "points": info.points,
            "skipped": info.skipped,
            "min": info.min,
            "max": info.max,
            "warnings": Vec::from_iter(info.warnings.iter().map(ToString::to_string)),
        }),
        Err(error) => json!({ "error": error.to_string() }),
    };
    let text = answer.to_string();
    finish(text.len(), text.as_ptr());
}
