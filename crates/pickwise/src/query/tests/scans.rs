//! The surface of a scan: against brute force, in scenes with known answers, and what `front` makes of it.

use fastrand::Rng;
use glam::DVec3;

use super::brute::Twin;
use super::for_seeds;
use super::made::{World, one_of, signed, vector};
use crate::query::occlusion::{ScanTrail, Scans};
use crate::*;

fn scans(scene: &Scene) -> Scans<'_> {
    Scans { scene, filter: &Filter::OPEN, counts: &|_| true }
}

pub(super) fn scene_of(tiles: &[&[[f64; 3]]]) -> Scene {
    let mut scene = Scene::new();
    (0..).zip(tiles).for_each(|(id, &points)| scene.insert_cloud(id, Cloud::new(points).unwrap()).unwrap());
    scene
}

/// How far a ray from the origin through a point goes before it meets a surface.
fn depth_towards(scene: &Scene, at: DVec3) -> Option<f64> {
    let ray = Ray::through([0.0; 3], at).unwrap();
    scans(scene).first(ray, [0.0, f64::INFINITY], &mut Work::default()).map(|(_, hit)| hit.distance * -ray.dir.z)
}

/// Points strewn over a square that faces the origin.
pub(super) fn wall(random: &mut Rng, count: usize, half: f64, depth: f64, noise: f64) -> Vec<[f64; 3]> {
    (0..count).map(|_| (vector(random) * DVec3::new(half, half, noise) - DVec3::Z * depth).into()).collect()
}

/// The share of rays through the middle of the wall at a depth of 10 that do not end there.
fn share_missed(scene: &Scene, within: f64) -> f64 {
    let mut random = Rng::with_seed(1);
    let is_off = |_: &u32| {
        let depth = depth_towards(scene, DVec3::new(signed(&mut random) * 1.8, signed(&mut random) * 1.8, -10.0));
        depth.is_none_or(|depth| (depth - 10.0).abs() > within)
    };
    (0..1000).filter(is_off).count() as f64 / 1000.0
}

#[test]
fn the_first_disc_is_the_one_that_trying_every_point_finds() {
    let met = std::cell::Cell::new(0);
    for_seeds(60, |random| {
        let (world, mut scene) = (World::new(random), Scene::new());
        scene.insert_cloud(0, world.cloud(random, 700).0.enabled(true)).unwrap();
        for _ in 0..8 {
            let (ray, span) = (world.ray(random), [world.unit * random.f64() * 5.0, f64::INFINITY]);
            world.with_filter(random, |filter| {
                let (scans, work) = (Scans { filter, ..scans(&scene) }, &mut Work::default());
                let places =
                    scene.clouds.shells.iter().flat_map(|it| (0..it.points().len).map(move |place| (it, place)));
                let each = places.filter_map(|(shell, place)| {
                    let span = filter.uncut(ray.start, ray.dir, span)?;
                    Some(
                        scans
                            .with_cast(shell, ray, span, None, |cast| shell.meet(place, cast, span[1], work))??
                            .distance,
                    )
                });
                let truth = each.reduce(f64::min);
                assert_eq!(scans.first(ray, span, work).map(|(_, hit)| hit.distance), truth);
                // Each cast of a fan leaves discs that the next tries first.
                let (mut trail, span) = (ScanTrail::default(), [span[0], world.unit * 40.0]);
                for step in 0..6 {
                    let ray = Ray::new(ray.start, ray.dir + ray.dir.any_orthonormal_vector() * 0.004 * f64::from(step));
                    let hides = |trail: &mut ScanTrail| trail.hiding(&scans, *ray.as_ref().unwrap(), span).is_some();
                    assert!(hides(&mut trail) || !hides(&mut ScanTrail::default()));
                }
                met.set(met.get() + usize::from(truth.is_some()));
            });
        }
    });
    assert!(met.get() > 15, "only {} rays met a surface", met.get());
}

