//! What one node draws, as `internal/drawn.gd` describes it.

use std::rc::Rc;

use godot::prelude::*;
use pickwise::sight::Occluder;
use pickwise::{Mesh, PlacedMesh, Result, Scene, Sides};

use crate::convert::{from_id, from_transform};
use crate::fields::{Fields, read};
use crate::mesh::{Geometry, PickwiseMesh, Pose};
use crate::transforms::NodeId;

pub struct Part {
    pub node: NodeId,
    /// As it was last read.
    pub transform: Transform3D,
    pub render_layers: u32,
    /// The least and most distance from a camera at which it is drawn.
    pub range: [real; 2],
    pub surfaces: Vec<Surface>,
}

/// One surface of one instance of a mesh.
pub struct Surface {
    /// As a mesh and as an occluder. The scene gives it.
    pub id: u64,
    /// Which instance of a `MultiMesh` or cell of a `GridMap` it belongs to.
    pub index: Option<u32>,
    /// In the node's space.
    place: Transform3D,
    geometry: Rc<Geometry>,
    /// None for one that only blocks sight.
    pub mesh: Option<PlacedMesh>,
    /// None for one that is only picked.
    occluder: Option<Occluder>,
}

impl Part {
    /// `whole` has the settings of the pickable, and `look` those of the node.
    pub fn read(node: &Gd<Node3D>, whole: &Fields, look: &Fields) -> Result<Self> {
        let mut surfaces = Vec::new();
        for (instance, drawn) in look.get::<VarArray>("instances")?.iter_shared().enumerate() {
            let drawn: VarArray = read("instances", &drawn)?;
            let (place, index) =
                (read("place", &drawn.at(0))?, look.get::<bool>("is_many")?.then_some(instance as u32));
            for surface in read::<VarArray>("surfaces", &drawn.at(1))?.iter_shared() {
                surfaces.push(Surface::read(whole, &Fields(read("surface", &surface)?), place, index)?);
            }
        }
        let range = [look.get("range_begin")?, look.limit("range_end")?.map_or(real::INFINITY, |end| end as real)];
        let (node, transform, render_layers) = (NodeId::of(node), node.get_global_transform(), look.mask("layers")?);
        Ok(Self { node, transform, render_layers, range, surfaces })
    }

    /// Bends its meshes, without telling the scene.
    pub fn pose(&mut self, pose: &Pose) -> Result<()> {
        self.surfaces.iter_mut().try_for_each(|surface| surface.geometry.posed(pose).map(|mesh| surface.reshape(&mesh)))
    }

    /// Puts it into the scene as it is now. What is scaled to nothing, or is nowhere, is not drawn, and is left out.
    pub fn enter(&self, scene: &mut Scene) {
        for surface in &self.surfaces {
            if surface.enter(scene, self.transform).is_err() {
                surface.leave(scene);
            }
        }
    }

    pub fn leave(&self, scene: &mut Scene) {
        self.surfaces.iter().for_each(|surface| surface.leave(scene));
    }
}

impl Surface {
    fn read(whole: &Fields, own: &Fields, place: Transform3D, index: Option<u32>) -> Result<Self> {
        let geometry = Rc::clone(&own.get::<Gd<PickwiseMesh>>("mesh")?.bind().geometry);
        let (owner, enabled, is_opaque) =
            (from_id(whole.get("owner")?), whole.get("enabled")?, own.get::<bool>("hides")?);
        let mut mesh = PlacedMesh::new(geometry.mesh()?)
            .sides(own.choice("cull_mode", &[Sides::Front, Sides::Back, Sides::Both])?)
            .hides(is_opaque && whole.get("hides")?)
            .overlay(whole.get::<u32>("overlay")?.max(own.get::<bool>("is_on_top")?.into()))
            .weight(whole.get("weight")?)
            .layers(whole.mask("layers")?)
            .enabled(enabled);
        let (layers, transmission) = (whole.mask("sight_layers")?, whole.get("transmission")?);
        let mut occluder =
            Occluder::new(geometry.mesh()?).layers(layers).transmission(transmission).enabled(enabled).sight_only(true);
        (mesh.owner, occluder.body_of) = (owner, owner);
        // Glass blocks nothing, unless the model says how much it lets through, as one of smoke does.
        let blocks = layers != 0 && (transmission > 0.0 || mesh.hides && mesh.overlay == 0);
        let (mesh, occluder) = (whole.get::<bool>("is_picked")?.then_some(mesh), blocks.then_some(occluder));
        Ok(Self { id: 0, index, place, geometry, mesh, occluder })
    }

    fn reshape(&mut self, mesh: &Mesh) {
        self.mesh.iter_mut().for_each(|placed| placed.mesh = mesh.clone());
        self.occluder.iter_mut().for_each(|occluder| occluder.mesh = mesh.clone());
    }

    fn enter(&self, scene: &mut Scene, node: Transform3D) -> Result<()> {
        let (id, transform) = (self.id, from_transform(node * self.place)?);
        if let Some(mesh) = self.mesh.clone().map(|mesh| mesh.transform(transform)) {
            if scene.contains(id) { scene.set_mesh(id, mesh) } else { scene.insert_mesh(id, mesh) }?;
        }
        match self.occluder.clone().map(|occluder| occluder.transform(transform)) {
            Some(occluder) if scene.occluder(id).is_some() => scene.set_occluder(id, occluder),
            Some(occluder) => scene.insert_occluder(id, occluder),
            None => Ok(()),
        }
    }

    /// It may be out already.
    fn leave(&self, scene: &mut Scene) {
        scene.remove(self.id).ok();
        scene.remove_occluder(self.id).ok();
    }
}
