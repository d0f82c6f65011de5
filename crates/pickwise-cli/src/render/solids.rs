//! Targets, meshes and occluders, by a ray through each sample, so that what is drawn is what a click touches.

use anyhow::Result;
use glam::{DQuat, DVec3};
use pickwise::sight::Occluder;
use pickwise::{Aim, Camera, Filter, PlacedMesh, RayCast, Scene, Shape, Target};
use rayon::prelude::*;

use super::{Drawn, Palette, Render, Sample, Section, depth};
use crate::picture::Colour;

const OPAQUE: u32 = 1;
const GLASS: u32 = 2;
/// How much of what is behind it glass covers.
const GLASS_OPACITY: f64 = 0.3;

/// All that is drawn as one scene, in which a thing's id is the position of its colour.
#[derive(Default)]
struct Solids {
    scene: Scene,
    colours: Vec<Colour>,
    has_glass: bool,
}

impl Solids {
    fn new(scene: &Scene, palette: &Palette, section: Section<'_>) -> Result<Self> {
        let mut solids = Self::default();
        for (id, target) in scene.targets().filter(|&(id, it)| it.enabled && section.keeps(id)) {
            let (id, layers) = solids.next(palette.target(id), target.hides);
            solids.scene.insert(id, target.layers(layers))?;
        }
        for (id, mesh) in scene.meshes().filter(|&(id, it)| it.enabled && section.keeps(id)) {
            let (id, layers) = solids.next(palette.mesh(id), mesh.hides);
            solids.scene.insert_mesh(id, mesh.clone().layers(layers))?;
        }
        for (_, Occluder { mesh, transform, .. }) in scene.occluders().filter(|(_, it)| it.enabled && !it.sight_only) {
            // A transform may flatten an occluder, and not a mesh.
            let vertices: Vec<[f64; 3]> = mesh.vertices().iter().map(|&vertex| transform.apply(vertex)).collect();
            let (id, _) = solids.next(Colour::MESH, true);
            solids.scene.insert_mesh(id, PlacedMesh::new(mesh.deformed(&vertices)?))?;
        }
        Ok(solids)
    }

    /// The id and the layers of one more thing.
    fn next(&mut self, colour: Colour, hides: bool) -> (u64, u32) {
        self.colours.push(colour);
        self.has_glass |= !hides;
        (self.colours.len() as u64 - 1, if hides { OPAQUE } else { GLASS })
    }

    /// The first thing on the ray that the filter keeps.
    fn sample(&self, aim: Aim<'_>, camera: &Camera, lamp: DVec3, filter: &Filter<'_>) -> Result<Option<Sample>> {
        let Some(hit) = self.scene.search(aim, RayCast::default()).filter(filter).best()? else { return Ok(None) };
        let at = DVec3::from(aim.ray().at(hit.touch.unwrap_or(hit.distance)));
        let (drawn, normal) = match self.scene.target(hit.id) {
            Some(target) => (Drawn::Target, target_normal(&target, at)),
            None => (Drawn::Mesh, hit.normal.unwrap_or_default().into()),
        };
        let colour = lit(self.colours[hit.id as usize], normal, aim.ray().dir().into(), lamp, drawn);
        Ok(Some(Sample { drawn, colour, depth: (depth(camera, at) - camera.near()).max(0.0) as f32 }))
    }
}

impl Render {
    pub(super) fn draw_solids(
        &mut self,
        scene: &Scene,
        camera: &Camera,
        palette: &Palette,
        section: Section<'_>,
    ) -> Result<()> {
        let (solids, grid, lamp) = (Solids::new(scene, palette, section)?, self.grid, lamp(camera)?);
        if solids.colours.is_empty() {
            return Ok(());
        }
        self.samples.par_chunks_mut(grid.width).enumerate().try_for_each(|(y, row)| {
            let [opaque, glass] = [OPAQUE, GLASS].map(|layers| Filter::default().layers(layers).clip(section.clip));
            for (x, sample) in row.iter_mut().enumerate() {
                let aim = camera.aim(grid.pixel(x, y))?;
                *sample = solids.sample(aim, camera, lamp, &opaque)?.unwrap_or(*sample);
                if solids.has_glass
                    && let Some(pane) = solids.sample(aim, camera, lamp, &glass)?.filter(|it| it.depth < sample.depth)
                {
                    sample.colour = sample.colour.mix(pane.colour, GLASS_OPACITY);
                }
            }
            Ok(())
        })
    }
}

/// Toward a lamp over the viewer's left shoulder.
fn lamp(camera: &Camera) -> Result<DVec3> {
    let [.., width, height] = camera.viewport();
    let ahead = |pixel: [f64; 2]| camera.ray(pixel).map(|ray| DVec3::from(ray.at(1.0)));
    let (middle, forward) = ([width / 2.0, height / 2.0], DVec3::from(camera.forward()));
    let aside = ahead([middle[0] - 30.0, middle[1] - 50.0])? - ahead(middle)?;
    Ok((aside.reject_from(forward).normalize_or_zero() - 0.9 * forward).normalize())
}

fn lit(colour: Colour, normal: DVec3, dir: DVec3, lamp: DVec3, drawn: Drawn) -> Colour {
    let normal = normal.normalize_or(-dir);
    let normal = if normal.dot(dir) > 0.0 { -normal } else { normal };
    let diffuse = normal.dot(lamp).max(0.0);
    if drawn == Drawn::Mesh {
        return colour.lit(0.4 + 0.55 * diffuse - 0.15 * normal.dot(dir));
    }
    let gleam = normal.dot((lamp - dir).normalize()).max(0.0).powi(40);
    colour.lit(0.62 + 0.45 * diffuse).mix(Colour::WHITE, 0.55 * gleam)
}

fn target_normal(target: &Target, at: DVec3) -> DVec3 {
    let offset = at - DVec3::from(target.at);
    match target.shape {
        Shape::Box { half_extents, rotation } => {
            let turn = DQuat::from_array(rotation).normalize();
            let outside = (turn.inverse() * offset).abs() - DVec3::from(half_extents);
            turn * DVec3::AXES[outside.max_position()]
        }
        Shape::Capsule { half_axis, .. } if half_axis != [0.0; 3] => {
            let axis = DVec3::from(half_axis);
            offset - axis * (offset.dot(axis) / axis.length_squared()).clamp(-1.0, 1.0)
        }
        _ => offset,
    }
}
