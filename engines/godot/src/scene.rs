//! One world's targets and clouds.

use std::cell::{Ref, RefCell};

use godot::prelude::*;
use pickwise::{Error, Polygon, Result, Target};

use crate::cloud::PickwiseCloud;
use crate::convert::{from_id, from_vector2, from_vector3, to_id};
use crate::fields::Fields;
use crate::limbs::Limbs;
use crate::query::{camera, with_filter};
use crate::report::{Reporter, report};
use crate::tracker::{Body, Tracker, Traits};
use crate::transforms::NodeId;

// Nearly every edit is a `Put`, and few wait at once.
#[allow(clippy::large_enum_variant)]
enum Edit {
    Put(u64, NodeId, Body, Traits),
    Remove(u64),
}

/// The index behind a [TargetManager]. It is for the addon's own use, and may change.
#[derive(GodotClass)]
#[class(init, tool, base = RefCounted)]
pub struct PickwiseScene {
    tracker: RefCell<Tracker>,
    /// A game's detector may free or change a target in the middle of a query. Such edits wait here.
    edits: RefCell<Vec<Edit>>,
    limbs: RefCell<Limbs>,
    reporter: Reporter,
}

#[godot_api]
impl PickwiseScene {
    /// Adds or replaces a target that follows a node.
    #[func]
    fn put_target(&self, id: i64, node: Gd<Node3D>, fields: VarDictionary) {
        self.put(id, node, target(&Fields(fields)));
    }

    /// Adds or replaces a cloud that follows a node.
    #[func]
    fn put_cloud(&self, id: i64, node: Gd<Node3D>, cloud: Gd<PickwiseCloud>, fields: VarDictionary) {
        self.put(id, node, cloud.bind().points(&Fields(fields)).map(|points| (Body::Cloud(points), Traits::PLAIN)));
    }

    /// Takes out a target or a cloud. This must be done before its node leaves the tree.
    #[func]
    fn remove(&self, id: i64) {
        self.limbs.borrow_mut().forget(id.cast_unsigned());
        self.edit(Edit::Remove(id.cast_unsigned()));
    }

    /// Notes the local transforms of the nodes that a target was measured through.
    #[func]
    fn watch_limbs(&self, id: i64, limbs: Array<Gd<Node3D>>) {
        self.limbs.borrow_mut().watch(id.cast_unsigned(), &limbs);
    }

    /// A few of the targets whose limbs have moved since they were noted. Targets take turns to be looked at.
    #[func]
    fn find_reposed(&self) -> PackedInt64Array {
        self.limbs.borrow_mut().round().into_iter().map(to_id).collect()
    }

    /// Reads the transform of every node.
    #[func]
    fn follow(&self) {
        self.settle();
        if let Ok(mut tracker) = self.tracker.try_borrow_mut() {
            tracker.follow();
        }
    }

    /// The owners of the targets that a polygon of pixels touches, in order.
    #[func]
    fn select(&self, query: VarDictionary, corners: PackedVector2Array) -> PackedInt64Array {
        let (query, tracker) = (Fields(query), self.read());
        self.reporter.attempt(|| {
            let (camera, polygon, mut selected) = (camera(&query)?, polygon(&corners)?, Vec::new());
            let clouds: Vec<u64> = tracker.scene.clouds().map(|(id, _)| id).collect();
            with_filter(&query, |filter| {
                tracker.scene.select(&camera, &polygon).filter(&filter.skip(&clouds)).list(&mut selected)
            })?;
            let owner = |id| tracker.scene.target(id).map(|target| target.owner.unwrap_or(id));
            let mut owners: Vec<i64> = selected.iter().map(|part| to_id(owner(part.id))).collect();
            owners.sort_unstable();
            owners.dedup();
            Ok(owners.into_iter().collect())
        })
    }

    /// The indices of the points of one cloud that a polygon of pixels holds, in order.
    #[func]
    fn select_points(&self, id: i64, query: VarDictionary, corners: PackedVector2Array) -> PackedInt32Array {
        let (query, tracker, id) = (Fields(query), self.read(), id.cast_unsigned());
        self.reporter.attempt(|| {
            let (camera, polygon, mut mask) = (camera(&query)?, polygon(&corners)?, Vec::new());
            if tracker.scene.contains(id) {
                tracker.scene.select(&camera, &polygon).mask(id, &mut mask)?;
            }
            let indices = (0..mask.len() * 64).filter(|index| mask[index / 64] >> (index % 64) & 1 == 1);
            Ok(indices.map(|index| index as i32).collect())
        })
    }
}

impl PickwiseScene {
    pub fn read(&self) -> Ref<'_, Tracker> {
        self.settle();
        self.tracker.borrow()
    }

    fn put(&self, id: i64, node: Gd<Node3D>, body: Result<(Body, Traits)>) {
        let id = id.cast_unsigned();
        match body {
            Ok((body, traits)) => self.edit(Edit::Put(id, NodeId::of(&node), body, traits)),
            Err(error) => report(id, &error),
        }
    }

    fn edit(&self, edit: Edit) {
        self.edits.borrow_mut().push(edit);
        self.settle();
    }

    fn settle(&self) {
        let Ok(mut tracker) = self.tracker.try_borrow_mut() else { return };
        for edit in self.edits.take() {
            match edit {
                Edit::Put(id, node, body, traits) => tracker.put(id, node, body, traits),
                Edit::Remove(id) => tracker.remove(id),
            }
        }
    }
}

fn target(fields: &Fields) -> Result<(Body, Traits)> {
    let shape = match (fields.optional::<Aabb>("box")?, fields.optional("radius")?, fields.optional("half_axis")?) {
        (Some(bounds), ..) => Target::cuboid(from_vector3(bounds.center()), from_vector3(bounds.size / 2.0)),
        (_, Some(radius), Some(half_axis)) => Target::capsule([0.0; 3], radius, from_vector3(half_axis)),
        (_, Some(radius), None) => Target::sphere([0.0; 3], radius),
        _ => Target::point([0.0; 3]),
    };
    let mut target = shape.weight(fields.get("weight")?).layers(fields.mask("layers")?).enabled(fields.get("enabled")?);
    target.owner = from_id(fields.get("owner")?);
    let awareness_factor: f64 = fields.get("awareness_factor")?;
    if !(0.0..=1e50).contains(&awareness_factor) {
        return Err(Error::invalid(
            "awareness_factor",
            format!("must be finite and 0 or more, not {awareness_factor}"),
        ));
    }
    let traits = Traits { tier: fields.get("tier")?, priority: fields.get("priority")?, awareness_factor };
    Ok((Body::Target(target), traits))
}

fn polygon(corners: &PackedVector2Array) -> Result<Polygon> {
    Polygon::new(&corners.as_slice().iter().copied().map(from_vector2).collect::<Vec<_>>())
}
