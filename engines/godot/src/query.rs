//! What every query has: a camera, a filter and Godot's physics as its line of sight.

use std::cell::Cell;

use godot::prelude::*;
use pickwise::sight::Sightline;
use pickwise::{Aim, Camera, Depth, Filter, Hit, Ray, Result};

use crate::convert::{from_projection, from_transform, from_vector2, to_id, to_vector3};
use crate::fields::Fields;
use crate::parts::Parts;

/// The layer of a model that only hides things, as in `pick_model.gd`.
const UNPICKABLE: u32 = 1 << 31;

pub fn camera(query: &Fields) -> Result<Camera> {
    camera_of(query.get("view")?, query.get("projection")?, query.get("size")?, query.get("scale")?)
}

/// `scale` is the viewport's pixels to a logical pixel of the screen.
pub fn camera_of(view: Transform3D, projection: Projection, size: Vector2, scale: f64) -> Result<Camera> {
    let [width, height] = from_vector2(size);
    // Godot reverses depth inside its renderers only. `Camera3D` gives OpenGL's matrix.
    Camera::from_matrices(
        from_transform(view)?.columns(),
        from_projection(projection),
        Depth::MinusOneToOne,
        [0.0, 0.0, width, height],
    )?
    .with_scale(scale)
}

/// Runs a query at a camera's pixel, or without one along a ray.
pub fn with_aim<T>(query: &Fields, work: impl FnOnce(Aim) -> Result<T>) -> Result<T> {
    match query.optional("pixel")? {
        Some(pixel) => work(camera(query)?.aim(from_vector2(pixel))?),
        None => work(Ray::new(query.vector("from")?, query.vector("dir")?)?.into()),
    }
}

/// Runs a query of targets' shapes, which models and colliders hide.
pub fn with_filter<T>(query: &Fields, work: impl FnOnce(Filter) -> Result<T>) -> Result<T> {
    Sieve::read(query)?.with_filter(&|owner| owner, work)
}

/// Runs a query of what the camera draws.
pub fn with_pick_filter<T>(query: &Fields, parts: &Parts, work: impl FnOnce(Filter) -> Result<T>) -> Result<T> {
    let (eye, cull_mask) = (query.optional("from")?.unwrap_or_default(), query.mask("cull_mask")?);
    let is_drawn = |hit: &Hit| parts.is_drawn(hit.id, eye, cull_mask).then_some(1.0);
    let plane = |Plane { normal, d }: Plane| [normal.x, normal.y, normal.z, -d].map(f64::from);
    let clip: Vec<_> = query.get::<Array<Plane>>("clip")?.iter_shared().map(plane).collect();
    let sieve = Sieve::read(query)?;
    let sieve = Sieve { layers: sieve.layers & !UNPICKABLE, blockers: u32::MAX, ..sieve };
    sieve.with_filter(&|owner| parts.node_of(owner), |filter| {
        let filter = filter.clip(&clip);
        work(if parts.is_empty() { filter } else { filter.adjust(1.0, &is_drawn) })
    })
}

/// What a viewer's filter is made from.
pub struct Sieve {
    pub layers: u32,
    pub blockers: u32,
    pub max_range: Option<f64>,
    /// The owner that the viewer is on.
    pub own: Option<u64>,
    pub cast: Option<Callable>,
}

impl Sieve {
    fn read(query: &Fields) -> Result<Self> {
        Ok(Self {
            layers: query.mask("layers")?,
            blockers: query.optional::<i64>("blockers")?.map_or(u32::MAX, |mask| mask as u32),
            max_range: query.limit("max_range")?,
            own: query.optional::<i64>("own")?.map(i64::cast_unsigned),
            cast: query.optional("cast")?,
        })
    }

    /// `node_of` gives the instance id that stands for an owner.
    pub fn with_filter<T>(self, node_of: &dyn Fn(u64) -> u64, work: impl FnOnce(Filter) -> Result<T>) -> Result<T> {
        let physics = self.cast.map(|cast| Physics { cast, last: Cell::default() });
        let is_clear = |line: &Sightline| physics.as_ref().is_none_or(|it| it.is_clear(line, line.owner.map(node_of)));
        let filter = Filter::default()
            .layers(self.layers)
            .blockers(self.blockers)
            .range(0.0, self.max_range.unwrap_or(f64::INFINITY))
            .skip_owners(self.own.as_slice());
        work(if physics.is_some() { filter.line_of_sight(&is_clear).with_occluders(true) } else { filter })
    }
}

struct Physics {
    /// Takes two points and an owner, and gives the distance to the first collider, or infinity.
    cast: Callable,
    /// The direction of the last of an outline's rays to be blocked, and how far it got.
    last: Cell<Option<(Vector3, real)>>,
}

impl Physics {
    fn is_clear(&self, line: &Sightline, node: Option<u64>) -> bool {
        /// Far less than the least angle between two rays of an outline, in radians.
        const SAME: real = 1e-6;

        let way = to_vector3(std::array::from_fn(|axis| line.to[axis] - line.from[axis]));
        let (length, dir) = (way.length(), way.normalized_or_zero());
        // An outline finds a wall by halving one ray a dozen times. Its first cast has said where the wall is.
        if let Some((_, free)) = self.last.get().filter(|(last, _)| last.distance_to(dir) < SAME) {
            return length < free;
        }
        let [from, to] = [line.from, line.to].map(|point| to_vector3(point).to_variant());
        let free = self.cast.call(&[from, to, to_id(node).to_variant()]).try_to().unwrap_or(real::INFINITY);
        self.last.set((line.owner.is_none() && free.is_finite()).then_some((dir, free)));
        free.is_infinite()
    }
}
