//! The one way that vector code is entered.

/// Runs an expression with the vector instructions of a level: `dispatch!(level, simd => work(simd))`.
///
/// The expression is compiled once for each path, so there are only three on x86-64: AVX-512, AVX2, and the SSE2 that
/// every such processor has. Tests add the scalar path that processors without vectors take. For the same reason, a
/// function that dispatches is not `#[inline]`, and loops go by native vectors, not by several at once.
macro_rules! dispatch {
    ($level:expr, $simd:pat => $work:expr) => {{
        #[cfg(not(target_arch = "x86_64"))]
        let result = fearless_simd::dispatch!($level, $simd => $work);
        #[cfg(target_arch = "x86_64")]
        let result = match $level {
            fearless_simd::Level::Avx512(token) => dispatch!(@with token, $simd => $work),
            fearless_simd::Level::Avx2(token) => dispatch!(@with token, $simd => $work),
            #[cfg(test)]
            fearless_simd::Level::Fallback(token) => dispatch!(@with token, $simd => $work),
            other => dispatch!(@with other.as_sse2().expect("x86-64 has SSE2"), $simd => $work),
        };
        result
    }};
    (@with $token:expr, $simd:pat => $work:expr) => {{
        let token = $token;
        fearless_simd::Simd::vectorize(token, #[inline(always)] || {
            let $simd = token;
            $work
        })
    }};
}
