//! One world's targets, clouds and meshes.

use std::cell::{Ref, RefCell};

use godot::prelude::*;
use pickwise::{Error, Result, Snap, SnapKind, Target};

use crate::cloud::PickwiseCloud;
use crate::convert::{from_id, from_vector3, to_id};
use crate::fields::Fields;
use crate::limbs::Limbs;
use crate::mesh::Pose;
use crate::part::Part;
use crate::parts::Key;
use crate::query::{with_aim, with_pick_filter};
use crate::report::{Reporter, report};
use crate::tracker::{Body, Tracker, Traits};
use crate::transforms::NodeId;
use crate::{hits, regions};

// Nearly every edit is a `Put`, and few wait at once.
#[allow(clippy::large_enum_variant)]
enum Edit {
    Put(u64, NodeId, Body, Traits),
    Remove(u64),
    PutPart(Key, Part),
    Pose(Key, Pose),
    RemovePart(Key),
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
        self.put(id, node, cloud.bind().placed(&Fields(fields)).map(|placed| (Body::Cloud(placed), Traits::PLAIN)));
    }

    /// Adds or replaces what a node draws for a pickable.
    #[func]
    fn put_part(&self, id: i64, node: Gd<Node3D>, whole: VarDictionary, look: VarDictionary) {
        let key = key(id, &node);
        self.edit(match Part::read(&node, &Fields(whole), &Fields(look)) {
            Ok(part) => Edit::PutPart(key, part),
            Err(error) => {
                report(key.1, &error);
                Edit::RemovePart(key)
            }
        });
    }

    /// Bends a part, with a transform for each bind of its skin and a weight for each blend shape.
    #[func]
    fn pose_part(&self, id: i64, node: Gd<Node3D>, bones: Array<Transform3D>, shapes: PackedFloat32Array) {
        self.edit(Edit::Pose(key(id, &node), Pose { bones: bones.iter_shared().collect(), shapes: shapes.to_vec() }));
    }

    /// Takes out a part. This must be done before its node leaves the tree.
    #[func]
    fn remove_part(&self, id: i64, node: Gd<Node3D>) {
        self.edit(Edit::RemovePart(key(id, &node)));
    }

    /// Takes out a pickable with its parts. This must be done before its node leaves the tree.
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

    /// The owners of the targets whose shapes a polygon of pixels touches, in order.
    #[func]
    fn select(&self, query: VarDictionary, corners: PackedVector2Array) -> PackedInt64Array {
        self.reporter.attempt(|| regions::targets(&self.read(), &Fields(query), &corners))
    }

    /// A hit for each thing that is drawn in a polygon of pixels.
    #[func]
    fn select_drawn(&self, query: VarDictionary, corners: PackedVector2Array) -> VarArray {
        self.reporter.attempt(|| regions::drawn(&self.read(), &Fields(query), &corners))
    }

    /// The indices of the points of one cloud that a polygon of pixels holds, in order.
    #[func]
    fn select_points(&self, id: i64, query: VarDictionary, corners: PackedVector2Array) -> PackedInt32Array {
        self.reporter.attempt(|| regions::points(&self.read(), id.cast_unsigned(), &Fields(query), &corners))
    }

    /// The place on a mesh that the query's aim was meant for, as a hit. Empty if there is none.
    #[func]
    fn snap(&self, query: VarDictionary) -> VarDictionary {
        let (query, tracker) = (Fields(query), self.read());
        self.reporter.attempt(|| {
            let kinds = query.mask("to")?;
            let kinds: Vec<_> =
                (0..).zip(SnapKind::ALL).filter(|(bit, _)| kinds >> bit & 1 == 1).map(|it| *it.1).collect();
            let snap = query.over(Snap::default().to(&kinds))?;
            let snapped = with_aim(&query, |aim| {
                with_pick_filter(&query, &tracker.parts, |filter| tracker.scene.snap(aim, &snap, &filter))
            })?;
            Ok(snapped.map_or_else(VarDictionary::new, |snapped| hits::of_snap(&tracker.parts, snapped)))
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
        let tracker = &mut *tracker;
        for edit in self.edits.take() {
            match edit {
                Edit::Put(id, node, body, traits) => tracker.put(id, node, body, traits),
                Edit::Remove(id) => tracker.remove(id),
                Edit::PutPart(key, part) => tracker.parts.put(&mut tracker.scene, key, part),
                Edit::Pose(key, pose) => self.reporter.attempt(|| tracker.parts.pose(&mut tracker.scene, key, &pose)),
                Edit::RemovePart(key) => tracker.parts.remove(&mut tracker.scene, key),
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
    (target.hides, target.overlay) = (fields.get("hides")?, fields.get("overlay")?);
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

fn key(pickable: i64, node: &Gd<Node3D>) -> Key {
    (pickable.cast_unsigned(), node.instance_id().to_i64().cast_unsigned())
}
