//! A scene whose meshes have moved answers as a new one does.

use fastrand::Rng;
use pickwise::{Mesh, PlacedMesh, Ray, RayCast, Scene, Sides, Target, Transform};

fn signed(random: &mut Rng) -> f64 {
    2.0 * random.f64() - 1.0
}

/// The axes and the place of a mesh after a nudge, a jump, a new shape, a mirror, a squash or a fault.
fn changed(random: &mut Rng, mut axes: [[f64; 3]; 4]) -> [[f64; 3]; 4] {
    match random.u8(..12) {
        0 => axes[3] = [(); 3].map(|()| 20.0 * signed(random)),
        1 | 2 => axes[..3].fill_with(|| [(); 3].map(|()| 2.0 * signed(random))),
        3 => axes[0] = axes[0].map(|value| -value),
        4 => axes[1] = axes[1].map(|value| value * 1e-8),
        5 => axes[random.usize(..4)] = [[0.0, f64::NAN, 1e50][random.usize(..3)]; 3],
        _ => axes[3] = axes[3].map(|value| value + 0.2 * signed(random)),
    }
    axes
}

#[test]
fn moves_of_every_kind_leave_the_answers_of_a_new_scene() {
    let (mut random, cube) = (Rng::with_seed(1), Mesh::cuboid([-1.0; 3], [1.0; 3]).unwrap());
    let placed =
        |axes| Transform::from_axes(axes).map(|to| PlacedMesh::new(cube.clone()).sides(Sides::Front).transform(to));
    let mut all = vec![[[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0], [0.0; 3]]; 150];
    let (mut scene, mut hits) = (Scene::new(), 0);
    (0..).zip(&all).for_each(|(id, &axes)| scene.insert_mesh(id, placed(axes).unwrap()).unwrap());
    scene.attach(999, Target::point([0.0; 3]), &Transform::IDENTITY).unwrap();
    for round in 0..40 {
        let mut moves: Vec<_> = (0..).zip(&all).map(|(id, &axes)| (id, changed(&mut random, axes))).collect();
        moves.insert(
            round,
            (999, [all[0][0], all[0][1], all[0][2], [round as f64, 0.0, 0.0]].map(|axis| axis.map(f64::abs))),
        );
        if round % 2 == 1 {
            random.shuffle(&mut moves);
        }
        let (refused, mut new) = (scene.set_transforms(moves.iter().copied()), Scene::new());
        assert_eq!(scene.target(999).unwrap().at[0], round as f64);
        for &(id, axes) in moves.iter().filter(|it| it.0 != 999) {
            let fits = placed(axes).and_then(|mesh| new.insert_mesh(id, mesh)).is_ok();
            assert_eq!(fits, refused.iter().all(|it| it.0 != id), "{axes:?}");
            match fits {
                true => all[id as usize] = axes,
                false => new.insert_mesh(id, placed(all[id as usize]).unwrap()).unwrap(),
            }
            if random.bool() {
                assert_eq!(scene.mesh(id).unwrap().transform, new.mesh(id).unwrap().transform);
            }
        }
        for _ in 0..60 {
            let [from, to] = [(); 2].map(|()| [(); 3].map(|()| 20.0 * signed(&mut random)));
            let [moved, fresh] = [&scene, &new].map(|it| it.pick(Ray::through(from, to).unwrap(), RayCast::default()));
            assert_eq!(moved, fresh);
            hits += usize::from(fresh.unwrap().is_some());
        }
    }
    assert!(hits > 300, "only {hits} rays hit");
}

#[test]
fn a_pick_among_meshes_that_have_wandered_or_shrunk_costs_about_what_it_does_in_a_new_scene() {
    let (mut random, cube) = (Rng::with_seed(2), Mesh::cuboid([-0.1; 3], [0.1; 3]).unwrap());
    let axes = |at: [f64; 3], size: f64| [[size, 0.0, 0.0], [0.0, size, 0.0], [0.0, 0.0, size], at];
    let scene_of = |places: &[[f64; 3]], size: f64| {
        let placed = |at| PlacedMesh::new(cube.clone()).transform(Transform::from_axes(axes(at, size)).unwrap());
        let mut scene = Scene::new();
        (0..).zip(places).for_each(|(id, &at)| scene.insert_mesh(id, placed(at)).unwrap());
        scene
    };
    let nodes = |scene: &Scene| {
        let search = |x: i32| {
            let search = scene.search(Ray::new([f64::from(x), 0.0, 60.0], [0.0, 0.0, -1.0]).unwrap(), None);
            search.best().map(|_| search.work().nodes).unwrap()
        };
        (-15..15).map(search).sum::<u64>()
    };
    let mut scatter = || Vec::from_iter((0..1500).map(|_| [(); 3].map(|()| 20.0 * signed(&mut random))));
    let (from, to) = (scatter(), scatter());
    let (mut wandered, mut shrunk) = (scene_of(&from, 1.0), scene_of(&to, 100.0));
    for share in (1..=200).map(|step| f64::from(step) / 200.0) {
        let between = |id: usize| [0, 1, 2].map(|axis| from[id][axis] + (to[id][axis] - from[id][axis]) * share);
        assert!(wandered.set_transforms((0..to.len()).map(|id| (id as u64, axes(between(id), 1.0)))).is_empty());
        assert!(shrunk.set_transforms((0..).zip(&to).map(|(id, &at)| (id, axes(at, 100.0 - 99.0 * share)))).is_empty());
    }
    let [fresh, wandered, shrunk] = [&scene_of(&to, 1.0), &wandered, &shrunk].map(nodes);
    assert!(wandered.max(shrunk) < 2 * fresh, "{wandered} and {shrunk} nodes against {fresh}");
}

#[test]
fn each_triangle_of_a_mesh_that_is_built_on_threads_is_met() {
    const SIDE: u32 = 150;
    let corner = |at: u32| [f64::from(at % SIDE), f64::from(at / SIDE), 0.0];
    let vertices = Vec::from_iter((0..SIDE * SIDE).map(corner));
    let cells = || (0..SIDE * (SIDE - 1)).filter(|at| at % SIDE < SIDE - 1);
    let mut scene = Scene::new();
    scene
        .insert_mesh(1, Mesh::new(&vertices, &Vec::from_iter(cells().map(|at| [at, at + 1, at + SIDE]))).unwrap())
        .unwrap();
    for (triangle, [x, y, _]) in (0..).zip(cells().map(corner)) {
        let hit = scene.pick(Ray::new([x + 0.2, y + 0.2, 1.0], [0.0, 0.0, -1.0]).unwrap(), RayCast::default());
        assert_eq!(hit.unwrap().unwrap().triangle, Some(triangle));
    }
}
