//! Boxes and lassos over meshes and shapes, held against the oracle.

use std::collections::BTreeSet;

use pickwise::*;

use crate::oracle::{Body, Oracle};
use crate::stage::{Stage, for_seeds, one_of};

fn ids(select: Select<'_>) -> BTreeSet<u64> {
    let mut list = Vec::new();
    select.list(&mut list).unwrap();
    list.iter().map(|it| it.id).collect()
}

#[test]
fn a_slice_of_a_shape_between_two_sections_can_be_lassoed_inside_its_rim() {
    let (camera, lasso) =
        (crate::stage::camera(), Polygon::new(&[[1010.0, 510.0], [1020.0, 510.0], [1020.0, 520.0]]).unwrap());
    let (at, slice) = ([0.0, 0.0, -10.0], Filter::default().clip(&[[0.0, 0.0, -1.0, -9.5], [0.0, 0.0, 2.0, 21.0]]));
    for shape in [Target::cuboid(at, [2.0; 3]), Target::sphere(at, 2.0), Target::capsule(at, 2.0, [1.0, 0.0, 3.0])] {
        let mut scene = Scene::new();
        scene.insert(1, shape).unwrap();
        assert_eq!(ids(scene.select(&camera, &lasso).filter(&slice)), [1].into(), "{shape:?}");
    }
}

#[test]
fn a_lasso_takes_what_it_touches_what_shows_in_it_or_what_it_encloses() {
    let (mut selected, mut unseen, mut enclosed_meshes) = (0, 0, 0);
    for_seeds(250, |random| {
        let stage = Stage::new(random, false);
        let filter = stage.filter().blockers(0);
        let oracle = Oracle::new(&stage.scene, &stage.camera, &filter);
        // An L: the square less its bottom right quarter.
        let (half, [x, y]) = (one_of(random, &[4.0, 12.0, 25.0]), stage.pixel(random));
        let holds = |[right, down]: [f64; 2]| right.abs().max(down.abs()) < half && right.min(down) < 0.0;
        let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 0.0], [0.0, 0.0], [0.0, 1.0], [-1.0, 1.0]];
        let lasso = Polygon::new(&corners.map(|[right, down]| [x + right * half, y + down * half])).unwrap();
        let select = stage.scene.select(&stage.camera, &lasso).filter(&filter);
        let [touched, front, enclosed] = [select, select.front(Surface::default()), select.enclosed(true)].map(ids);
        assert!(front.is_subset(&touched) && enclosed.is_subset(&touched));

        let (mut met, mut shown) = (BTreeSet::new(), BTreeSet::new());
        let offsets = (0..40 * 40).map(|at| [at % 40, at / 40].map(|step| (f64::from(step) - 19.5) * half / 20.0));
        for pixel in offsets.filter(|&offset| holds(offset)).map(|[right, down]| [x + right, y + down]) {
            if (20.0..260.0).contains(&pixel[0]) && (10.0..190.0).contains(&pixel[1]) {
                met.extend(oracle.met(pixel).iter().filter(|it| it.1.is_pickable).filter_map(|it| it.1.id));
            }
            for (_, id) in oracle.shown(pixel) {
                assert!(front.contains(&id) || !oracle.clearly_shows(id, pixel), "{id} shows at {pixel:?}");
                shown.insert(id);
            }
        }
        let is_mesh = |id: &&u64| stage.scene.mesh(**id).is_some();
        assert!(met.iter().filter(is_mesh).all(|id| touched.contains(id)), "{met:?} {touched:?}");
        selected += touched.iter().chain(&front).filter(is_mesh).count();
        unseen += touched.difference(&met).chain(front.difference(&shown)).filter(is_mesh).count();

        for &id in enclosed.iter().filter(is_mesh) {
            let Body::Triangles(all, Sides::Both) = &oracle.thing(id).body else { continue };
            let drawn = all.as_flattened().iter().filter(|&&corner| oracle.is_there(corner, 0.0));
            assert!(drawn.filter_map(|&corner| stage.camera.project(corner)).all(|at| holds([at[0] - x, at[1] - y])));
            enclosed_meshes += 1;
        }
    });
    // The oracle's grid misses slivers and specks.
    assert!(selected > 200 && unseen * 5 < selected && enclosed_meshes > 10, "{selected} {unseen} {enclosed_meshes}");
}
