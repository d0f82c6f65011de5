use fastrand::Rng;
use glam::{DVec2, DVec3};

use super::{assert_near, between, lowest, solid, vector};
use crate::geometry::convex::{edges, encloses};
use crate::geometry::{Camera, Outline, Polygon, Pose, Shape, Solid};

fn ahead() -> Pose {
    Pose::default().fov(90.0).viewport([0.0, 0.0, 2000.0, 1000.0])
}

/// A camera among the shapes, so that near and far often cut them.
fn camera(rng: &mut Rng) -> Camera {
    let pose = ahead().eye(vector(rng, 6.0)).look_at(vector(rng, 2.0)).near(between(rng, 0.1, 3.0));
    Camera::new(&pose.far(rng.bool().then_some(8.0)).height((rng.u8(..4) == 0).then_some(12.0))).unwrap()
}

fn pixel(rng: &mut Rng) -> DVec2 {
    DVec2::new(between(rng, 0.0, 2000.0), between(rng, 0.0, 1000.0))
}

fn is_drawn_at(solid: &Solid, camera: &Camera, pixel: DVec2) -> bool {
    let ray = camera.ray(pixel).unwrap();
    let depths = solid.span(&ray, 0.0).map(|span| span.map(|t| camera.depth(ray.at(t).into())));
    depths.is_some_and(|[entry, exit]| entry <= camera.far() && exit >= camera.near())
}

#[test]
fn an_outline_covers_what_rays_touch() {
    let (rng, mut drawn, mut missed) = (&mut Rng::with_seed(1), 0, 0);
    for _ in 0..4000 {
        let (solid, camera) = (solid(rng), camera(rng));
        let outline = Outline::of(&solid, &camera);
        assert_eq!(outline.is_some(), camera.reaches(&solid));
        for pixel in [(); 20].map(|()| pixel(rng)) {
            let expected = is_drawn_at(&solid, &camera, pixel);
            let covers = outline.is_some_and(|it| it.touches_rect(pixel, pixel + 1e-7));
            assert_eq!(covers, expected, "{solid:?} {camera:?} {pixel}");
            drawn += usize::from(expected);
            missed += usize::from(expected && outline.is_some_and(|it| it.distance(pixel) > 0.0));
        }
    }
    assert!(missed * 6 < drawn, "the slices of round shapes miss {missed} of {drawn} pixels");
}

#[test]
fn a_near_ball_is_drawn_wider_than_its_middle_slice() {
    let ball = Solid { at: DVec3::new(0.0, 0.0, -5.0), shape: Shape::Sphere { radius: 4.0 } };
    let camera = Camera::new(&ahead()).unwrap();
    // Its rim is at a slope of 4 / 3, and not 4 / 5.
    assert_near(Outline::of(&ball, &camera).unwrap().bounds()[1].x, 1000.0 + 500.0 * 4.0 / 3.0, 1e-9);
}

#[test]
fn a_capsule_is_scored_where_its_axis_is_drawn_nearest() {
    let rng = &mut Rng::with_seed(4);
    for _ in 0..2000 {
        let (camera, pixel, at, half_axis) = (camera(rng), pixel(rng), vector(rng, 5.0), vector(rng, 9.0));
        let gap = |along: f64| camera.project(at + half_axis * along).map(|drawn| pixel.distance(drawn.into()));
        let Some(least) = (-200..=200).filter_map(|step| gap(f64::from(step) / 200.0)).reduce(f64::min) else {
            continue;
        };
        assert!(gap(camera.nearest_on_screen(at, half_axis, pixel)).unwrap() <= least + 1e-6);
    }
}

#[test]
fn a_planet_whose_centre_is_behind_still_shows_its_horizon() {
    let planet = Solid { at: DVec3::new(0.0, -1002.0, 1.0), shape: Shape::Sphere { radius: 1000.0 } };
    let camera = Camera::new(&ahead()).unwrap();
    let horizon = Outline::of(&planet, &camera).unwrap().bounds()[0].y;
    assert!(is_drawn_at(&planet, &camera, DVec2::new(1000.0, horizon + 0.01)));
    assert!(!is_drawn_at(&planet, &camera, DVec2::new(1000.0, horizon - 0.01)));
}

