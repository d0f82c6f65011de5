//! Picks and snaps beside an Embree ray for each pixel in reach, and in models with ten times as much in them.

use fastrand::Rng;
use glam::DVec3;
use pickwise::{Aim, Filter, Mesh, PlacedMesh, Scene, Snap, Transform, Visible};
use pickwise_benches::{Times, duration};

use crate::model::Model;

const CLICKS_A_VIEW: usize = 500;

/// The same surface, with each triangle cut into nine and one of those into three.
fn finer(mesh: &Mesh) -> Vec<Mesh> {
    let mut corners = Vec::new();
    for triangle in mesh.triangles() {
        let ends = triangle.map(|vertex| DVec3::from(mesh.vertices()[vertex as usize]));
        // A sum of two terms is the same in either order, so neighbours agree on the points of their edge.
        let at = |[b, c]: [u8; 2]| match [3 - b - c, b, c] {
            shares if shares.contains(&3) => ends[usize::from(b / 3 + c / 3 * 2)],
            shares => (0..3).map(|end| ends[end] * f64::from(shares[end])).sum::<DVec3>() / 3.0,
        };
        for [b, c] in [[0, 0], [1, 0], [2, 0], [0, 1], [1, 1], [0, 2]] {
            corners.extend([[b, c], [b + 1, c], [b, c + 1]].map(at));
        }
        for [b, c] in [[0, 1], [1, 0]] {
            corners.extend([[b + 1, c], [b + 1, c + 1], [b, c + 1]].map(at));
        }
        let [a, b, c] = [[1, 0], [1, 1], [0, 1]].map(at);
        corners.extend([[a, b], [b, c], [c, a]].into_iter().flat_map(|[from, to]| [from, to, (a + b + c) / 3.0]));
    }
    vec![Mesh::from_corners(&Vec::from_iter(corners.iter().map(DVec3::to_array))).unwrap()]
}

/// The same triangles as ten meshes, or as many as there are triangles.
fn split(mesh: &Mesh) -> Vec<Mesh> {
    let corners = |triangle: &[u32; 3]| triangle.map(|vertex| mesh.vertices()[vertex as usize]);
    let all: Vec<_> = mesh.triangles().iter().map(corners).collect();
    let pieces = (0..10).map(|piece| &all[piece * all.len() / 10..(piece + 1) * all.len() / 10]);
    pieces.filter(|piece| !piece.is_empty()).map(|piece| Mesh::from_corners(piece.as_flattened()).unwrap()).collect()
}

fn remade(scene: &Scene, remake: fn(&Mesh) -> Vec<Mesh>) -> Scene {
    let mut remade = Scene::new();
    for (_, old) in scene.meshes() {
        for mesh in remake(&old.mesh) {
            let placed = PlacedMesh::new(mesh).transform(old.transform).hides(old.hides);
            let id = remade.meshes().len() as u64;
            remade.insert_mesh(id, placed).unwrap();
        }
    }
    remade
}

/// Ten copies, in two rows that start with the model.
fn repeated(model: &Model) -> Scene {
    let across = model.level.vertices.iter().map(|vertex| f64::from(vertex[0]));
    let width = across.clone().fold(f64::MIN, f64::max) - across.fold(f64::MAX, f64::min);
    let mut row = Scene::new();
    for (copy, (id, mesh)) in (0..10).flat_map(|copy| model.scene.meshes().map(move |mesh| (copy, mesh))) {
        let mut columns = mesh.transform.columns();
        columns[12 + 2 * (copy % 2)] += 4.0 * width * copy.div_ceil(2) as f64;
        row.insert_mesh(id << 4 | copy as u64, mesh.clone().transform(Transform::from_columns(columns).unwrap()))
            .unwrap();
    }
    row
}

