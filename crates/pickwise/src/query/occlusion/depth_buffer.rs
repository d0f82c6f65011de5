//! The front of the clouds: a depth buffer of their surfaces, with about one cell for each point in view.
//!
//! A cell holds the depth, at its very centre, from which on things are behind a surface. A point is hidden when it is
//! deeper than all four cells around it. A plane is never deeper between cells than at them, so ground that is seen at a
//! grazing angle hides none of itself.

use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use glam::{DVec2, DVec3, DVec4, Vec4Swizzles};

use super::Subject;
use crate::bvh::LEAF;
use crate::geometry::length;
use crate::query::Volume;
use crate::scene::{CloudInstance, Splat};
use crate::{Camera, Error, Filter, Polygon, Result, Scene, Surface, check, platform};

/// As many as the largest picture has pixels.
const MOST_CELLS: f64 = 8192.0 * 8192.0;
/// Leaves that one thread takes at a time.
const TASK: usize = 512;

pub(crate) struct DepthBuffer<'a> {
    camera: &'a Camera,
    /// The pixel at the centre of the first cell, and the pixels from one to the next.
    first: DVec2,
    side: f64,
    size: [usize; 2],
    /// Multiplies the thickness of surfaces.
    slab: f64,
    /// Depths are kept as `f32` offsets from this one, so that a far eye costs them no precision.
    zero: f64,
    unit: f64,
    /// The least `overlay` of the scans that are drawn, if any is.
    overlay: Option<u32>,
    /// Each depth's bits, turned so that they sort as whole numbers.
    cells: Vec<AtomicU32>,
}

impl<'a> DepthBuffer<'a> {
    pub fn new(
        scene: &Scene,
        camera: &'a Camera,
        polygon: &Polygon,
        filter: &Filter<'_>,
        surface: Surface,
    ) -> Result<Self> {
        surface.check()?;
        let widest = check::positive("radius", surface.radius)? * camera.scale();
        let [min, max] = polygon.bounds().map(|pixel| pixel.clamp(camera.corners()[0], camera.corners()[1]));
        let (planes, mut tasks) = (camera.frustum_through(min - widest, max + widest), Vec::new());
        scene.visit_clouds(&Volume::inside(&planes), filter.layers, |id, shell| {
            let classes = shell.points().class_mask(filter.classes);
            if let Some(classes) = classes
                .filter(|_| filter.keeps(id, &shell.placed.attributes(id)) && shell.placed.hides && shell.is_scan())
            {
                let mut leaves = Vec::new();
                leaves_near(shell, &planes, classes, (shell.points().tree.top(), 0), &mut leaves);
                tasks.extend(leaves.chunks(TASK).map(|leaves| (shell, leaves.to_vec())));
            }
        });
        let points = tasks.iter().map(|(_, leaves)| leaves.len() * LEAF).sum::<usize>();
        let side = ((max - min).element_product() / points.max(1) as f64).sqrt().max(1.0).min(widest);
        let size = ((max - min) / side).floor() + 2.0;
        if size.element_product() > MOST_CELLS {
            return Err(Error::invalid("radius", "is so small that the region has over the limit of 8,192² squares"));
        }
        let largest = tasks.iter().map(|task| task.0).max_by_key(|shell| (shell.points().len, shell.id));
        let (zero, unit) = largest.map_or((0.0, 1.0), |shell| (camera.depth(shell.space.origin), shell.space.unit));
        let cells = (0..size.element_product() as usize).map(|_| AtomicU32::new(u32::MAX)).collect();
        let (size, slab) = ([size.x as usize, size.y as usize], surface.slab / Surface::default().slab);
        let overlay = tasks.iter().map(|(shell, _)| shell.placed.overlay).min();
        let buffer = Self { camera, first: min, side, size, slab, zero, unit, overlay, cells };
        let filter = filter.without_closures();
        platform::map_parts(tasks, |(shell, leaves)| {
            let filter = filter();
            for leaf in leaves {
                shell.splats(leaf, |place, at, splat| {
                    if filter.keeps_class(shell.points().class(place))
                        && filter.encloses(at)
                        && !filter.cuts(at)
                        && (filter.range == Filter::OPEN.range || filter.reaches(length(at - camera.eye_point())))
                    {
                        buffer.draw(splat);
                    }
                });
            }
        });
        Ok(buffer)
    }

