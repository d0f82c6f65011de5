//! What a sight line meets, worked out from every triangle and shape with no index.

use glam::{DMat4, DQuat, DVec3};
use pickwise::sight::Occluder;
use pickwise::{Camera, Filter, Mesh, Scene, Shape, Sides, Target, Transform};

pub enum Body {
    /// Corners in the world, wound as before the transform.
    Triangles(Vec<[DVec3; 3]>, Sides),
    Shape(Target),
}

pub struct Thing {
    /// None for an occluder.
    pub id: Option<u64>,
    pub body: Body,
    pub is_pickable: bool,
    pub hides: bool,
    pub overlay: u32,
    ball: (DVec3, f64),
}

pub struct Oracle<'a> {
    pub things: Vec<Thing>,
    pub camera: &'a Camera,
    filter: &'a Filter<'a>,
}

fn triangles(mesh: &Mesh, transform: &Transform, sides: Sides) -> Body {
    let is_mirrored = DMat4::from_cols_array(&transform.columns()).determinant() < 0.0;
    let place = |[a, b, c]: [u32; 3]| {
        if is_mirrored { [a, c, b] } else { [a, b, c] }.map(|it| transform.apply(mesh.vertices()[it as usize]).into())
    };
    Body::Triangles(mesh.triangles().iter().copied().map(place).collect(), sides)
}

/// How far a point is outside a shape, or a negative number inside.
pub fn outside(target: &Target, point: DVec3) -> f64 {
    let offset = point - DVec3::from(target.at);
    match target.shape {
        Shape::Sphere { radius } => offset.length() - radius,
        Shape::Capsule { radius, half_axis } => {
            let axis = DVec3::from(half_axis);
            offset.distance(axis * (offset.dot(axis) / axis.length_squared()).clamp(-1.0, 1.0)) - radius
        }
        Shape::Box { half_extents, rotation } => {
            ((DQuat::from_array(rotation).inverse() * offset).abs() - DVec3::from(half_extents)).max_element()
        }
        _ => offset.length(),
    }
}

impl<'a> Oracle<'a> {
    pub fn new(scene: &Scene, camera: &'a Camera, filter: &'a Filter<'a>) -> Self {
        let mut things = Vec::new();
        let mut add = |id: Option<u64>, body: Body, is_pickable: bool, hides: bool, overlay: u32| {
            let ball = match &body {
                Body::Shape(target) => (target.at.into(), target.shape.size()),
                Body::Triangles(all, _) => {
                    let centre = all.as_flattened().iter().sum::<DVec3>() / (3 * all.len()) as f64;
                    (centre, all.as_flattened().iter().map(|corner| corner.distance(centre)).fold(0.0, f64::max))
                }
            };
            things.push(Thing { id, body, is_pickable, hides, overlay, ball });
        };
        for (id, it) in scene.meshes().filter(|(id, it)| it.enabled && !filter.skip.contains(id)) {
            let (is_kept, blocks) = (it.layers & filter.layers != 0, it.layers & filter.blockers != 0);
            let body = triangles(&it.mesh, &it.transform, it.sides);
            add(Some(id), body, is_kept, it.hides && (is_kept || blocks), it.overlay);
        }
        for (id, it) in scene.targets().filter(|(id, it)| it.enabled && !filter.skip.contains(id)) {
            let is_kept = it.layers & filter.layers != 0;
            add(Some(id), Body::Shape(it), is_kept, it.hides && is_kept, it.overlay);
        }
        for (_, Occluder { mesh, transform, layers, .. }) in scene.occluders() {
            add(None, triangles(mesh, transform, Sides::Both), false, layers & filter.blockers != 0, 0);
        }
        Self { things, camera, filter }
    }

    pub fn thing(&self, id: u64) -> &Thing {
        self.things.iter().find(|thing| thing.id == Some(id)).expect("the filter keeps it")
    }

    /// Whether a point is between near and far and not cut away, give or take a length.
    pub fn is_there(&self, point: DVec3, slack: f64) -> bool {
        let depth = (point - DVec3::from(self.camera.eye())).dot(self.camera.forward().into());
        let is_uncut = |&[a, b, c, d]: &[f64; 4]| DVec3::new(a, b, c).dot(point) + d >= -slack;
        (self.camera.near() - slack..=self.camera.far() + slack).contains(&depth)
            && self.filter.clip.iter().all(is_uncut)
    }

    /// How far along a pixel's ray each thing is first met.
    pub fn met(&self, pixel: [f64; 2]) -> Vec<(f64, &Thing)> {
        let ray = self.camera.ray(pixel).unwrap();
        let (from, dir) = (DVec3::from(ray.start()), DVec3::from(ray.dir()));
        let first = |thing: &Thing| {
            let (centre, radius) = thing.ball;
            if (centre - from).reject_from_normalized(dir).length() > radius * 1.001 {
                return None;
            }
            match &thing.body {
                Body::Triangles(all, sides) => {
                    let crossings = all.iter().filter_map(|&corners| crossing(from, dir, corners, *sides));
                    // An occluder blocks from the eye on.
                    let is_there = |&t: &f64| match thing.id {
                        Some(_) => self.is_there(from + dir * t, 0.0),
                        None => t > 0.0 && self.uncut(from + dir * t),
                    };
                    crossings.filter(is_there).reduce(f64::min)
                }
                // A shape around the ray's start hides nothing, and comes last.
                Body::Shape(target) => self.entry(target, from, dir).filter(|_| outside(target, from) > 0.0),
            }
        };
        let mut met: Vec<_> = self.things.iter().filter_map(|thing| Some((first(thing)?, thing))).collect();
        met.sort_by(|a, b| a.0.total_cmp(&b.0));
        met
    }

