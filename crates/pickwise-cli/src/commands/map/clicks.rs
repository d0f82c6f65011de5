//! Simulated clicks: each thing that shows is meant equally often, and missed by Gaussian noise.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use anyhow::{Result, ensure};
use pickwise::Hit;

use crate::flags::numbers;
use crate::picture::{Canvas, Colour, Key};

const RIGHT: Colour = Colour::hex(0x45_d6ff);

type Pick<'a> = &'a (dyn Fn([f64; 2]) -> pickwise::Result<Option<Hit>> + Sync);

#[derive(clap::Args)]
#[command(next_help_heading = "Simulated clicks")]
pub struct ClickFlags {
    /// In place of the zones, draw this many clicks, aimed at each target and part in turn
    #[arg(long, value_name = "N", requires = "files", conflicts_with = "zones")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    clicks: Option<u32>,
    /// By how many pixels the clicks miss, as a standard deviation
    #[arg(long, value_name = "PIXELS", requires = "clicks", default_value = "2", value_parser = numbers::<1>)]
    miss: [f64; 1],
}

/// The pixel of each click, and the id that it was meant for.
pub struct Clicks(Vec<([f64; 2], u64)>);

impl ClickFlags {
    pub fn is_wanted(&self) -> bool {
        self.clicks.is_some()
    }

    /// None unless clicks were asked for. `drawn` gives what is drawn at a pixel.
    pub fn simulate(&self, [.., width, height]: [f64; 4], drawn: Pick<'_>) -> Result<Option<Clicks>> {
        let Some(count) = self.clicks else { return Ok(None) };
        let mut pixels: BTreeMap<u64, Vec<[u16; 2]>> = BTreeMap::new();
        for pixel in (0..height as u16).flat_map(|y| (0..width as u16).map(move |x| [x, y])) {
            if let Some(hit) = drawn(pixel.map(|place| f64::from(place) + 0.5))? {
                pixels.entry(hit.id).or_default().push(pixel);
            }
        }
        ensure!(!pixels.is_empty(), "no target and no mesh is in view to click on");
        let mut random = fastrand::Rng::with_seed(1);
        let click = |(&id, pixels): (&u64, &Vec<[u16; 2]>)| {
            let [x, y] = pixels[random.usize(..pixels.len())].map(|place| f64::from(place) + 0.5);
            // Box and Muller's transform.
            let (length, angle) = (self.miss[0] * (-2.0 * (1.0 - random.f64()).ln()).sqrt(), TAU * random.f64());
            let inside = |place: f64, side: f64| place.clamp(0.0, side.next_down());
            ([inside(x + length * angle.cos(), width), inside(y + length * angle.sin(), height)], id)
        };
        Ok(Some(Clicks(pixels.iter().cycle().take(count as usize).map(click).collect())))
    }

    pub fn subtitle(&self) -> String {
        let ([miss], count) = (self.miss, self.clicks.unwrap_or(0));
        format!("The same {count} simulated clicks, aimed at each part in turn and off by about {miss} pixels.")
    }
}

impl Clicks {
    /// Draws each click as right or wrong, and says how many are wrong.
    pub fn draw(&self, canvas: &mut Canvas, pick: Pick<'_>) -> Result<String> {
        let mut wrong = Vec::new();
        for &(pixel, meant) in &self.0 {
            match pick(pixel)? {
                Some(hit) if hit.id == meant => canvas.disc(pixel, 1.8, RIGHT),
                _ => wrong.push(pixel),
            }
        }
        for &pixel in &wrong {
            canvas.disc(pixel, 3.8, Colour::PAGE.alpha(0.7));
            canvas.disc(pixel, 2.8, Colour::ALERT);
        }
        Ok(format!("{:.1}% of clicks are wrong", 100.0 * wrong.len() as f64 / self.0.len() as f64))
    }

    pub fn legend() -> Vec<(Key, String)> {
        [(RIGHT, "picks what was meant"), (Colour::ALERT, "picks something else, or nothing")]
            .map(|(colour, words)| (Key::Dot(colour), words.into()))
            .into()
    }
}
