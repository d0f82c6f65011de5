//! A scene as a camera sees it: targets, meshes and clouds, lit so that their shapes can be read.

mod extent;
mod palette;
mod points;
mod solids;

use anyhow::Result;
use glam::DVec3;
use pickwise::{Camera, Scene};
use rayon::prelude::*;

pub use self::extent::{Extent, placed_meshes};
pub use self::palette::Palette;
use crate::picture::{Canvas, Colour};

/// Pictures of up to this many pixels get four samples a pixel.
const SMOOTH_UP_TO: f64 = 2.2e6;

/// A target that would be drawn smaller than this many pixels in radius is marked by a dot.
const DOT: f64 = 3.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Drawn {
    Nothing,
    Target,
    Mesh,
    Point,
}

#[derive(Clone, Copy)]
pub struct Sample {
    pub drawn: Drawn,
    pub colour: Colour,
    /// From the near plane.
    depth: f32,
}

/// Where the samples of a picture lie. The camera's viewport starts at the corner.
#[derive(Clone, Copy)]
pub struct Grid {
    pub width: usize,
    pub height: usize,
    /// Samples along one side of a pixel.
    pub fineness: usize,
}

impl Grid {
    pub fn pixel(&self, x: usize, y: usize) -> [f64; 2] {
        [x, y].map(|place| (place as f64 + 0.5) / self.fineness as f64)
    }

    /// The samples that lie `reach` to the left, right, top and bottom of one, or at the border if that is nearer.
    pub fn around(&self, sample: usize, reach: usize) -> [usize; 4] {
        let (x, y) = (sample % self.width, sample / self.width);
        let (right, below) = ((x + reach).min(self.width - 1), (y + reach).min(self.height - 1));
        [[x.saturating_sub(reach), y], [right, y], [x, y.saturating_sub(reach)], [x, below]]
            .map(|[x, y]| y * self.width + x)
    }
}

/// What a filter takes out of a picture.
#[derive(Clone, Copy, Default)]
pub struct Section<'a> {
    pub clip: &'a [[f64; 4]],
    pub skip: &'a [u64],
}

impl Section<'_> {
    fn keeps(&self, id: u64) -> bool {
        !self.skip.contains(&id)
    }

    fn cuts(&self, [x, y, z]: [f64; 3]) -> bool {
        self.clip.iter().any(|[a, b, c, d]| a * x + b * y + c * z + d < 0.0)
    }
}

pub struct Render {
    pub grid: Grid,
    samples: Vec<Sample>,
    dots: Vec<([f64; 2], Colour)>,
}

impl Render {
    pub fn new(scene: &Scene, camera: &Camera, palette: &Palette, section: Section<'_>) -> Result<Self> {
        let [.., width, height] = camera.viewport();
        Canvas::check_size([width as u32, height as u32])?;
        let fineness = if width * height <= SMOOTH_UP_TO { 2 } else { 1 };
        let grid = Grid { width: width as usize * fineness, height: height as usize * fineness, fineness };
        let empty = Sample { drawn: Drawn::Nothing, colour: Colour::PANEL, depth: f32::INFINITY };
        let mut render = Self { grid, samples: vec![empty; grid.width * grid.height], dots: Vec::new() };
        render.draw_solids(scene, camera, palette, section)?;
        render.draw_points(scene, camera, palette, section)?;
        render.shade_steps(camera);
        for (id, target) in scene.targets().filter(|&(id, it)| it.enabled && section.keeps(id) && !section.cuts(it.at))
        {
            let radius = target.shape.size() * camera.pixels_per_unit(depth(camera, target.at.into()));
            render.dots.extend(camera.project(target.at).filter(|_| radius < DOT).map(|at| (at, palette.target(id))));
        }
        Ok(render)
    }

    pub fn canvas(&self) -> Result<Canvas> {
        self.tinted(|_, sample| sample.colour)
    }

    /// The picture, with each sample in the colour that `tint` makes of its number and of what is drawn there.
    pub fn tinted(&self, tint: impl Fn(usize, Sample) -> Colour + Sync) -> Result<Canvas> {
        let Grid { width, height, fineness } = self.grid;
        let mut canvas = Canvas::new([width, height].map(|side| (side / fineness) as u32), Colour::PANEL)?;
        canvas.repaint(|x, y, under| {
            (0..fineness * fineness).fold(under, |mean, n| {
                let sample = (y * fineness + n / fineness) * width + x * fineness + n % fineness;
                mean.mix(tint(sample, self.samples[sample]), 1.0 / (n + 1) as f64)
            })
        });
        for &(at, colour) in &self.dots {
            canvas.disc(at, DOT + 1.0, Colour::PAGE.alpha(0.6));
            canvas.disc(at, DOT, colour);
        }
        Ok(canvas)
    }

    /// Darkens what lies just behind something nearer (eye-dome lighting, Boucheny 2009), which needs no normals.
    fn shade_steps(&mut self, camera: &Camera) {
        let light = |(number, sample): (usize, &Sample)| {
            let strength = match sample.drawn {
                Drawn::Nothing | Drawn::Target => return 1.0,
                Drawn::Mesh => 0.02,
                Drawn::Point => 0.09,
            };
            let rise = |other: usize| f64::from((sample.depth - self.samples[other].depth).max(0.0));
            let rise: f64 = self.grid.around(number, self.grid.fineness + 1).map(rise).iter().sum();
            let pixels = rise / 4.0 * camera.pixels_per_unit(f64::from(sample.depth) + camera.near());
            0.45 + 0.6 * (-strength * pixels).exp()
        };
        let lights: Vec<f32> = self.samples.par_iter().enumerate().map(|it| light(it) as f32).collect();
        self.samples.iter_mut().zip(lights).for_each(|(sample, light)| sample.colour = sample.colour.lit(light.into()));
    }
}

pub fn depth(camera: &Camera, point: DVec3) -> f64 {
    (point - DVec3::from(camera.eye())).dot(camera.forward().into())
}
