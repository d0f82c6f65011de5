//! LAS, LAZ, PLY, E57, glTF, Draco and OBJ, which are told by their content.

#![no_main]

libfuzzer_sys::fuzz_target!(
    // libFuzzer's own hook would abort on a dependency's panic, which the reader catches. Any other still aborts.
    init: drop(std::panic::take_hook()),
    |bytes: &[u8]| pickwise_fuzz::read("file.obj", &pickwise_fuzz::with_checksums(bytes), None)
);
