//! Selections against a test of every target and point.

use super::brute::Twin;
use super::for_seeds;
use super::made::{one_of, pixel, signed};
use crate::geometry::Outline;
use crate::query::Thing;
use crate::query::occlusion::Eye;
use crate::*;

fn holds(twin: &Twin, camera: &Camera, polygon: &Polygon, filter: &Filter<'_>, thing: &Thing) -> bool {
    let Thing { id, owner, index, solid, .. } = *thing;
    let ([min, max], distance) = (camera.corners(), solid.at.distance(camera.eye_point()));
    let touched = match index {
        Some(_) => camera.project(solid.at).is_some_and(|at| camera.holds(at.into()) && polygon.contains(at)),
        None => Outline::of(&solid, camera).is_some_and(|outline| outline.touches_within(polygon, min, max)),
    };
    let hit = Hit::new(id, owner, index, solid.at, distance);
    touched
        && filter.encloses(solid.at)
        && filter.reaches(solid.distance_from(camera.eye_point()))
        && filter.adjust.is_none_or(|(_, adjust)| adjust(&hit).is_some())
        && twin.shows(&solid, owner, Eye::of(camera), filter)
}

/// Whether a section cuts a shape, and leaves none of its sample points in the polygon. `tests/drawn` judges those.
fn may_be_cut_out(twin: &Twin, camera: &Camera, polygon: &Polygon, filter: &Filter<'_>, thing: &Thing) -> bool {
    let solid = &thing.solid;
    let is_left = |at: glam::DVec3| {
        !filter.cuts(at) && camera.project(at).is_some_and(|at| camera.holds(at.into()) && polygon.contains(at))
    };
    // Round shapes are searched to within a tenth of a pixel.
    let sliver = 0.2 / camera.pixels_per_unit(camera.depth(solid.at).max(camera.near()));
    let leaves_a_sliver =
        |plane: glam::DVec4| plane.w + solid.reach(plane.truncate()) < sliver * plane.truncate().length();
    filter.clip_from(solid.at).filter(|plane| plane.w < solid.reach(plane.truncate())).any(|plane| {
        leaves_a_sliver(plane)
            || !crate::query::occlusion::Visibility::new(&twin.scene, filter).any_sample(
                solid,
                Eye::of(camera),
                is_left,
            )
    })
}

#[test]
fn lists_counts_and_masks_agree_with_brute_force() {
    let found = std::cell::Cell::new(0);
    for_seeds(200, |random| {
        let mut twin = Twin::new(random);
        for _ in 0..8 {
            twin.edit(random);
            let camera = twin.world.camera(random);
            let ([x, y], reach) = (pixel(random, &camera), one_of(random, &[30.0, 400.0, 3000.0]));
            let corners = (0..random.usize(3..12)).map(|_| [x + signed(random) * reach, y + signed(random) * reach]);
            let lasso = Polygon::new(&corners.collect::<Vec<_>>()).unwrap();
            let polygon = if random.u8(..3) == 0 { Polygon::circle([x, y], reach).unwrap() } else { lasso };
            twin.world.with_filter(random, |filter| {
                let (select, mut list, mut mask) =
                    (twin.scene.select(&camera, &polygon).filter(filter), vec![], vec![]);
                select.list(&mut list).unwrap();

                let name = |thing: &Thing| Selected { id: thing.id, index: thing.index };
                let mut things = twin.things(filter);
                things.retain(|it| holds(&twin, &camera, &polygon, filter, it));
                things.retain(|it| list.contains(&name(it)) || !may_be_cut_out(&twin, &camera, &polygon, filter, it));
                let mut truth: Vec<_> = things.iter().map(name).collect();
                truth.sort_unstable();
                found.set(found.get() + usize::from(!truth.is_empty()));

                assert!(list == truth, "{} in place of {}: {camera:?} {filter:?}", list.len(), truth.len());
                assert_eq!(select.count().unwrap(), truth.len() as u64);
                assert_eq!(select.first(5, &mut list).unwrap(), truth.len() as u64);
                assert_eq!(list, truth[..truth.len().min(5)]);
                if let Ok(count) = select.mask(1000, &mut mask) {
                    let indices: Vec<_> = truth.iter().filter(|it| it.id == 1000).filter_map(|it| it.index).collect();
                    assert!(indices.iter().all(|&index| mask[index as usize / 64] >> (index % 64) & 1 == 1));
                    assert_eq!(
                        [count, mask.iter().map(|word| u64::from(word.count_ones())).sum()],
                        [indices.len() as u64; 2]
                    );
                }
            });
        }
    });
    assert!(found.get() > 600, "only {} regions held anything", found.get());
}

fn camera() -> Camera {
    Camera::new(&Pose::default().fov(90.0).viewport([0.0, 0.0, 1000.0, 1000.0])).unwrap()
}

#[test]
fn a_giant_with_no_corner_on_screen_is_in() {
    let mut scene = Scene::new();
    scene.insert(1, Target::cuboid([0.0, 0.0, 0.0], [500.0, 500.0, 3.0])).unwrap();
    assert_eq!(scene.select(&camera(), &Polygon::circle([500.0, 500.0], 5.0).unwrap()).count(), Ok(1));
}

#[test]
fn a_lasso_takes_nothing_that_it_touches_only_off_screen() {
    let mut scene = Scene::new();
    // It is drawn from x = 900 to 1100, over the viewport's right edge.
    scene.insert(1, Target::sphere([10.0, 0.0, -10.0], 2.0)).unwrap();
    let count = |corners: &[[f64; 2]]| scene.select(&camera(), &Polygon::new(corners).unwrap()).count().unwrap();
    assert_eq!(count(&[[1050.0, 500.0], [1300.0, 100.0], [900.0, 100.0], [1060.0, 200.0]]), 0);
    assert_eq!(count(&[[950.0, 500.0], [1300.0, 100.0], [900.0, 100.0]]), 1);
    assert_eq!(count(&[[800.0, 300.0], [1020.0, 300.0], [1020.0, 700.0], [800.0, 700.0]]), 1);
}

#[test]
fn the_front_of_a_cloud_is_its_near_wall_and_what_shows_beside_it() {
    let wall = |x: std::ops::Range<i32>, z: f64| {
        x.flat_map(move |x| (-40..40).map(move |y| [x as f64 * 0.05, y as f64 * 0.05, z]))
    };
    let points: Vec<[f64; 3]> = wall(-40..0, -10.0).chain(wall(-38..38, -20.0)).collect();
    let mut scene = Scene::new();
    scene.insert_cloud(1, Cloud::new(&points).unwrap()).unwrap();
    let (camera, all, mut list) = (camera(), Polygon::rectangle([0.0; 2], [1000.0; 2]).unwrap(), Vec::new());
    scene.select(&camera, &all).front(Surface::default().radius(10.0)).list(&mut list).unwrap();
    // The near wall's last points are before x = -0.1 of the far one, and its rim is good to a point or so.
    for (index, &[x, _, z]) in (0..).zip(&points).filter(|(_, at)| at[2] == -10.0 || !(-0.2..0.1).contains(&at[0])) {
        let is_kept = list.binary_search(&Selected { id: 1, index: Some(index) }).is_ok();
        assert_eq!(is_kept, z == -10.0 || x > 0.0, "the point at {x}, {z}");
    }
}
