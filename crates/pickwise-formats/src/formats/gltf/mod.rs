//! glTF 2 and GLB, after the Khronos specification.
//!
//! Only what places geometry is parsed, and in f64: a model on the globe has translations that f32 cannot hold.

mod accessor;
mod buffers;
mod container;
mod document;
mod material;
mod meshopt;
mod nodes;
mod points;
mod primitive;
mod skins;
mod surface;
mod vertices;

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use buffers::Buffers;
use document::{Document, POINTS, entry};
use surface::Surface;
use vertices::Pose;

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
    let skins = skins::joint_matrices(&buffers)?;
    warn_of_extensions(&document, output);

    let mut surfaces = HashMap::new();
    let mut batch = Batch::default();
    nodes::traverse(&buffers, &roots, &contents, &mut |instance| {
        let (node, mesh) = (&document.nodes[instance.node], &document.meshes[instance.mesh]);
        let has_weights = !node.weights.is_empty();
        let pose = Pose {
            weights: if has_weights { &node.weights } else { &mesh.weights },
            joints: node.skin.map(|skin| entry(&skins, skin, "skin")).transpose()?.map_or(&[], Vec::as_slice),
        };
        for primitive in mesh.primitives.iter().filter(|primitive| primitive.mode == POINTS) {
            points::deliver(primitive, &buffers, pose, &instance.transform, &mut batch, output)?;
        }
        // Nodes share a mesh's triangles unless they pose it differently.
        let surface = match surfaces.entry((instance.mesh, node.skin, has_weights.then_some(instance.node))) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(Surface::read(mesh, &buffers, pose)?),
        };
        surface.deliver(instance, output)
    })?;
    if surfaces.is_empty() && !document.meshes.is_empty() {
        output.warn(WarningKind::LeftOut, "the file has meshes, but its scene places no triangles or points");
    }
    output.flush(&mut batch)
}

fn warn_of_extensions(document: &Document, output: &mut Output<'_>) {
    const UNDERSTOOD: [&str; 6] = [
        "mesh_quantization",
        "meshopt_compression",
        "mesh_gpu_instancing",
        "draco_mesh",
        "node_visibility",
        "node_selectability",
    ];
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
    if document.scenes.len() > 1 {
        let (shown, count) = (document.scene.unwrap_or(0), document.scenes.len());
        output.warn(WarningKind::LeftOut, format!("of the file's {count} scenes, only the default ({shown}) was read"));
    }
}