    #[inline]
    fn key(&self, depth: f64) -> u32 {
        let bits = (((depth - self.zero) / self.unit) as f32).to_bits();
        bits ^ (((bits as i32 >> 31) as u32) | 1 << 31)
    }

    #[inline]
    fn draw(&self, &Splat { centre, normal, radius, thickness }: &Splat) {
        let (camera, offset) = (self.camera, centre - self.camera.eye_point());
        let (view, [u, v, w]) = (camera.view_of(offset), camera.pixel_planes());
        // How far the disc goes from its centre along a direction, times that direction's length.
        let reach = |dir: DVec3| radius * (dir.length_squared() - dir.dot(normal).powi(2)).max(0.0).sqrt();
        let (rise, last) = (reach(camera.axis()), DVec2::new(self.size[0] as f64, self.size[1] as f64) - 1.0);
        let nearest = if camera.is_orthographic() { 1.0 } else { view.z - rise };
        if view.z + rise < camera.near() {
            return;
        }
        let (mut from, mut to) = (DVec2::ZERO, last);
        if nearest > 0.0 {
            let pixel = camera.pixel_of_view(view);
            let half = DVec2::new(reach((u - w * pixel.x).xyz()), reach((v - w * pixel.y).xyz())) / nearest;
            [from, to] = [pixel - half, pixel + half].map(|pixel| (pixel - self.first) / self.side);
        }
        if !(to.cmpge(DVec2::ZERO) & from.cmple(last)).all() {
            return;
        }
        let (from, to) = (from.max(DVec2::ZERO) + (1.0 - 1e-9), to.min(last));
        let step = camera.across_view(DVec2::new(self.side, 0.0));
        for row in from.y as usize..=to.y as usize {
            let pixel = self.first + DVec2::new(0.0, row as f64 * self.side);
            let at_depth_one = camera.offset_at(pixel, 1.0);
            for column in from.x as usize..=to.x as usize {
                let spot = at_depth_one + step * column as f64;
                // The sight line is `start + dir · depth`.
                let (start, dir) =
                    if camera.is_orthographic() { (spot - camera.axis(), camera.axis()) } else { (DVec3::ZERO, spot) };
                let slowness = normal.dot(dir).recip();
                let depth = normal.dot(offset - start) * slowness;
                if (start + dir * depth - offset).length_squared() <= radius * radius && depth >= camera.near() {
                    let (cell, key) = (
                        &self.cells[row * self.size[0] + column],
                        self.key(depth + thickness * self.slab * slowness.abs()),
                    );
                    if key < cell.load(Relaxed) {
                        cell.fetch_min(key, Relaxed);
                    }
                }
            }
        }
    }

    /// Hands over the parts of a run of places that show.
    pub fn keep(&self, shell: &CloudInstance, run: Range<usize>, take: &mut dyn FnMut(Range<usize>)) {
        let mut start = run.start;
        for hidden in run.clone().filter(|&place| !self.shows(shell.space.world(shell.points().local(place)))) {
            take(start..hidden);
            start = hidden + 1;
        }
        take(start..run.end);
    }

    pub fn can_hide(&self, subject: Subject) -> bool {
        self.overlay.is_some_and(|overlay| overlay >= subject.overlay)
    }

    /// Whether no surface hides a point inside the polygon's bounds.
    #[inline]
    pub fn shows(&self, at: DVec3) -> bool {
        let view = self.camera.view_of(at - self.camera.eye_point());
        self.key(view.z) <= self.deepest_around(view)
    }

    /// Whether all that is drawn in a rectangle of pixels is hidden from a depth on.
    pub fn hides_all(&self, rectangle: [DVec2; 2], depth: f64) -> bool {
        let [[left, top], [right, bottom]] = rectangle.map(|pixel| self.cell_before(pixel));
        let row = |y: usize| &self.cells[y * self.size[0]..][left..right.max(left) + 2];
        let key = self.key(depth);
        (top..bottom.max(top) + 2).all(|y| row(y).iter().all(|cell| cell.load(Relaxed) < key))
    }

