//! Which vector instructions to use.

use fearless_simd::Level;

#[cfg(test)]
thread_local! {
    /// Lets a test run the narrower paths on a machine that has wider ones.
    pub(crate) static FORCED_LEVEL: std::cell::Cell<Option<Level>> = const { std::cell::Cell::new(None) };
}

/// The widest vector instructions that this processor has.
///
/// `fearless_simd`'s own flag, `--cfg disable_dispatch_avx512`, holds it to AVX2, so that any machine can measure that path.
#[inline]
pub(crate) fn level() -> Level {
    #[cfg(test)]
    if let Some(level) = FORCED_LEVEL.get() {
        return level;
    }
    #[cfg(all(disable_dispatch_avx512, target_arch = "x86_64"))]
    if let Some(token) = Level::new().as_avx2() {
        return Level::Avx2(token);
    }
    Level::new()
}

/// The name of the vector instructions in use: `avx512`, `avx2`, `sse2`, `neon`, `simd128` or `scalar`.
pub fn simd() -> &'static str {
    match level() {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Level::Avx512(_) => "avx512",
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Level::Avx2(_) => "avx2",
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Level::Sse4_2(_) | Level::Sse2(_) => "sse2",
        #[cfg(target_arch = "aarch64")]
        Level::Neon(_) => "neon",
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        Level::WasmSimd128(_) => "simd128",
        _ => "scalar",
    }
}
