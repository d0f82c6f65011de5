//! The front of the clouds: a coarse depth buffer of their own points.

use glam::{DVec2, DVec3};

use super::region::Region;
use crate::{Camera, Error, Filter, Polygon, Result, Scene, Surface, check};

/// As many squares as the largest picture has pixels.
const MOST_SQUARES: f64 = 8192.0 * 8192.0;

pub(super) struct DepthGrid<'a> {
    camera: &'a Camera,
    surface: Surface,
    side: f64,
    /// The first square that the polygon reaches, and how many it spans.
    first: DVec2,
    span: DVec2,
    shallowest: Vec<f64>,
}

impl<'a> DepthGrid<'a> {
    pub fn new(
        scene: &Scene,
        camera: &'a Camera,
        polygon: &Polygon,
        filter: &Filter<'_>,
        surface: Surface,
    ) -> Result<Self> {
        surface.check()?;
        let side = check::positive("radius", surface.radius)? * camera.scale();
        let corners @ [corner, _] = camera.corners();
        let [first, last] =
            polygon.bounds().map(|pixel| ((pixel.clamp(corners[0], corners[1]) - corner) / side).floor());
        let span = last - first + 1.0;
        if !(..=MOST_SQUARES).contains(&(span.x * span.y)) {
            return Err(Error::invalid("radius", "is so small that the region has over the limit of 8,192² squares"));
        }
        let shallowest = vec![f64::INFINITY; (span.x * span.y) as usize];
        let mut front = Self { camera, surface, side, first, span, shallowest };
        let squares = Polygon::rectangle(corner + (first - 0.5) * side, corner + (last + 1.5) * side)?;
        let region = Region::new(camera, &squares, filter);
        for (id, tile) in region.tiles(scene) {
            region.points(id, tile, &|_, _| false, &mut |places| {
                for at in places.map(|place| tile.space.world(tile.placed.cloud.data().local(place))) {
                    if let Some(square) = front.square(at) {
                        front.shallowest[square] = front.shallowest[square].min(camera.depth(at));
                    }
                }
            });
        }
        Ok(front)
    }

    fn square(&self, at: DVec3) -> Option<usize> {
        let square = ((self.camera.pixel(at) - self.camera.corners()[0]) / self.side).floor() - self.first;
        (square.cmpge(DVec2::ZERO) & square.cmplt(self.span))
            .all()
            .then_some((square.y * self.span.x + square.x) as usize)
    }

    pub fn shows(&self, at: DVec3) -> bool {
        self.square(at)
            .is_none_or(|square| self.camera.depth(at) <= self.surface.back(self.camera, self.shallowest[square]))
    }
}
