use std::f64::consts::PI;

use fastrand::Rng;
use glam::{DMat4, DVec3};

use super::{assert_near, between, lowest, rotation, solid, vector};
use crate::Target;
use crate::geometry::{Ray, Shape, Solid, Transform, angle_between, length};

fn gap(solid: &Solid, point: DVec3) -> f64 {
    solid.nearest_point(point).distance(point)
}

fn ray(rng: &mut Rng) -> Ray {
    let dir = if rng.u8(..4) == 0 { DVec3::AXES[rng.usize(..3)] } else { vector(rng, 1.0) };
    Ray::new(vector(rng, 6.0), dir).unwrap()
}

#[test]
fn tiny_lengths_and_angles_keep_their_digits() {
    assert_near(length(DVec3::new(3e-200, 4e-200, 0.0)), 5e-200, 1e-214);
    assert_near(angle_between(DVec3::X, DVec3::new(1.0, 1e-12, 0.0)), 1e-12, 1e-24);
    assert_eq!(angle_between(-DVec3::ONE.normalize(), DVec3::ZERO), 0.0);
    assert_eq!(angle_between(DVec3::X, -DVec3::X), PI);
}

#[test]
fn nothing_of_a_shape_lies_past_its_nearest_point() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..5000 {
        let (solid, point) = (solid(rng), vector(rng, 8.0));
        let nearest = solid.nearest_point(point);
        assert_near(gap(&solid, nearest), 0.0, 1e-12);
        assert_near((nearest - solid.at).dot(point - nearest), solid.reach(point - nearest), 1e-11);
        assert!(nearest.distance(solid.at) <= solid.size() + 1e-12);
    }
}

#[test]
fn a_span_is_where_the_ray_is_within_reach_of_the_shape() {
    let (rng, mut touched) = (&mut Rng::with_seed(2), 0);
    for _ in 0..20_000 {
        let (solid, ray) = (solid(rng), ray(rng));
        let inflate = if rng.bool() { 0.0 } else { between(rng, 0.0, 2.0) };
        let gap_at = |t: f64| gap(&solid, ray.at(t).into());
        let Some([entry, exit]) = solid.span(&ray, inflate) else {
            assert!(gap_at(lowest(0.0, 40.0, gap_at)) > inflate + 1e-9, "{solid:?} {ray:?}");
            continue;
        };
        touched += 1;
        assert!(gap_at(entry).max(gap_at(exit)) <= inflate + 1e-9, "{solid:?} {ray:?}");
        assert!(entry == 0.0 || gap_at(entry - 1e-6) > inflate, "{solid:?} {ray:?}");
        assert!(gap_at(exit + 1e-6) > inflate, "{solid:?} {ray:?}");
    }
    assert!(touched > 1000);
}

#[test]
fn a_bare_point_is_touched_only_when_inflated() {
    let ray = Ray::new([0.0; 3], [1.0, 0.0, 0.0]).unwrap();
    for shape in [Shape::Point, Shape::Sphere { radius: 0.0 }] {
        let solid = Solid { at: DVec3::X * 5.0, shape };
        assert_eq!((solid.span(&ray, 0.0), solid.span(&ray, 1.0)), (None, Some([4.0, 6.0])));
    }
}

#[test]
fn a_grain_of_sand_is_touched_from_far_away() {
    let ray = Ray::new([0.0; 3], [1.0, 0.0, 0.0]).unwrap();
    let grain = |aside: f64| Solid { at: DVec3::new(1e9, aside, 0.0), shape: Shape::Sphere { radius: 1e-4 } };
    assert_near(grain(0.6e-4).span(&ray, 0.0).unwrap()[0], 1e9 - 0.8e-4, 1e-6);
    assert_eq!(grain(1.01e-4).span(&ray, 0.0), None);
}

#[test]
fn a_capsule_counts_as_its_sphere_nearest_the_ray() {
    let rng = &mut Rng::with_seed(3);
    for _ in 0..5000 {
        let (at, half_axis, ray) = (vector(rng, 5.0), vector(rng, 4.0), ray(rng));
        let miss = |point: DVec3| point.distance(ray.at((point - ray.start).dot(ray.dir).max(0.0)).into());
        let sphere = Solid { at, shape: Shape::Capsule { radius: 0.5, half_axis: half_axis.into() } }.for_ray(&ray);
        assert_eq!(sphere.shape, Shape::Sphere { radius: 0.5 });
        assert_near(miss(sphere.at), miss(at + half_axis * lowest(-1.0, 1.0, |s| miss(at + half_axis * s))), 1e-9);
    }
}

