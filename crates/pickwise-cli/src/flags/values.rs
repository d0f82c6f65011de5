//! The values of flags. Give a flag that takes [`numbers`] `allow_hyphen_values`, since the first may be negative.

use std::fmt;
use std::path::PathBuf;

use pickwise::{Footprint, Polygon};

/// Flags that make no sense together. It ends the program with status 2, as those do that cannot be parsed.
#[derive(Debug)]
pub struct BadUsage(pub String);

impl fmt::Display for BadUsage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for BadUsage {}

/// Finite numbers with commas between them.
pub fn numbers<const N: usize>(text: &str) -> Result<[f64; N], String> {
    let number = |word: &str| word.trim().parse().ok().filter(|number: &f64| number.is_finite());
    let numbers: Option<Vec<f64>> = text.split(',').map(number).collect();
    numbers.and_then(|all| all.try_into().ok()).ok_or(format!("expected {N} finite numbers with commas between them"))
}

/// Corners with spaces or semicolons between them.
fn corners<T>(text: &str, corner: impl Fn(&str) -> Result<T, String>, example: &str) -> Result<Vec<T>, String> {
    let text = Vec::from_iter(text.split(',').map(str::trim)).join(",");
    let words = text.split(|c: char| c == ';' || c.is_whitespace()).filter(|word| !word.is_empty());
    words.map(corner).collect::<Result<_, _>>().map_err(|_| format!("expected corners such as {example}"))
}

/// Pixels around a region, or two corners of a rectangle.
pub fn lasso(text: &str) -> Result<Polygon, String> {
    let polygon = match corners(text, numbers::<2>, "'500,200 800,250 650,500'")?[..] {
        [from, to] => Polygon::rectangle(from, to),
        ref all => Polygon::new(all),
    };
    polygon.map_err(|error| error.to_string())
}

/// An outline on the ground, through corners of x and y, or of x, y and z.
pub fn footprint(text: &str) -> Result<Footprint, String> {
    let corner = |word: &str| numbers::<3>(word).or_else(|_| numbers::<2>(word).map(|[x, y]| [x, y, 0.0]));
    Footprint::new(&corners(text, corner, "'0,0 90,0 30,15' or '0,2,0 90,2,0 30,2,15'")?)
        .map_err(|error| error.to_string())
}

/// 32 bits, in decimal, or after `0x` or `0b`, or `all`.
pub fn mask(text: &str) -> Result<u32, String> {
    let mask = match text.split_at_checked(2) {
        _ if text == "all" => Ok(u32::MAX),
        Some(("0x", digits)) => u32::from_str_radix(digits, 16),
        Some(("0b", digits)) => u32::from_str_radix(digits, 2),
        _ => text.parse(),
    };
    mask.map_err(|_| "expected 32 bits, such as 5, 0b101, 0xff or all".into())
}

/// `WIDTHxHEIGHT` in pixels.
pub fn size(text: &str) -> Result<[u32; 2], String> {
    let side = |word: &str| word.trim().parse().ok().filter(|&side| side > 0);
    let size = text.split_once(['x', 'X', '×', ',']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    size.ok_or("expected a width and a height in pixels, such as 1280x720".into())
}

/// Where to write a picture. Any other name may be an input's, taken because the picture's own was forgotten.
pub fn png(text: &str) -> Result<PathBuf, String> {
    let is_png = |file: &PathBuf| file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
    Some(text.into()).filter(is_png).ok_or("expected a name that ends in .png".into())
}