#[test]
fn a_wall_is_closed_at_any_density_with_noise_copies_and_strays() {
    let mut random = Rng::with_seed(2);
    for (count, noise, copies) in [(400, 0.0, 1), (20_000, 0.0, 1), (20_000, 0.01, 2), (40_000, 0.05, 1)] {
        let mut points =
            [wall(&mut random, count, 2.0, 10.0, noise), wall(&mut random, count, 4.0, 20.0, 0.0)].concat();
        points = points.repeat(copies);
        points.extend((0..count / 100).map(|_| (vector(&mut random) * 4.0 - DVec3::Z * 8.0).to_array()));
        let missed = share_missed(&scene_of(&[&points]), 0.1 + 4.0 / (count as f64).sqrt());
        assert!(missed <= 0.02, "{missed} of the rays miss a wall of {count} points with noise of {noise}");
    }
}

#[test]
fn the_gaps_between_scan_lines_and_the_seams_between_tiles_are_closed() {
    let lines = (-25..=25).flat_map(|y| (-200..=200).map(move |x| [f64::from(x) * 0.01, f64::from(y) * 0.08, -10.0]));
    assert_eq!(share_missed(&scene_of(&[&lines.collect::<Vec<_>>()]), 1e-6), 0.0);
    let mut tiles = vec![Vec::new(); 16];
    for at in wall(&mut Rng::with_seed(3), 40_000, 2.0, 10.0, 0.0) {
        tiles[(at[0] + 2.0) as usize * 4 + (at[1] + 2.0) as usize].push(at);
    }
    let missed = share_missed(&scene_of(&tiles.iter().map(Vec::as_slice).collect::<Vec<_>>()), 1e-6);
    assert!(missed <= 0.006, "{missed} of the rays slip through");
}

#[test]
fn a_surface_ends_within_a_point_of_its_rim() {
    let grid = |depth: f64, end: i32| {
        (-20..=end).flat_map(move |x| (-20..=20).map(move |y| [f64::from(x) * 0.1, f64::from(y) * 0.1, -depth]))
    };
    let scene = scene_of(&[&grid(10.0, 0).chain(grid(12.0, 20)).collect::<Vec<_>>()]);
    for (x, depth) in [(-0.01, 10.0), (0.07, 12.0)] {
        assert!((depth_towards(&scene, DVec3::new(x, 0.33, -10.0)).unwrap() - depth).abs() < 1e-6, "at {x}");
    }
}

#[test]
fn small_things_before_a_wall_keep_their_outlines() {
    let (mut random, centres) = (Rng::with_seed(11), [-1.2, -0.6, 0.0, 0.6, 1.2]);
    let mut points = wall(&mut random, 30_000, 2.5, 15.0, 0.0);
    for (x, y) in centres.into_iter().flat_map(|x| centres.map(|y| (x, y))) {
        points.extend(wall(&mut random, 100, 0.15, 10.0, 0.0).into_iter().map(|at| [at[0] + x, at[1] + y, at[2]]));
    }
    let scene = scene_of(&[&points]);
    let is_off = |_: &u32| {
        let [x, y] = [(); 2].map(|()| signed(&mut random) * 1.3);
        let is_on = |value: f64| centres.iter().any(|centre| (value - centre).abs() < 0.15);
        let truth = if is_on(x) && is_on(y) { 10.0 } else { 15.0 };
        depth_towards(&scene, DVec3::new(x, y, -10.0)).is_none_or(|depth| (depth - truth).abs() > 1.0)
    };
    let off = (0..1000).filter(is_off).count();
    assert!(off < 40, "{off} of 1,000 rays end on the wrong surface");
}

#[test]
fn a_click_right_on_a_point_beside_a_step_takes_that_point() {
    let grid = (-20..=20).flat_map(|x| (-20..=20).map(move |y| (x, y)));
    let place = |(x, y): (i32, i32)| DVec3::new(f64::from(x), f64::from(y), -100.0) * if x > y { 0.102 } else { 0.1 };
    let points = Vec::from_iter(grid.map(|cell| place(cell).to_array()));
    let scene = scene_of(&[&points]);
    for at in (-10..=10).flat_map(|x| [place((x, x)), place((x + 1, x))]) {
        let hit = click(&scene, (at + DVec3::new(0.005, 0.003, 0.0)).into(), &Filter::OPEN).unwrap();
        assert!(at.distance(hit.at.into()) < 1e-4, "{hit:?} for {at}");
    }
}

