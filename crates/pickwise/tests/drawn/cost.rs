//! What picks and snaps cost, by counting.

use pickwise::*;

use crate::heap::allocations;
use crate::stage::{camera, cuboid, scene_of, sheet};

fn placed(mesh: Mesh, at: [f64; 3], scale: f64) -> PlacedMesh {
    PlacedMesh::new(mesh).transform(Transform::from_parts(at, [0.0, 0.0, 0.0, 1.0], [scale; 3]).unwrap())
}

fn work(scene: &Scene) -> u64 {
    let camera = camera();
    let pick = |step: u32| {
        let search = scene.search(camera.aim([900.3 + 4.1 * f64::from(step), 497.7]).unwrap(), Visible::default());
        assert!(search.best().unwrap().is_some());
        let Work { nodes, leaves, scored, casts, .. } = search.work();
        nodes + leaves + scored + casts
    };
    (0..50).map(pick).sum::<u64>() / 50
}

#[test]
fn a_wall_hides_thousands_of_parts_for_a_few_casts() {
    let nut = Mesh::cuboid([-1.0; 3], [1.0; 3]).unwrap();
    for cells in [1, 20, 300] {
        let wall = placed(sheet(cells, |_, _| 0.0, || true), [0.0, 0.0, -10.0], 4.0);
        let nuts = (0..20_000).map(|at| {
            let [x, y, z] = [at % 200, at / 200 % 10, at / 2000].map(f64::from);
            placed(nut.clone(), [0.03 * x - 3.0, 0.03 * y - 0.1, -10.5 - 0.1 * z], 0.01)
        });
        let work = work(&scene_of([wall].into_iter().chain(nuts)));
        assert!(work < if cells < 100 { 60 } else { 1500 }, "{cells} cells: {work}");
    }
}

#[test]
fn a_hundred_times_the_triangles_cost_little_more() {
    let [coarse, fine] = [10, 100].map(|cells| {
        let layer = |z: f64| placed(sheet(cells, |x, y| 0.1 * x * y, || true), [0.0, 0.0, z], 4.0);
        work(&scene_of([layer(-10.0), layer(-12.0), cuboid([-3.0, -0.02, -9.0], [3.0, 0.02, -8.96])]))
    });
    assert!(fine <= 2 * coarse, "{coarse} and {fine}");
}

#[test]
fn picks_allocate_nothing_and_nor_do_snaps_once_the_edges_are_known() {
    let wall = placed(sheet(200, |x, y| 0.1 * x * y, || true), [0.0, 0.0, -10.0], 2.0);
    let (mut scene, camera) = (scene_of([wall, cuboid([1.0, -0.1, -11.2], [3.0, 0.1, -11.0])]), camera());
    scene.insert(3, Target::sphere([2.0, 0.0, -9.9], 0.05)).unwrap();
    let sweep = || {
        let before = allocations();
        for aim in (0..80).map(|step| camera.aim([1060.0 + f64::from(step), 502.0]).unwrap()) {
            scene.pick(aim, Visible::default()).unwrap();
            scene.snap(aim, &Snap::default(), &Filter::default()).unwrap();
        }
        allocations() - before
    };
    assert!(sweep() > 0);
    assert_eq!(sweep(), 0);
}
