//! The points of a cloud that lie in a polygon, found a subtree at a time.
//!
//! A box is out when a plane of the region cuts it off. When no edge of the polygon meets the rectangle around its
//! picture, all of it is on one side, and its centre tells which. Only the leaves that are left test their points.

use std::ops::Range;

use glam::{DVec2, DVec3, DVec4, Vec4Swizzles};

use crate::bvh::{IsHidden, NodeBounds};
use crate::geometry::length;
use crate::query::{Thing, Volume};
use crate::scene::{CloudData, CloudInstance};
use crate::{Camera, Filter, Hit, Polygon, Scene};

pub(super) struct Region<'a> {
    /// Without these, the region is all that the filter keeps.
    pub lasso: Option<(&'a Camera, &'a Polygon)>,
    pub filter: &'a Filter<'a>,
    /// Around the part of the polygon that is in the viewport, and then the filter's.
    planes: Vec<DVec4>,
}

/// Which tests a subtree has still to pass.
#[derive(Clone, Copy, PartialEq)]
struct Open {
    space: bool,
    polygon: bool,
}

impl<'a> Region<'a> {
    pub fn new(lasso: Option<(&'a Camera, &'a Polygon)>, filter: &'a Filter<'a>) -> Self {
        let mut planes = Vec::new();
        if let Some((camera, polygon)) = lasso {
            let ([left_top, right_bottom], [min, max]) = (camera.corners(), polygon.bounds());
            planes.extend(camera.frustum_through(min.max(left_top), max.min(right_bottom)));
        }
        filter.each_plane(|plane| planes.push(plane));
        Self { lasso, filter, planes }
    }

    /// Where the range runs from. With no camera there is no range.
    #[inline]
    pub fn eye(&self) -> DVec3 {
        self.lasso.map_or(DVec3::ZERO, |(camera, _)| camera.eye_point())
    }

    /// Whether the caller's closure keeps a thing.
    pub fn keeps(&self, &Thing { id, owner, index, solid, .. }: &Thing) -> bool {
        let hit = || Hit::new(id, owner, index, solid.at, length(solid.at - self.eye()));
        self.filter.adjust.is_none_or(|(_, adjust)| adjust(&hit()).is_some())
    }

    pub fn planes(&self) -> &[DVec4] {
        &self.planes
    }

    pub fn tiles<'b>(&self, scene: &'b Scene) -> Vec<(u64, &'b CloudInstance)> {
        let mut tiles = Vec::new();
        scene.visit_clouds(&Volume::inside(&self.planes), self.filter.layers, |id, tile| tiles.push((id, tile)));
        tiles
    }

    /// Hands over the places of the points in the region, in runs, but for those in boxes that are hidden.
    pub fn points(&self, id: u64, tile: &CloudInstance, is_hidden: IsHidden<'_>, take: &mut dyn FnMut(Range<usize>)) {
        let (filter, points) = (self.filter, tile.placed.cloud.data());
        let counts = filter.keeps(id, &tile.placed.attributes(id));
        let Some(classes) = points.class_mask(filter.classes).filter(|_| counts) else { return };
        let mut by_class = |places: Range<usize>| match filter.classes {
            None => take(places),
            Some(_) => places.filter(|&at| filter.keeps_class(points.class(at))).for_each(|at| take(at..at + 1)),
        };
        let descent = Descent::new(self, tile, classes, is_hidden);
        descent.open(points.tree.top(), 0, Open { space: true, polygon: self.lasso.is_some() }, &mut by_class);
    }
}

struct Descent<'a> {
    region: &'a Region<'a>,
    tile: &'a CloudInstance,
    points: &'a CloudData,
    classes: u32,
    is_hidden: IsHidden<'a>,
    /// The cloud's own axes in the world and in view coordinates, a local unit long.
    axes: [DVec3; 3],
    view_axes: [DVec3; 3],
    /// In local units, more than `f64` rounding can move a point or a plane.
    pad: f64,
    /// The same in world units, since a flattened cloud has no length along some axis.
    slack: f64,
}

impl<'a> Descent<'a> {
    fn new(region: &'a Region<'a>, tile: &'a CloudInstance, classes: u32, is_hidden: IsHidden<'a>) -> Self {
        let space = &tile.space;
        let axes = space.axes();
        let view_axes = region.lasso.map_or(axes, |(camera, _)| axes.map(|axis| camera.view_of(axis)));
        let pad = 4.0 * space.rounding(region.eye());
        Self {
            region,
            tile,
            points: tile.placed.cloud.data(),
            classes,
            is_hidden,
            axes,
            view_axes,
            pad,
            slack: pad * space.unit,
        }
    }

