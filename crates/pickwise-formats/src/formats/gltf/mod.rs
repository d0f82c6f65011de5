//! glTF 2 and GLB, after the Khronos specification.
//!
//! Only what places geometry is parsed, and in f64: a model on the globe has translations that f32 cannot hold.

mod accessor;
mod buffers;
mod container;
mod document;
mod meshopt;
mod nodes;
mod primitive;
mod skins;

use std::collections::HashMap;

use glam::DAffine3;

use buffers::Buffers;
use document::Document;
use primitive::Surface;

use crate::input::Input;
use crate::output::{Batch, Output};
use crate::parse::encoding::quote;
use crate::{Result, WarningKind};

pub(super) fn read(input: &Input<'_>, output: &mut Output<'_>) -> Result<()> {
    let (document, binary) = container::open(input)?;
    let buffers = Buffers::new(&document, input, binary);
    let roots = nodes::roots(&document)?;
    let (contents, total) = nodes::measure(&document, &roots, buffers.stored_bytes())?;
    output.announce(total.points, total.triangles)?;
    let skins = skins::transforms(&buffers)?;
    warn_of_extensions(&document, output);

    let mut surfaces = HashMap::new();
    let mut batch = Batch::default();
    nodes::place(&document, &buffers, &roots, &contents, &skins, &mut |index, transform| {
        let mesh = &document.meshes[index];
        for points in mesh.primitives.iter().filter(|primitive| primitive.mode == primitive::POINTS) {
            primitive::deliver_points(points, &buffers, transform, &mut batch, output)?;
        }
        let surface = match surfaces.remove(&index) {
            Some(surface) => surface,
            None => Surface::read(mesh, &buffers)?,
        };
        deliver_surface(&surface, transform, output)?;
        surfaces.insert(index, surface);
        Ok(())
    })?;
    if surfaces.is_empty() && !document.meshes.is_empty() {
        output.warn(WarningKind::LeftOut, "the file has meshes, but its scene places no triangles or points");
    }
    output.flush(&mut batch)
}

fn deliver_surface(surface: &Surface, transform: &DAffine3, output: &mut Output<'_>) -> Result<()> {
    if surface.triangles.is_empty() {
        return Ok(());
    }
    let vertices = surface.vertices.iter().map(|&vertex| transform.transform_point3(vertex).into()).collect();
    // A mirror turns a mesh inside out unless the winding turns with it.
    let mirrored = transform.matrix3.determinant() < 0.0;
    let triangles = surface.triangles.iter().map(|&[a, b, c]| if mirrored { [a, c, b] } else { [a, b, c] });
    output.mesh(vertices, triangles.collect())
}

fn warn_of_extensions(document: &Document, output: &mut Output<'_>) {
    const UNDERSTOOD: [&str; 5] =
        ["mesh_quantization", "meshopt_compression", "mesh_gpu_instancing", "draco_mesh", "node_visibility"];
    const ONLY_LOOKS: [&str; 6] = ["material", "texture", "light", "technique", "gaussian_splatting", "animation"];
    let matters = |name: &&String| !UNDERSTOOD.iter().chain(&ONLY_LOOKS).any(|part| name.contains(part));
    for name in document.extensions_required.iter().filter(matters).take(8) {
        output.warn(WarningKind::LeftOut, format!("the required extension {} was not applied", quote(name)));
    }
    if document.extensions.contains_key("CESIUM_RTC") {
        output.warn(WarningKind::LeftOut, "positions are relative to the centre in CESIUM_RTC, which was not added");
    }
    if document.nodes.iter().any(|node| !node.is_visible()) {
        output.warn(WarningKind::LeftOut, "the nodes that KHR_node_visibility hides were left out");
    }
    let morphs = |weights: &[f64]| weights.iter().any(|&weight| weight != 0.0);
    if document.nodes.iter().any(|node| node.skin.is_some() || morphs(&node.weights))
        || document.meshes.iter().any(|mesh| morphs(&mesh.weights))
    {
        output.warn(WarningKind::LeftOut, "poses and morph targets were not applied: meshes have their shape at rest");
    }
    if document.scenes.len() > 1 {
        let (shown, count) = (document.scene.unwrap_or(0), document.scenes.len());
        output.warn(WarningKind::LeftOut, format!("of the file's {count} scenes, only the default ({shown}) was read"));
    }
}
