//! The trees against the exact test of every triangle, on each vector width that this machine has.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use fearless_simd::Level;
use glam::DVec3;

use super::{DEPTH, LEAF, MeshBvh, PACKET, RayPacket, Segment};
use crate::bvh::instances::InstanceBvh;
use crate::bvh::set_bits;
use crate::geometry::Aabb;
use crate::platform::FORCED_LEVEL;

fn point(rng: &mut Rng) -> DVec3 {
    DVec3::new(rng.f64(), rng.f64(), rng.f64()) * 2.0 - 1.0
}

fn tree_of(corners: Vec<DVec3>) -> MeshBvh {
    let triangles = (0..corners.len() as u32 / 3).map(|triangle| [0, 1, 2].map(|corner| 3 * triangle + corner));
    MeshBvh::new(corners.into_iter().map(Into::into).collect(), triangles.collect())
}

fn agrees_with_every_triangle(tree: &MeshBvh, segment: &Segment) -> bool {
    let held = tree.leaves.iter().flat_map(|leaf| leaf.triangles);
    let crossings = held.filter_map(|triangle| Some((segment.crossing(tree.corners(triangle))?, triangle)));
    let first = crossings.reduce(|first, found| if found < first { found } else { first });
    assert_eq!(tree.first_crossing(segment), first, "from {} by {}", segment.from, segment.delta);
    assert_eq!(tree.blocks(segment), first.is_some());
    first.is_some()
}

fn on_each_width(mut test: impl FnMut()) {
    let widest = Level::new();
    let mut levels = vec![widest, Level::fallback()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(widest.as_avx2().map(Level::Avx2).into_iter().chain(widest.as_sse2().map(Level::Sse2)));
    for level in levels {
        FORCED_LEVEL.set(Some(level));
        test();
    }
    FORCED_LEVEL.set(None);
}

/// Loose triangles, and their unit of length.
fn heap(rng: &mut Rng, seed: u64) -> (MeshBvh, f64) {
    let (origin, unit) = (point(rng) * [0.0, 1e3, 1e8][seed as usize % 3], 10.0_f64.powi(rng.i32(-3..4)));
    // On a grid, edges and ends coincide exactly; off it, triangles come in every size down to slivers.
    let on_grid = seed.is_multiple_of(2);
    let place = |point: DVec3| (origin + if on_grid { (point * 4.0).round() } else { point }) * unit;
    let mut corners = Vec::new();
    for _ in 0..rng.usize(1..200) {
        let centre = point(rng);
        corners
            .extend([(); 3].map(|()| place(centre + point(rng) * 0.5 * rng.f64().powi(if on_grid { 0 } else { 6 }))));
    }
    (tree_of(corners), unit)
}

/// On or just off a corner, an edge or a face, or anywhere.
fn spot(rng: &mut Rng, tree: &MeshBvh, unit: f64) -> DVec3 {
    let [a, b, c] = tree.corners(rng.u32(..tree.triangles.len() as u32));
    let spot = [a, a.lerp(b, rng.f64()), (a + b + c) / 3.0, a + point(rng) * unit][rng.usize(..4)];
    spot + point(rng) * unit * [0.0, 1e-9, 1e-7, 1e-5][rng.usize(..4)]
}

#[test]
fn lanes_never_change_what_the_exact_test_says() {
    let (mut blocked, mut cast) = (0, 0);
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let (tree, unit) = heap(rng, seed);
        on_each_width(|| {
            for _ in 0..250 {
                let (aim, [a, b, _]) = (spot(rng, &tree, unit), tree.corners(0));
                let away = [point(rng), DVec3::AXES[rng.usize(..3)], b - a][rng.usize(..3)].normalize_or(DVec3::ONE);
                let from = aim + away * unit * [0.01, 1.0, -3.0, 1e4, 1e12, 1e15][rng.usize(..6)];
                let delta = (aim - from) * [0.5, 1.0 - 1e-7, 1.0, 1.0 + 1e-7, 2.0][rng.usize(..5)];
                let (least, most) = [(0.0, 1.0), (0.0, 1.0), (0.25, 0.5)][rng.usize(..3)];
                let offset = unit * [0.0, 1e5][rng.usize(..2)];
                blocked += usize::from(agrees_with_every_triangle(
                    &tree,
                    &Segment { least, most, offset, ..Segment::whole(from, delta) },
                ));
                cast += 1;
            }
        });
    }
    assert!((cast / 5..cast * 4 / 5).contains(&blocked), "{blocked} of {cast} were blocked");
}

