//! Which parts of a facet a polygon on screen holds.

use glam::{DVec2, DVec4};

use super::view::View;
use crate::Polygon;
use crate::geometry::Facet;

/// A facet that reaches over an edge by fewer pixels than this does not cross it.
const ON_EDGE: f64 = 1e-6;

/// Whether the polygon holds all of a facet that is past the near plane.
pub(in crate::query) fn is_enclosed(view: &View<'_>, polygon: &Polygon, facet: Facet) -> bool {
    !any_part(view, polygon, facet, &mut |_, is_inside| !is_inside)
}

/// Cuts a facet along the polygon's edges, and offers each part with whether it is inside, until `stops` answers true.
pub(super) fn any_part(
    view: &View<'_>,
    polygon: &Polygon,
    facet: Facet,
    stops: &mut dyn FnMut(Facet, bool) -> bool,
) -> bool {
    let (mut waiting, mut next) = (Vec::new(), Some((facet, None)));
    // Rounding can keep a cut from being made, so none is tried twice running. Nor are more made than the edges' lines can
    // make parts.
    let mut cuts_left = 64 + polygon.corners().len().pow(2);
    while let Some((facet, last)) = next.take().or_else(|| waiting.pop()) {
        if let Some(plane) = crossing_edge(view, polygon, &facet).filter(|&it| cuts_left > 0 && Some(it) != last) {
            cuts_left -= 1;
            waiting.push((facet.inside(-plane), Some(plane)));
            next = Some((facet.inside(plane), Some(plane)));
        } else if !facet.corners().is_empty()
            && stops(facet, polygon.contains(view.pointer + view.pixel(facet.middle())))
        {
            return true;
        }
    }
    false
}

/// The plane of an edge that passes through the facet. It is the middle one of all that do, so that few cuts are needed.
fn crossing_edge(view: &View<'_>, polygon: &Polygon, facet: &Facet) -> Option<DVec4> {
    let [min, max] = view.rectangle(facet.corners().iter().copied()).map(|corner| corner + view.pointer);
    if facet.corners().is_empty() || !polygon.has_edge_in(min, max) {
        return None;
    }
    let plane = |[a, b]: [DVec2; 2]| {
        let (start, along) = (a - view.pointer, (b - a).try_normalize()?);
        // The facet in the edge's own axes, and the stretch of the edge's line that it covers.
        let (mut sides, mut chord) = ([0.0_f64; 2], [f64::INFINITY, f64::NEG_INFINITY]);
        for ends in facet.edges() {
            let [p, q] =
                ends.map(|end| view.pixel(end) - start).map(|at| DVec2::new(along.dot(at), along.perp_dot(at)));
            sides = [sides[0].min(p.y), sides[1].max(p.y)];
            if (p.y < 0.0) != (q.y < 0.0) {
                let at = p.x + (q.x - p.x) * (p.y / (p.y - q.y));
                chord = [chord[0].min(at), chord[1].max(at)];
            }
        }
        (sides[0] < -ON_EDGE && sides[1] > ON_EDGE && chord[1] >= 0.0 && chord[0] <= a.distance(b))
            .then(|| view.half_screen(along.perp(), along.perp_dot(start)))
    };
    let crossing = || polygon.edges_between(min.y, max.y).filter_map(plane);
    crossing().nth(crossing().count() / 2)
}

#[cfg(test)]
mod tests {
    use glam::DVec3;

    use super::*;
    use crate::{Camera, Pose};

    #[test]
    fn cutting_ends_for_facets_that_are_past_rounding() {
        let (mut random, middle, mut most) = (fastrand::Rng::with_seed(1), [400.0, 300.0], 0);
        let camera = Camera::new(&Pose::default().viewport([0.0, 0.0, 800.0, 600.0])).unwrap();
        let lasso = Polygon::circle(middle, 150.0).unwrap();
        View::with(&camera.aim(middle).unwrap(), |view| {
            for _ in 0..3000 {
                let mut length = || 10_f64.powi([0, 0, 10, 20, 45][random.usize(..5)]) * (random.f64() - 0.5);
                let corners = [(); 3].map(|()| DVec3::new(length(), length(), -1.0 - length().abs()));
                let mut parts = 0;
                any_part(view, &lasso, Facet::new(&corners), &mut |_, _| {
                    parts += 1;
                    false
                });
                most = most.max(parts);
            }
        });
        assert!((20..=65 + lasso.corners().len().pow(2)).contains(&most), "{most} parts");
    }
}