#[test]
fn stars_make_no_surface() {
    let mut random = Rng::with_seed(4);
    let stars: Vec<[f64; 3]> = (0..9000).map(|_| (vector(&mut random) * random.f64() * 100.0).into()).collect();
    let scene = scene_of(&[&stars]);
    assert!((0..300).all(|_| depth_towards(&scene, vector(&mut random)).is_none()));
    let camera = Camera::new(&Pose::default().viewport([0.0, 0.0, 800.0, 600.0])).unwrap();
    let all = Polygon::rectangle([0.0; 2], [800.0, 600.0]).unwrap();
    let select = scene.select(&camera, &all);
    assert_eq!(select.front(Surface::default()).count(), select.count());
}

#[test]
fn a_thinly_sampled_room_is_a_scan_and_layers_lattices_and_clusters_are_not() {
    let mut random = Rng::with_seed(14);
    let is_scan = |points: &[[f64; 3]]| scene_of(&[points]).clouds.shells[0].is_scan();
    // The three skins of each wall are nearer to each other than their points are.
    let on_wall = |skin: u32| {
        let v = vector(&mut random);
        (v / v.abs().max_element() * (4.0 + 0.3 * f64::from(skin % 3))).to_array()
    };
    let room = Vec::from_iter((0..6000).map(on_wall));
    assert!(is_scan(&room));
    let scene = scene_of(&[&room]);
    let escaped = (0..300).filter(|_| depth_towards(&scene, vector(&mut random)).is_none()).count();
    assert!(escaped <= 6, "{escaped} of 300 rays get out");

    let mut swarm =
        |place: &dyn Fn(DVec3) -> DVec3| Vec::from_iter((0..6000).map(|_| place(vector(&mut random)).into()));
    assert!(!is_scan(&swarm(&|v| v.with_z((v.z * 8.0).round() / 8.0))), "layers");
    assert!(!is_scan(&swarm(&|v| (v * 15.0).round())), "a lattice");
    assert!(!is_scan(&swarm(&|v| (v * 3.0).round() + (v * 1000.0).fract() * 0.05)), "clusters");
}

#[test]
fn the_front_is_what_casts_at_the_surface_leave() {
    // A floor with a box and a ball on it, from eye height.
    let (mut random, mut points) = (Rng::with_seed(5), Vec::<[f64; 3]>::new());
    for _ in 0..15_000 {
        let v = vector(&mut random);
        points.extend([[v.x * 6.0, -1.7, v.z * 6.0 - 12.0], [v.y * 6.0, -1.7, v.x * 6.0 - 12.0]]);
        let shape =
            if random.bool() { v / v.abs().max_element() - DVec3::X * 2.0 } else { v.normalize() + DVec3::X * 2.0 };
        points.push((shape + DVec3::new(0.0, -0.7, -9.0)).into());
    }
    let (scene, all) = (scene_of(&[&points]), Polygon::rectangle([0.0; 2], [1600.0, 900.0]).unwrap());
    let pose = Pose::default().viewport([0.0, 0.0, 1600.0, 900.0]);
    for pose in [pose, pose.eye([0.0, 4.0, 0.0]).look_at([0.0, -1.7, -12.0]).height(Some(12.0))] {
        let (camera, mut mask) = (Camera::new(&pose).unwrap(), Vec::new());
        scene.select(&camera, &all).front(Surface::default()).mask(0, &mut mask).unwrap();
        let mut counts = [[0; 2]; 2];
        for (index, &at) in points.iter().enumerate().step_by(23) {
            let Some(pixel) = camera.project(at).filter(|&pixel| all.contains(pixel)) else { continue };
            let shows_from = |[x, y]: [f64; 2]| {
                let ray = camera.ray([pixel[0] + x, pixel[1] + y]).unwrap();
                let way = ray.start.distance(at.into()) - if [x, y] == [0.0; 2] { 0.0 } else { 0.8 };
                ScanTrail::default().hiding(&scans(&scene), ray, [0.0, way]).is_none()
            };
            // Within a point or so of a silhouette, either answer is fair.
            let shows = shows_from([0.0; 2]);
            if [[7.0, 0.0], [-7.0, 0.0], [0.0, 7.0], [0.0, -7.0]].into_iter().any(|aside| shows_from(aside) != shows) {
                continue;
            }
            counts[usize::from(shows)][(mask[index / 64] >> (index % 64) & 1) as usize] += 1;
        }
        let [[hidden, leaked], [lost, shown]] = counts;
        assert!(hidden > 200 && shown > 600 && leaked * 100 < hidden && lost * 20 < shown, "{counts:?}");
    }
}

