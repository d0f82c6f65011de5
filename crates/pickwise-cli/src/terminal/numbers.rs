//! Numbers as people like to read them.

use std::time::Duration;

/// With commas between thousands.
pub fn counted(count: u64) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", counted(count / 1000), count % 1000),
    }
}

/// A count with its noun: `1 file`, `1,200 files`.
pub fn plural(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", counted(count), if count == 1 { "" } else { "s" })
}

/// To five significant digits, or to the whole number.
pub fn rounded(number: f64) -> String {
    to_scale(number, number.abs(), 4)
}

/// `x,y,z` as flags take it, with digits enough for a scene of this size.
pub fn point(at: [f64; 3], size: f64) -> String {
    let size = if size > 0.0 { size } else { 1.0 };
    at.map(|coordinate| to_scale(coordinate, size, 6)).join(",")
}

/// Keeps this many digits after the leading one of `scale`.
fn to_scale(number: f64, scale: f64, digits: i32) -> String {
    if number == 0.0 || !number.is_finite() {
        return (number + 0.0).to_string();
    }
    if number.abs() >= 1e15 || scale < 1e-7 {
        return format!("{number:.*e}", digits as usize);
    }
    let text = format!("{number:.*}", (f64::from(digits) - scale.log10().floor()).max(0.0) as usize);
    match if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.') } else { &text } {
        "-0" => "0".into(),
        trimmed => trimmed.into(),
    }
}

pub fn duration(time: Duration) -> String {
    in_units(time.as_secs_f64() * 1e9, &["ns", "µs", "ms", "s"])
}

pub fn bytes(count: usize) -> String {
    in_units(count as f64, &["bytes", "kB", "MB", "GB"])
}

fn in_units(amount: f64, units: &[&str]) -> String {
    match units {
        [_, larger @ ..] if amount >= 999.5 && !larger.is_empty() => in_units(amount / 1000.0, larger),
        _ => format!("{} {}", to_scale(amount, amount, 2), units[0]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_keep_the_digits_that_matter() {
        assert_eq!(counted(4_003_001), "4,003,001");
        assert_eq!([0.349_065_8, 1200.0, 123_456.7, -0.0].map(rounded), ["0.34907", "1200", "123457", "0"]);
        assert_eq!(point([637_350.010_000_1, -0.000_000_1, 450.0], 1170.0), "637350.01,0,450");
        assert_eq!(duration(Duration::from_nanos(999_700)), "1 ms");
        assert_eq!(bytes(68_240_000), "68.2 MB");
    }
}