    /// The share of a sight line from which on it is behind a surface. It is above 1 if its end shows.
    pub(super) fn share_shown(&self, from: DVec3, delta: DVec3) -> f64 {
        let key = self.deepest_around(self.camera.view_of(from - self.camera.eye_point() + delta));
        let offset = f32::from_bits(key ^ ((!key as i32 >> 31) as u32 | 1 << 31));
        let depth = if key == u32::MAX { f64::INFINITY } else { self.zero + f64::from(offset) * self.unit };
        (depth - self.camera.depth(from)) / delta.dot(self.camera.axis())
    }

    /// The column and row of the first of the four cells around a pixel.
    #[inline]
    fn cell_before(&self, pixel: DVec2) -> [usize; 2] {
        let cell = (pixel - self.first) / self.side;
        [(cell.x as usize).min(self.size[0] - 2), (cell.y as usize).min(self.size[1] - 2)]
    }

    #[inline]
    fn deepest_around(&self, view: DVec3) -> u32 {
        let ([column, row], width) = (self.cell_before(self.camera.pixel_of_view(view)), self.size[0]);
        let first = row * width + column;
        [0, 1, width, width + 1].iter().fold(0, |most, next| most.max(self.cells[first + next].load(Relaxed)))
    }
}

/// Adds the leaves under a node whose splats may reach inside some planes. A splat is under half as wide as its leaf.
fn leaves_near(
    shell: &CloudInstance,
    planes: &[DVec4],
    classes: u32,
    (level, node): (usize, usize),
    leaves: &mut Vec<usize>,
) {
    let [x, y, z] = shell.space.axes();
    for index in node * 8..node * 8 + 8 {
        let bounds = shell.points().tree.get(level, index);
        if bounds.layers & classes == 0 {
            continue;
        }
        let [min, max] = [bounds.min, bounds.max].map(|corner| DVec3::from(corner.map(f64::from)));
        let (centre, half) = (shell.space.origin + shell.space.world_offset((min + max) * 0.5), (max - min) * 0.5);
        let half = x.abs() * half.x + y.abs() * half.y + z.abs() * half.z;
        let growth = length(half);
        let height = |plane: &DVec4| plane.xyz().dot(centre) + plane.w + plane.xyz().abs().dot(half) + growth;
        match level {
            _ if planes.iter().any(|plane| height(plane) < 0.0) => {}
            0 => leaves.push(index),
            _ => leaves_near(shell, planes, classes, (level - 1, index), leaves),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Cloud, Pose};

    #[test]
    fn no_point_shows_in_a_rectangle_that_is_all_hidden() {
        let grid = (-20..=20).flat_map(|x| (-20..=20).map(move |y| [f64::from(x) * 0.1, f64::from(y) * 0.1, -10.0]));
        let (mut random, mut scene, mut hidden) = (fastrand::Rng::with_seed(1), Scene::new(), 0);
        scene.insert_cloud(0, Cloud::new(&Vec::from_iter(grid)).unwrap()).unwrap();
        let camera = Camera::new(&Pose::default().viewport([0.0, 0.0, 200.0, 200.0])).unwrap();
        let all = Polygon::rectangle([0.0; 2], [200.0; 2]).unwrap();
        let buffer = DepthBuffer::new(&scene, &camera, &all, &Filter::OPEN, Surface::default()).unwrap();
        for _ in 0..2000 {
            let [a, b] = [(); 2].map(|()| DVec2::new(random.f64(), random.f64()) * 100.0 + 50.0);
            if buffer.hides_all([a.min(b), a.max(b)], 20.0) {
                let corners = [a, b, a.with_x(b.x), a.with_y(b.y)];
                assert!(corners.iter().all(|&pixel| !buffer.shows(camera.offset_at(pixel, 20.0))), "{a} to {b}");
                hidden += 1;
            }
        }
        assert!(hidden > 200, "only {hidden} rectangles were hidden");
    }
}
