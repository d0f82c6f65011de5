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