#[test]
fn a_packet_is_blocked_exactly_where_its_segments_are() {
    let (mut blocked, mut cast) = (0, 0);
    for seed in 0..90 {
        let rng = &mut Rng::with_seed(seed);
        let (tree, unit) = heap(rng, seed);
        on_each_width(|| {
            for _ in 0..30 {
                let away = [point(rng), DVec3::AXES[rng.usize(..3)]][rng.usize(..2)];
                let from = spot(rng, &tree, unit) + away * unit * [0.0, 1e-6, 1.0, 3.0, 500.0, 1e9][rng.usize(..6)];
                let mut packet =
                    RayPacket { from, deltas: [[0.0; PACKET]; 3], offset: unit * [0.0, 1e5][rng.usize(..2)] };
                for index in 0..PACKET {
                    let share = [0.5, 1.0 - 1e-7, 1.0, 1.0 + 1e-7, 2.0, 2.0, 5.0, 1e10][rng.usize(..8)];
                    let delta = (spot(rng, &tree, unit) - from) * share;
                    (0..3).for_each(|axis| packet.deltas[axis][index] = delta[axis]);
                }
                let mask = rng.u32(..) | rng.u32(..);
                let wanted =
                    set_bits(mask).filter(|&index| packet.segment(index).is_some_and(|each| tree.blocks(&each)));
                let found = tree.blocks_packet(&packet, mask);
                assert!(set_bits(found).eq(wanted), "seed {seed}");
                (blocked, cast) = (blocked + found.count_ones(), cast + mask.count_ones());
            }
        });
    }
    assert!((cast / 5..cast * 4 / 5).contains(&blocked), "{blocked} of {cast} were blocked");
}

#[test]
fn triangles_that_halve_in_size_stay_within_the_depth() {
    fn depth(tree: &MeshBvh, node: u32) -> usize {
        let below = tree.nodes[node as usize].children.iter().filter(|&&child| child != 0 && child & LEAF == 0);
        1 + below.map(|&child| depth(tree, child)).max().unwrap_or(0)
    }
    let corners = (0..4000).flat_map(|step| DVec3::AXES.map(|axis| axis * 0.98_f64.powi(step)));
    let tree = tree_of(corners.collect());
    assert!(depth(&tree, 0) <= DEPTH);
    let segment = Segment::whole(DVec3::ZERO, DVec3::ONE);
    assert!(agrees_with_every_triangle(&tree, &segment));
}

#[test]
fn moving_boxes_are_found_where_they_are_and_few_others_are_offered() {
    let rng = &mut Rng::with_seed(7);
    let (mut tree, mut boxes) = (InstanceBvh::default(), BTreeMap::new());
    let mut found = 0;
    for step in 0..30_000 {
        let item = rng.u32(..1500);
        // The tree grows, all but empties, and grows again.
        if rng.f64() < [0.1, 0.999, 0.3][step / 10_000] {
            tree.remove(item);
            boxes.remove(&item);
        } else {
            let known = boxes.get(&item).copied().filter(|_| rng.bool());
            let near = known.map(|(bounds, _): (Aabb, u32)| bounds.low.midpoint(bounds.high));
            let centre = near.unwrap_or_else(|| point(rng) * 20.0) + point(rng) * [0.3, 3.0][rng.usize(..2)];
            let (bounds, layers) = (Aabb { low: centre - 1.0, high: centre + 1.0 }, rng.u32(..4));
            if let Some((_, layers)) = known.filter(|_| rng.bool()) {
                let loose = tree.follow(item, bounds);
                assert!(loose.join(bounds) == loose && (loose.high - loose.low).max_element() < 6.001);
                boxes.insert(item, (loose, layers));
            } else {
                tree.set(item, bounds, layers);
                boxes.insert(item, (bounds, layers));
            }
        }
        if step % 50 == 0 {
            let (from, delta, mask) = (point(rng) * 20.0, point(rng) * 30.0, rng.u32(1..4));
            let mut offered = BTreeSet::new();
            tree.traverse(from, delta, mask, &mut |item| f64::from(offered.insert(item)));
            let touched = boxes.iter().filter(|&(_, &(Aabb { low, high }, layers))| {
                let (a, b) = ((low - from) / delta, (high - from) / delta);
                layers & mask != 0 && a.min(b).max_element().max(0.0) <= a.max(b).min_element().min(1.0)
            });
            assert_eq!(offered, touched.map(|(&item, _)| item).collect());
            found += offered.len();
        }
    }
    assert!(found > 200);
}
