//! A view with the pointer and its hits marked, and a close-up of the best.

use anyhow::Result;
use pickwise::{Camera, Pose, Scene};

use crate::picture::{Canvas, Colour, Key, Sheet, Style};
use crate::render::{Palette, Render, Section};

const ZOOM: f64 = 5.0;

pub struct Marks<'a> {
    pub section: Section<'a>,
    pub pointer: [f64; 2],
    /// The hits, best first.
    pub places: Vec<[f64; 3]>,
    /// What to call the best.
    pub label: String,
    /// Whether the best is a point among many, which only a close-up tells apart.
    pub close_up: bool,
}

/// A sheet that lacks only its titles.
pub fn sheet(scene: &Scene, palette: &Palette, pose: &Pose, marks: &Marks<'_>) -> Result<Sheet> {
    let camera = Camera::new(pose)?;
    let mut canvas = Render::new(scene, &camera, palette, marks.section)?.canvas()?;
    let best = marks.places.first().and_then(|&at| Some((at, camera.project(at)?)));
    mark(&mut canvas, &camera, Some(marks.pointer), &marks.places);
    if let Some((at, [x, y])) = best {
        let [width, height] = canvas.size();
        label(&mut canvas, [x, y], &marks.label);
        if marks.close_up && width.min(height) >= 400.0 {
            let edge = (0.36 * width.min(height)).round();
            let close_up = close_up(scene, palette, pose, at, edge, marks)?;
            // In the bottom corner that is further from the hit.
            let corner = [if x > 0.6 * width { 14.0 } else { width - edge - 14.0 }, height - edge - 14.0];
            canvas.rectangle([corner[0] - 4.0, corner[1] - 4.0, edge + 8.0, edge + 8.0], 12.0, Colour::MUTED);
            canvas.rectangle([corner[0] - 3.0, corner[1] - 3.0, edge + 6.0, edge + 6.0], 11.0, Colour::PAGE);
            canvas.inset(corner, &close_up);
        }
    }
    let mut legend = vec![(Key::Line(Colour::WHITE), "pointer".into()), (Key::Ring(Colour::ACCENT), "picked".into())];
    legend.extend((marks.places.len() > 1).then(|| (Key::Ring(Colour::WHITE), "runners-up".into())));
    legend.extend(palette.legend(scene));
    Ok(Sheet { rows: vec![vec![canvas.into()]], legend, ..Sheet::default() })
}

/// Writes a name beside a place, on the side that has room.
pub fn label(canvas: &mut Canvas, [x, y]: [f64; 2], text: &str) {
    let ([width, _], style) = (canvas.size(), Style::new(15.0, Colour::ACCENT).bold());
    let text = style.fit(text, width / 2.0 - 40.0);
    let length = style.width(&text) + 18.0;
    let left = if x + 20.0 + length < width { x + 20.0 } else { x - 20.0 - length };
    let top = if y > 44.0 { y - 40.0 } else { y + 14.0 };
    canvas.rectangle([left, top, length, 26.0], 7.0, Colour::PAGE.alpha(0.88));
    canvas.text([left + 9.0, top + 13.0], &text, style);
}

fn close_up(
    scene: &Scene,
    palette: &Palette,
    whole: &Pose,
    at: [f64; 3],
    edge: f64,
    marks: &Marks<'_>,
) -> Result<Canvas> {
    let share = edge / whole.viewport[3] / ZOOM;
    let mut pose = whole.look_at(at).viewport([0.0, 0.0, edge, edge]).height(whole.height.map(|height| height * share));
    pose.fov = 2.0 * (share * (whole.fov.to_radians() / 2.0).tan()).atan().to_degrees();
    let whole = Camera::new(whole)?;
    if whole.is_orthographic() {
        pose.eye = whole.ray(whole.project(at).unwrap_or(marks.pointer))?.start();
    }
    let camera = Camera::new(&pose)?;
    let mut canvas = Render::new(scene, &camera, palette, marks.section)?.canvas()?;
    let pointer = whole.ray(marks.pointer)?.at(glam::DVec3::from(at).distance(pose.eye.into()));
    mark(&mut canvas, &camera, camera.project(pointer), &marks.places);
    canvas.text([12.0, 18.0], &format!("{ZOOM}×"), Style::LABEL);
    Ok(canvas)
}

/// Each mark has a dark edge, so that it shows on any ground.
fn mark(canvas: &mut Canvas, camera: &Camera, pointer: Option<[f64; 2]>, places: &[[f64; 3]]) {
    let shadow = Colour::PAGE.alpha(0.75);
    if let Some([x, y]) = pointer {
        for [across, down] in [[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0]] {
            let arm = [9.0, 23.0].map(|reach| [x + across * reach, y + down * reach]);
            canvas.line(&arm, 4.0, shadow);
            canvas.line(&arm, 1.6, Colour::WHITE);
        }
    }
    for (rank, pixel) in places.iter().enumerate().rev().filter_map(|(rank, &at)| Some((rank, camera.project(at)?))) {
        let (radius, width, colour) = if rank == 0 { (11.0, 2.6, Colour::ACCENT) } else { (6.0, 1.4, Colour::WHITE) };
        canvas.ring(pixel, radius, width + 2.6, shadow);
        canvas.ring(pixel, radius, width, colour);
    }
}