/// Casts at each of the 709 pixels within 15 of the pointer, and counts the hits.
#[cfg(feature = "embree")]
fn rival(model: &Model) -> impl Fn(&pickwise::Camera, [f64; 2]) -> usize {
    use pickwise_benches::embree::{Embree, Quality};
    let embree = Embree::new(&model.level, Quality::High, false);
    let square = (-15..=15).flat_map(|y| (-15..=15).map(move |x| [x as f32, y as f32]));
    let disc: Vec<[f32; 2]> = square.filter(|[x, y]| x * x + y * y <= 225.0).collect();
    move |camera, [x, y]| {
        let ahead = |pixel: [f64; 2]| {
            let dir = DVec3::from(camera.ray(pixel).unwrap().dir());
            (dir / dir.dot(camera.forward().into())).as_vec3()
        };
        let (eye, middle) = (camera.eye().map(|part| part as f32), ahead([x, y]));
        let (right, down) = (ahead([x + 1.0, y]) - middle, ahead([x, y + 1.0]) - middle);
        disc.iter().filter_map(|&[x, y]| embree.first(eye, (middle + right * x + down * y).into())).count()
    }
}

pub fn compare(models: &[Model]) {
    println!("\n| model | query | median | 99th percentile | over a pick: median | 99th |\n|---|---|---|---|---|---|");
    for model in models {
        let ([finer, split], repeated) = ([finer, split].map(|remake| remade(&model.scene, remake)), repeated(model));
        let mut random = Rng::with_seed(4);
        let pick = |scene: &Scene, aim: Aim<'_>| usize::from(scene.pick(aim, Visible::default()).unwrap().is_some());
        let snap = |scene: &Scene, aim: Aim<'_>| {
            usize::from(scene.snap(aim, &Snap::default(), &Filter::default()).unwrap().is_some())
        };
        #[cfg(feature = "embree")]
        let rival = rival(model);
        type Query<'a> = &'a dyn Fn(&pickwise::Camera, [f64; 2]) -> usize;
        let queries: &[(&str, Query<'_>)] = &[
            ("pick", &|camera, pixel| pick(&model.scene, camera.aim(pixel).unwrap())),
            #[cfg(feature = "embree")]
            ("709 Embree rays", &rival),
            ("pick, 11× the triangles", &|camera, pixel| pick(&finer, camera.aim(pixel).unwrap())),
            ("pick, ten copies", &|camera, pixel| pick(&repeated, camera.aim(pixel).unwrap())),
            ("pick, each part cut in ten", &|camera, pixel| pick(&split, camera.aim(pixel).unwrap())),
            ("snap", &|camera, pixel| snap(&model.scene, camera.aim(pixel).unwrap())),
            ("snap, 11× the triangles", &|camera, pixel| snap(&finer, camera.aim(pixel).unwrap())),
            ("snap, ten copies", &|camera, pixel| snap(&repeated, camera.aim(pixel).unwrap())),
            ("snap, each part cut in ten", &|camera, pixel| snap(&split, camera.aim(pixel).unwrap())),
        ];
        let mut times: Vec<Times<usize>> = queries.iter().map(|_| Times::default()).collect();
        for view in &model.views {
            let [warm, timed] = [(); 2].map(|()| view.clicks(&mut random, CLICKS_A_VIEW, 2.0, false));
            for ((_, query), times) in queries.iter().zip(&mut times) {
                // Other clicks come first, since the first snap near a mesh finds its edges.
                warm.iter().for_each(|click| _ = query(&view.camera, click.pixel));
                timed.iter().for_each(|click| times.add(|| query(&view.camera, click.pixel)));
            }
        }
        let [usual, slow] = [0.5, 0.99].map(|share| times[0].quantile(share));
        for ((query, _), times) in queries.iter().zip(&times) {
            let ([median, last], name) = ([0.5, 0.99].map(|share| times.quantile(share)), &model.name);
            let ratios = format!("{:.1}× | {:.1}×", median / usual, last / slow);
            println!("| {name} | {query} | {} | {} | {ratios} |", duration(median), duration(last));
        }
    }
}