#[test]
fn a_capsule_along_the_ray_counts_at_its_near_end() {
    let dir = DVec3::new(0.3, 0.7, -0.2);
    let shape = Shape::Capsule { radius: 0.1, half_axis: (dir * 3.0).into() };
    let sphere = Solid { at: dir * 10.0 + DVec3::X, shape }.for_ray(&Ray::new([0.0; 3], dir).unwrap());
    assert_near(sphere.at.distance(dir * 7.0 + DVec3::X), 0.0, 1e-12);
}

#[test]
fn the_rim_angle_is_the_least_turn_that_touches_the_shape() {
    let rng = &mut Rng::with_seed(4);
    for _ in 0..600 {
        let (solid, ray) = (solid(rng), ray(rng));
        let angle_to = |point: DVec3| angle_between(ray.dir, point - ray.start);
        // A random traversal over the shape that only ever goes to smaller angles.
        let mut best = solid.at;
        for step in 0..4000 {
            let tried = solid.nearest_point(best + vector(rng, 10.0 * 0.5f64.powi(step % 16)));
            best = if angle_to(tried) < angle_to(best) { tried } else { best };
        }
        let rim = solid.rim_angle(&ray);
        assert!(rim <= angle_to(best) + 1e-9 && rim > angle_to(best) - 0.01, "{rim} {solid:?} {ray:?}");
    }
}

#[test]
fn a_box_from_bounds_holds_them_and_is_tight_unless_sheared() {
    let rng = &mut Rng::with_seed(5);
    for round in 0..4000 {
        let flatten = |rng: &mut Rng| DVec3::from([(); 3].map(|()| f64::from(rng.u8(..5) > 0)));
        let (min, extents, scale) = (vector(rng, 2.0), vector(rng, 3.0).abs() * flatten(rng), vector(rng, 3.0));
        let scale = scale * flatten(rng);
        let mut matrix = DMat4::from_scale_rotation_translation(scale, rotation(rng), vector(rng, 9.0));
        let sheared = round % 2 == 0;
        if sheared {
            matrix *= DMat4::from_quat(rotation(rng));
        }
        let transform = Transform::from_columns(matrix.to_cols_array()).unwrap();
        let solid = Solid::from_bounds(min, min + extents, &transform).unwrap();
        for corner in 0..8 {
            let local = min + extents * DVec3::from([1, 2, 4].map(|bit| f64::from(corner & bit != 0)));
            assert_near(gap(&solid, transform.apply(local).into()), 0.0, 1e-12);
        }
        let Shape::Box { half_extents, .. } = solid.shape else { panic!("{solid:?} is no box") };
        assert!(sheared || DVec3::from(half_extents).abs_diff_eq((extents * scale).abs() / 2.0, 1e-12));
    }
}

#[test]
fn a_transformed_target_holds_its_shape_and_fits_it_under_an_even_scale() {
    let rng = &mut Rng::with_seed(41);
    for round in 0..200 {
        let (local, even) = (solid(rng), round % 2 == 0);
        let scale = if even { DVec3::new(-2.0, 2.0, 2.0) } else { vector(rng, 3.0) };
        let matrix = DMat4::from_scale_rotation_translation(scale, rotation(rng), vector(rng, 9.0))
            * DMat4::from_quat(rotation(rng));
        let transform = Transform::from_columns(matrix.to_cols_array()).unwrap();
        let placed = Target::new(local.at, local.shape).transformed(&transform).unwrap().solid();
        for _ in 0..20 {
            let point = local.nearest_point(vector(rng, 12.0));
            assert_near(gap(&placed, transform.apply(point).into()), 0.0, 1e-9);
        }
        assert!(!even || (placed.size() - 2.0 * local.size()).abs() < 1e-9);
    }
}

#[test]
fn bad_shapes_rays_and_transforms_are_refused_by_name() {
    let row_major = DMat4::from_translation(DVec3::ONE).transpose().to_cols_array();
    for (error, field) in [
        (Ray::new([0.0; 3], [0.0; 3]).err(), "`dir`"),
        (Ray::through([1.0; 3], [1.0; 3]).err(), "`to`"),
        (Shape::Sphere { radius: -1.0 }.checked().err(), "`radius`"),
        (Shape::Box { half_extents: [1.0; 3], rotation: [0.0; 4] }.checked().err(), "`rotation`"),
        (Shape::Capsule { radius: 1.0, half_axis: [f64::NAN; 3] }.checked().err(), "`half_axis`"),
        (Transform::from_columns(row_major).err(), "`transform`"),
        (Solid::from_bounds([1.0; 3], [0.0; 3], &Transform::IDENTITY).err(), "`max`"),
    ] {
        assert!(error.expect(field).to_string().starts_with(field));
    }
}