#[test]
fn with_no_camera_a_selection_is_all_that_the_filter_keeps() {
    let found = std::cell::Cell::new(0);
    for_seeds(120, |random| {
        let (twin, mut list) = (Twin::new(random), Vec::new());
        for _ in 0..one_of(random, &[4, 8]) {
            twin.world.with_filter(random, |filter| {
                let filter = filter.clip(&[]);
                let result = twin.scene.select_all().filter(&filter).list(&mut list);
                if filter.range != Filter::OPEN.range {
                    return assert!(result.unwrap_err().to_string().contains("`range`"));
                }
                let mut things = twin.things(&filter);
                things.retain(|it| {
                    filter.encloses(it.solid.at)
                        && filter.adjust.is_none_or(|(_, adjust)| {
                            adjust(&Hit::new(it.id, it.owner, it.index, it.solid.at, it.solid.at.length())).is_some()
                        })
                });
                let mut truth: Vec<Selected> =
                    things.iter().map(|it| Selected { id: it.id, index: it.index }).collect();
                truth.sort();
                assert!(list == truth, "{filter:?}");
                found.set(found.get() + usize::from(filter.inside.or(filter.outside).is_some() && !list.is_empty()));
            });
        }
    });
    assert!(found.get() > 10, "only {} selections went by an outline", found.get());
}

#[test]
fn an_outline_on_sloping_ground_runs_straight_up() {
    let corners = [[0.0, 0.0], [9.0, 0.0], [9.0, 9.0], [5.0, 2.0], [0.0, 9.0]];
    let z_up = Footprint::new(&corners.map(|[x, y]| [x, y, 0.7 * x])).unwrap();
    let y_up = Footprint::new(&corners.map(|[x, z]| [x, 0.7 * x, z])).unwrap();
    for ([a, b], is_in) in [([1.0, 1.0], true), ([8.5, 7.0], true), ([5.0, 5.0], false), ([-1.0, 1.0], false)] {
        assert_eq!([z_up.contains([a, b, 900.0]), y_up.contains([a, -900.0, b])], [is_in; 2]);
    }
    assert!(Footprint::new(&[]).unwrap_err().to_string().contains("`corners` needs at least 3"));
}

pub(super) fn camera() -> Camera {
    Camera::new(&Pose::default().fov(90.0).viewport([0.0, 0.0, 2000.0, 1000.0])).unwrap()
}

/// The best hit of a click at where a place is drawn.
fn click(scene: &Scene, at: [f64; 3], filter: &Filter<'_>) -> Option<Hit> {
    let camera = camera();
    scene.search(camera.aim(camera.project(at).unwrap()).unwrap(), Visible::default()).filter(filter).best().unwrap()
}

pub(super) fn square(half: f64, z: f64) -> Mesh {
    Mesh::new(&[[-half, -half, z], [half, -half, z], [half, half, z], [-half, half, z]], &[[0, 1, 2], [0, 2, 3]])
        .unwrap()
}

#[test]
fn a_click_takes_the_nearest_point_of_the_surface_with_its_normal_and_passes_a_stray() {
    let mut random = Rng::with_seed(6);
    let mut points = wall(&mut random, 5000, 2.0, 10.0, 0.0);
    points.push([0.1, 0.1, -5.0]);
    let mut scene = scene_of(&[&points]);
    // Mirrored and stretched, it is the same wall.
    for stretch in [[1.0; 3], [-1.0, 3.0, 1.0]] {
        scene.set_cloud(0, scene.cloud(0).unwrap().clone().stretch(stretch)).unwrap();
        let spot = DVec3::new(0.2, 0.2, -10.0) * DVec3::from(stretch);
        let hit = click(&scene, spot.into(), &Filter::OPEN).unwrap();
        let distance = |at: &[f64; 3]| spot.distance(DVec3::from(*at) * DVec3::from(stretch));
        let nearest = points.iter().map(distance).fold(f64::INFINITY, f64::min);
        assert!((spot.distance(hit.at.into()) - nearest).abs() < 1e-5, "{hit:?}");
        assert!(
            (hit.touch.unwrap() - spot.length()).abs() < 1e-5 && DVec3::Z.distance(hit.normal.unwrap().into()) < 1e-5
        );
    }
}