    fn open(&self, level: usize, node: usize, open: Open, take: &mut dyn FnMut(Range<usize>)) {
        for index in node * 8..node * 8 + 8 {
            let extent = self.points.tree.get(level, index);
            let Some(open) =
                Some(open).filter(|_| extent.layers & self.classes != 0).and_then(|open| self.classify(&extent, open))
            else {
                continue;
            };
            let places = || self.points.spans(index << (3 * level)..(index + 1) << (3 * level));
            if level > 0 && (self.is_hidden)(&extent.in_world(&self.tile.space), places().len()) {
                continue;
            }
            if !open.space && !open.polygon {
                take(places());
            } else if level > 0 {
                self.open(level - 1, index, open, take);
            } else {
                self.test_points(places(), open, take);
            }
        }
    }

    /// None when all of the box is out.
    #[inline]
    fn classify(&self, extent: &NodeBounds, mut open: Open) -> Option<Open> {
        let Region { lasso, filter, planes } = self.region;
        let [min, max] = [extent.min, extent.max].map(|corner| DVec3::from(corner.map(f64::from)));
        let ([x, y, z], middle, half) = (self.axes, (min + max) * 0.5, (max - min) * 0.5 + self.pad);
        let centre = self.tile.space.origin + (x * middle.x + y * middle.y + z * middle.z);
        if open.space {
            let distance = length(centre - self.region.eye());
            let extents = x.abs() * half.x + y.abs() * half.y + z.abs() * half.z + self.slack;
            let radius = length(extents);
            let [least, most] = filter.range;
            let (mut out, mut inside) = (distance + radius < least || distance - radius > most, true);
            inside &= (least == 0.0 || distance - radius > least) && distance + radius < most;
            for plane in planes {
                let (normal, height) = (plane.xyz(), plane.xyz().dot(centre) + plane.w);
                let reach = DVec3::new(normal.dot(x), normal.dot(y), normal.dot(z)).abs().dot(half);
                let reach = reach + self.slack * normal.abs().element_sum();
                (out, inside) = (out | (height < -reach), inside & (height > reach));
            }
            if out {
                return None;
            }
            let outlines = filter.outlines_keep(centre, extents);
            (outlines != Some(false)).then_some(())?;
            open.space = !inside || outlines.is_none();
        }
        if open.polygon
            && let Some((camera, polygon)) = lasso
            && let Some([min, max]) = self.picture(camera, camera.view_of(centre - camera.eye_point()), half)
            && !polygon.has_edge_in(min, max)
        {
            polygon.contains((min + max) * 0.5).then_some(())?;
            open.polygon = false;
        }
        Some(open)
    }

    /// The rectangle around a box's picture, unless the box reaches behind the eye.
    #[inline]
    fn picture(&self, camera: &Camera, centre: DVec3, half: DVec3) -> Option<[DVec2; 2]> {
        let sides = [0, 1, 2].map(|axis| self.view_axes[axis] * half[axis]);
        let pixel = camera.pixel_of_view(centre);
        let reach = if camera.is_orthographic() {
            sides.iter().map(|side| side.truncate().abs()).sum()
        } else {
            // A step s moves the pixel by (s.xy − s.z · centre.xy / centre.z) over the depth after the step.
            let (slope, least_depth) =
                (centre.truncate() / centre.z, centre.z - sides.iter().map(|side| side.z.abs()).sum::<f64>());
            (least_depth > 1e-6 * centre.z.abs()).then_some(())?;
            sides.iter().map(|side| (side.truncate() - slope * side.z).abs()).sum::<DVec2>() / least_depth
        };
        let reach: DVec2 = reach * (1.0 + 1e-9) + (pixel.abs() + camera.corners()[1].abs()) * 1e-12;
        Some([pixel - reach, pixel + reach]).filter(|_| reach.is_finite())
    }

    fn test_points(&self, places: Range<usize>, open: Open, take: &mut dyn FnMut(Range<usize>)) {
        let Region { lasso, filter, .. } = *self.region;
        let mut start = places.start;
        for place in places.clone() {
            let at = self.tile.space.world(self.points.local(place));
            let in_lasso = |(camera, polygon): (&Camera, &Polygon)| {
                let offset = at - camera.eye_point();
                let view = camera.view_of(offset);
                let pixel = camera.pixel_of_view(view);
                let in_view = || {
                    (camera.near()..=camera.far()).contains(&view.z)
                        && camera.holds(pixel)
                        && filter.reaches(length(offset))
                };
                (!open.space || in_view()) && (!open.polygon || polygon.contains(pixel))
            };
            if !lasso.is_none_or(in_lasso) || open.space && (!filter.encloses(at) || filter.cuts(at)) {
                if start < place {
                    take(start..place);
                }
                start = place + 1;
            }
        }
        if start < places.end {
            take(start..places.end);
        }
    }
}