    fn uncut(&self, point: DVec3) -> bool {
        self.filter.clip.iter().all(|&[a, b, c, d]| DVec3::new(a, b, c).dot(point) + d >= 0.0)
    }

    /// What is left of a shape is convex, so the distance to it falls and then rises along a line.
    fn entry(&self, target: &Target, from: DVec3, dir: DVec3) -> Option<f64> {
        let (eye, forward) = (DVec3::from(self.camera.eye()), DVec3::from(self.camera.forward()));
        let outside = |t: f64| {
            let point = from + dir * t;
            let depth = (point - eye).dot(forward);
            let cuts = self.filter.clip.iter().map(|&[a, b, c, d]| -DVec3::new(a, b, c).dot(point) - d);
            cuts.chain([self.camera.near() - depth, depth - self.camera.far()]).fold(outside(target, point), f64::max)
        };
        let (middle, size) = ((DVec3::from(target.at) - from).dot(dir), target.shape.size() * 1.01);
        let [mut low, mut high] = [middle - size, middle + size];
        while outside(low.midpoint(high)) >= 0.0 {
            if high - low <= 1e-7 * size {
                return None;
            }
            let [a, b] = [low + (high - low) * 0.45, low + (high - low) * 0.55];
            if outside(a) < outside(b) { high = b } else { low = a }
        }
        [low, high] = [middle - size, low.midpoint(high)];
        for _ in 0..40 {
            let t = low.midpoint(high);
            if outside(t) < 0.0 { high = t } else { low = t }
        }
        Some(high)
    }

    /// The things that a pixel shows, nearest first. One that is nearly flush with what hides it is left out.
    pub fn shown(&self, pixel: [f64; 2]) -> Vec<(f64, u64)> {
        let [x, y, width, height] = self.camera.viewport();
        if !((x..x + width).contains(&pixel[0]) && (y..y + height).contains(&pixel[1])) {
            return Vec::new();
        }
        let met = self.met(pixel);
        let shows = |&&(t, it): &&(f64, &Thing)| {
            let hides = |&(other_t, other): &(f64, &Thing)| {
                other.id != it.id && other.hides && other.overlay >= it.overlay && other_t < t * 1.0001
            };
            it.is_pickable && !met.iter().any(hides)
        };
        met.iter().filter(shows).map(|&(t, it)| (t, it.id.unwrap())).collect()
    }

    /// Whether a patch around a pixel, more than a pixel wide, all shows one thing.
    pub fn clearly_shows(&self, id: u64, [x, y]: [f64; 2]) -> bool {
        let mut patch = (0..25).map(|at| [x + f64::from(at % 5 - 2) * 0.4, y + f64::from(at / 5 - 2) * 0.4]);
        patch.all(|pixel| self.shown(pixel).iter().any(|shown| shown.1 == id))
    }

    /// Whether something is clearly in front of a place on a thing. Its own surface counts only if `by_itself`.
    pub fn hides(&self, id: u64, at: DVec3, by_itself: bool, slack: f64) -> bool {
        let ([x, y], overlay) = (self.camera.project(at).unwrap_or([f64::NAN; 2]), self.thing(id).overlay);
        if x.is_nan() {
            return false;
        }
        let distance = at.distance(self.camera.ray([x, y]).unwrap().start().into());
        // A wall does not hide what is within the rounding of `f32` behind it, which is more along a grazing line.
        let clearly = distance * 0.9999 - 2e-5 * at.length();
        [[0.0, 0.0], [slack, 0.0], [-slack, 0.0], [0.0, slack], [0.0, -slack]].into_iter().all(|[right, down]| {
            self.met([x + right, y + down])
                .iter()
                .any(|&(t, it)| it.hides && it.overlay >= overlay && (by_itself || it.id != Some(id)) && t < clearly)
        })
    }
}

/// Möller and Trumbore's test.
fn crossing(from: DVec3, dir: DVec3, [a, b, c]: [DVec3; 3], sides: Sides) -> Option<f64> {
    let (across, aside) = (dir.cross(c - a), (from - a).cross(b - a));
    let facing = across.dot(b - a);
    let (u, v) = (across.dot(from - a) / facing, aside.dot(dir) / facing);
    let is_there = sides == Sides::Both || (sides == Sides::Front) == (facing > 0.0);
    (is_there && u >= 0.0 && v >= 0.0 && u + v <= 1.0).then(|| aside.dot(c - a) / facing)
}