#[test]
fn a_click_just_past_a_rim_takes_the_rim() {
    let scene = scene_of(&[&wall(&mut Rng::with_seed(7), 40_000, 2.0, 10.0, 0.0)]);
    let hit = click(&scene, [2.2, 0.0, -10.0], &Filter::OPEN).unwrap();
    assert!((9.9..12.0).contains(&hit.gap.unwrap()) && hit.touch.is_none() && hit.normal.unwrap()[2] > 0.99, "{hit:?}");
    assert_eq!(click(&scene, [2.4, 0.0, -10.0], &Filter::OPEN), None);
}

#[test]
fn a_scan_hides_targets_meshes_and_stars_from_picks_snaps_and_the_front() {
    let mut random = Rng::with_seed(8);
    let mut scene = scene_of(&[&wall(&mut random, 20_000, 3.0, 10.0, 0.01), &[[1.0, 0.0, -20.0], [0.5, 0.5, -5.0]]]);
    scene.insert(2, Target::sphere([-2.0, 0.0, -20.0], 0.3)).unwrap();
    scene.insert(3, Target::sphere([-1.0, -1.0, -9.0], 0.05)).unwrap();
    scene.insert_mesh(4, square(0.4, -20.0)).unwrap();
    let places = [[1.0, 0.0, -20.0], [-2.0, 0.0, -20.0], [0.0, 0.0, -20.0], [0.5, 0.5, -5.0], [-1.0, -1.0, -9.0]];
    let (camera, all) = (camera(), Polygon::rectangle([0.0; 2], [2000.0, 1000.0]).unwrap());
    let answers = |scene: &Scene, filter: &Filter<'_>| {
        let mut list = Vec::new();
        scene.select(&camera, &all).filter(filter).front(Surface::default()).list(&mut list).unwrap();
        let snapped = scene.snap(camera.aim([1010.0, 490.0]).unwrap(), &Snap::default(), filter).unwrap();
        let shown = Vec::from_iter(list.iter().filter(|it| it.id > 0).map(|it| it.id));
        (places.map(|at| click(scene, at, filter).unwrap().id), shown, snapped.is_some())
    };
    assert_eq!(answers(&scene, &Filter::OPEN), ([0, 0, 0, 1, 3], vec![1, 3], false));
    let through = ([1, 2, 4, 1, 3], vec![1, 1, 2, 3, 4], true);
    assert_eq!(answers(&scene, &Filter::default().skip(&[0])), through);
    scene.set_cloud(0, scene.cloud(0).unwrap().clone().hides(false)).unwrap();
    assert_eq!(answers(&scene, &Filter::OPEN), through);
    assert_eq!(click(&scene, [2.0, 2.0, -10.0], &Filter::OPEN).unwrap().id, 0);
}

#[test]
fn a_click_goes_through_the_part_of_a_scan_that_is_filtered_cut_or_vetoed_but_not_through_a_mesh() {
    let mut random = Rng::with_seed(9);
    let points = [wall(&mut random, 3000, 2.0, 10.0, 0.0), wall(&mut random, 3000, 2.0, 20.0, 0.0)].concat();
    let (classes, mut scene) = ([[5; 3000], [2; 3000]].concat(), Scene::new());
    scene.insert_cloud(0, Cloud::build(&points, &CloudOptions::default().classes(&classes)).unwrap()).unwrap();
    let (open, veto) = (Filter::default(), |hit: &Hit| (hit.index >= Some(3000)).then_some(1.0));
    for filter in
        [open.classes(&[2]), open.clip(&[[0.0, 0.0, -1.0, -15.0]]), open.range(15.0, 30.0), open.adjust(1.0, &veto)]
    {
        assert_eq!(click(&scene, [0.1, 0.0, -10.0], &filter).unwrap().at[2], -20.0, "{filter:?}");
    }
    scene.insert_mesh(1, square(1.0, -9.99)).unwrap();
    assert_eq!(click(&scene, [0.1, 0.0, -10.0], &open).unwrap().id, 1);
}
