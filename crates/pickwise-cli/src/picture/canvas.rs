//! A picture to draw on, in pixels from its top left corner.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use pickwise_io::Replacement;
use tiny_skia::{FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, PixmapPaint, Stroke, StrokeDash, Transform};

use super::{Colour, Ink};

/// The longest side of a picture, in pixels.
pub const LONGEST_SIDE: u32 = 8192;

/// How far outside the picture a corner may lie. The rasteriser loses precision on more.
const REACH: f64 = 1e6;

pub struct Canvas(Pixmap);

impl Canvas {
    pub fn new(size: [u32; 2], background: Colour) -> Result<Self> {
        Self::check_size(size)?;
        let mut pixmap = Pixmap::new(size[0], size[1]).context("a picture must be at least 1 pixel a side")?;
        let [red, green, blue] = background.0;
        pixmap.fill(tiny_skia::Color::from_rgba8(red, green, blue, 255));
        Ok(Self(pixmap))
    }

    pub fn check_size([width, height]: [u32; 2]) -> Result<()> {
        ensure!(
            width.max(height) <= LONGEST_SIDE,
            "the picture would be {width} × {height} pixels, and the limit is {LONGEST_SIDE} a side"
        );
        Ok(())
    }

    pub fn size(&self) -> [f64; 2] {
        [self.0.width().into(), self.0.height().into()]
    }

    /// Replaces each pixel by what `paint` makes of its column, row and colour.
    pub fn repaint(&mut self, paint: impl Fn(usize, usize, Colour) -> Colour + Sync) {
        use rayon::prelude::*;
        let row_bytes = self.0.width() as usize * 4;
        self.0.data_mut().par_chunks_mut(row_bytes).enumerate().for_each(|(y, row)| {
            for (x, pixel) in row.chunks_exact_mut(4).enumerate() {
                let colour = paint(x, y, Colour([pixel[0], pixel[1], pixel[2]]));
                pixel[..3].copy_from_slice(&colour.0);
            }
        });
    }

    /// Fills `[x, y, width, height]`, with corners rounded to `radius`.
    pub fn rectangle(&mut self, area: [f64; 4], radius: f64, ink: impl Into<Ink>) {
        self.polygon(&rounded(area, radius), ink);
    }

    pub fn polygon(&mut self, corners: &[[f64; 2]], ink: impl Into<Ink>) {
        self.fill(path(corners, true), ink.into());
    }

    pub fn disc(&mut self, [x, y]: [f64; 2], radius: f64, ink: impl Into<Ink>) {
        self.fill(PathBuilder::from_circle(x as f32, y as f32, radius as f32), ink.into());
    }

    pub fn ring(&mut self, [x, y]: [f64; 2], radius: f64, width: f64, ink: impl Into<Ink>) {
        self.stroke(PathBuilder::from_circle(x as f32, y as f32, radius as f32), width, None, ink.into());
    }

    /// Draws a line through the points.
    pub fn line(&mut self, points: &[[f64; 2]], width: f64, ink: impl Into<Ink>) {
        self.stroke(path(points, false), width, None, ink.into());
    }

    pub fn dashed(&mut self, points: &[[f64; 2]], width: f64, ink: impl Into<Ink>) {
        let dash = StrokeDash::new(vec![2.5 * width as f32, 3.5 * width as f32], 0.0);
        self.stroke(path(points, false), width, dash, ink.into());
    }

    /// Draws the edge of a polygon.
    pub fn outline(&mut self, corners: &[[f64; 2]], width: f64, ink: impl Into<Ink>) {
        self.stroke(path(corners, true), width, None, ink.into());
    }

    /// Puts another picture on this one, with its corners rounded off against the page.
    pub fn inset(&mut self, [x, y]: [f64; 2], picture: &Canvas) {
        let paint = PixmapPaint::default();
        self.0.draw_pixmap(x as i32, y as i32, picture.0.as_ref(), &paint, Transform::identity(), None);
        let [width, height] = picture.size();
        let mut corners = PathBuilder::new();
        for radius in [0.0, 8.0] {
            path(&rounded([x, y, width, height], radius), true).inspect(|edge| corners.push_path(edge));
        }
        if let Some(corners) = corners.finish() {
            self.0.fill_path(&corners, &paint_of(Colour::PAGE.into()), FillRule::EvenOdd, Transform::identity(), None);
        }
    }

    /// Writes a PNG.
    pub fn save(&self, file: &Path) -> Result<()> {
        let bytes = self.png()?;
        Ok(Replacement::new(file)?.write(|file| file.write_all(&bytes))?)
    }

    pub fn png(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.0.width(), self.0.height());
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::High);
        let opaque: Vec<u8> = self.0.data().chunks_exact(4).flat_map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect();
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&opaque)?;
        writer.finish()?;
        Ok(bytes)
    }

    pub(super) fn fill(&mut self, path: Option<tiny_skia::Path>, ink: Ink) {
        if let Some(path) = path.filter(within_reach) {
            self.0.fill_path(&path, &paint_of(ink), FillRule::Winding, Transform::identity(), None);
        }
    }

    pub(super) fn stroke(&mut self, path: Option<tiny_skia::Path>, width: f64, dash: Option<StrokeDash>, ink: Ink) {
        let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
        let stroke = Stroke { width: width as f32, line_cap, line_join, dash, ..Stroke::default() };
        if let Some(path) = path.filter(within_reach) {
            self.0.stroke_path(&path, &paint_of(ink), &stroke, Transform::identity(), None);
        }
    }
}

fn within_reach(path: &tiny_skia::Path) -> bool {
    let bounds = path.bounds();
    [bounds.left(), bounds.top(), bounds.right(), bounds.bottom()].iter().all(|side| f64::from(side.abs()) <= REACH)
}

fn paint_of(ink: Ink) -> Paint<'static> {
    let [red, green, blue] = ink.colour.0;
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, (ink.alpha * 255.0).round() as u8);
    paint
}

fn path(points: &[[f64; 2]], closed: bool) -> Option<tiny_skia::Path> {
    let (&[x, y], rest) = points.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(x as f32, y as f32);
    rest.iter().for_each(|&[x, y]| path.line_to(x as f32, y as f32));
    if closed {
        path.close();
    }
    path.finish()
}

fn rounded([x, y, width, height]: [f64; 4], radius: f64) -> Vec<[f64; 2]> {
    let radius = radius.min(width / 2.0).min(height / 2.0);
    let (left, top, right, bottom) = (x + radius, y + radius, x + width - radius, y + height - radius);
    let centres = [[right, bottom], [left, bottom], [left, top], [right, top]];
    let arc = |(quarter, [x, y]): (usize, [f64; 2])| {
        (0..=6).map(move |step| {
            let (sin, cos) = (90.0 * quarter as f64 + 15.0 * f64::from(step)).to_radians().sin_cos();
            [x + radius * cos, y + radius * sin]
        })
    };
    centres.into_iter().enumerate().flat_map(arc).collect()
}