#[test]
fn overlap_agrees_with_the_distance_to_every_edge() {
    let (rng, mut touched) = (&mut Rng::with_seed(2), 0);
    for round in 0..400 {
        let (solid, camera) = (solid(rng), camera(rng));
        let Some(outline) = Outline::of(&solid, &camera) else { continue };
        let (a, b) = (pixel(rng), pixel(rng));
        let lasso: Vec<[f64; 2]> = (0..rng.usize(3..12)).map(|_| (a + pixel(rng) * 0.4).into()).collect();
        let polygon = if round % 3 == 0 { Polygon::rectangle(a, b) } else { Polygon::new(&lasso) }.unwrap();

        // How far the drawn part of a pixel's ray passes from the shape. Both searches have one valley.
        let miss = |pixel: DVec2| {
            let at = |depth: f64| solid.distance_from(camera.eye_point() + camera.offset_at(pixel, depth));
            at(lowest(camera.near(), camera.far().min(40.0), at))
        };
        let gap = |[a, b]: [DVec2; 2]| {
            let slice = |depth: f64| {
                let at = |t: f64| solid.distance_from(camera.eye_point() + camera.offset_at(a.lerp(b, t), depth));
                at(lowest(0.0, 1.0, at))
            };
            slice(lowest(camera.near(), camera.far().min(40.0), slice))
        };
        let [min, max] = outline.bounds();
        let within = polygon.contains(min.midpoint(max)) && miss(min.midpoint(max)) < 1e-7;
        let expected = within || edges(polygon.corners()).any(|edge| gap(edge) < 1e-7);
        assert_eq!(outline.touches(&polygon), expected, "round {round}");
        assert!(round % 3 != 0 || outline.touches_rect(a.min(b), a.max(b)) == expected);
        touched += usize::from(expected);
    }
    assert!((40..270).contains(&touched));
}

#[test]
fn bands_do_not_change_what_a_polygon_contains() {
    let rng = &mut Rng::with_seed(3);
    for count in [3, 4, 17, 600, Polygon::MAX_CORNERS] {
        let polygon = Polygon::new(&(0..count).map(|_| pixel(rng).into()).collect::<Vec<_>>()).unwrap();
        for point in [(); 300].map(|()| pixel(rng)) {
            assert_eq!(polygon.contains(point), encloses(edges(polygon.corners()), point));
        }
        assert_eq!(polygon.edges_between(0.0, 1000.0).count(), count);
    }
}

#[test]
fn a_star_has_a_hole_and_a_rectangle_has_its_edges() {
    let star = Polygon::new(&[[0.0, -10.0], [6.0, 8.0], [-9.5, -3.0], [9.5, -3.0], [-6.0, 8.0]]).unwrap();
    assert!(!star.contains(DVec2::ZERO) && star.contains(DVec2::new(0.0, -7.0)));
    let rectangle = Polygon::rectangle([4.0, 4.0], [0.0, 0.0]).unwrap();
    assert!([[0.0, 0.0], [4.0, 4.0], [2.0, 4.0], [4.0, 1.0]].iter().all(|&point| rectangle.contains(point)));
    assert_near(Polygon::circle([5.0, 5.0], 100.0).unwrap().bounds()[1].y, 105.0, 1e-9);
}

#[test]
fn bad_polygons_are_refused() {
    assert!(Polygon::new(&[[0.0; 2]; 2]).unwrap_err().to_string().contains("3 corners"));
    assert!(Polygon::new(&vec![[0.0; 2]; 10_001]).unwrap_err().to_string().contains("10,000"));
    assert!(Polygon::rectangle([0.0; 2], [f64::NAN; 2]).is_err() && Polygon::circle([0.0; 2], -1.0).is_err());
}
