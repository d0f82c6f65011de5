//! A saved cloud answers as the built one does, and a damaged one harms nobody.

use std::io::Cursor;

use fastrand::Rng;
use twox_hash::XxHash64;

use super::TRAILER;
use crate::*;

/// A survey with lost returns, no-data rows, holes and classes.
fn survey(random: &mut Rng, count: usize) -> (Vec<[f64; 3]>, Vec<u8>) {
    let mut point = || match random.u8(..40) {
        0..4 => [0.0; 3],
        4..8 => [5e5, 0.5, -5.0],
        8 => [f64::NAN; 3],
        9 => [5e5 + random.f64(), random.f64(), -3.4e38],
        _ => [5e5 + random.f64(), random.f64(), -5.0 - 0.01 * random.f64()],
    };
    ((0..count).map(|_| point()).collect(), (0..count).map(|index| (index % 7 % 3) as u8).collect())
}

fn built((points, classes): &(Vec<[f64; 3]>, Vec<u8>)) -> Cloud {
    Cloud::build(points, &CloudOptions::default().classes(classes)).unwrap()
}

fn saved(clouds: &[Cloud]) -> Vec<u8> {
    let mut writer = IndexWriter::new(Vec::new()).unwrap();
    clouds.iter().for_each(|cloud| writer.add(cloud, b"a note").unwrap());
    writer.finish().unwrap()
}

/// The answers of every kind of query.
fn answers(cloud: &Cloud) -> Result<(Vec<Hit>, Vec<Selected>, Vec<Neighbour>)> {
    let (mut scene, mut all, mut hits, mut list) = (Scene::new(), Vec::new(), Vec::new(), Vec::new());
    scene.insert_cloud(1, cloud.clone())?;
    let pose = Pose::default().eye([5e5 + 0.2, 0.4, 0.0]).look_at([5e5, 0.5, -5.0]).viewport([0.0, 0.0, 800.0, 600.0]);
    let (camera, filter) = (Camera::new(&pose)?, Filter::default().classes(&[0, 2]));
    let rules: [Rule; 4] = [
        Angle::default().max_angle(180.0).into(),
        Screen::default().into(),
        Surface::default().into(),
        Visible::default().into(),
    ];
    for (rule, pixel) in rules.into_iter().flat_map(|rule| [(rule, [400.0, 300.0]), (rule, [450.0, 270.0])]) {
        scene.search(camera.aim(pixel)?, rule).filter(&filter).top(50, &mut hits)?;
        // Under `visible` a score goes by the box of a shell, whose rounding depends on how it was built.
        all.extend(hits.iter().map(|&hit| Hit { score: if hit.gap.is_some() { 0.0 } else { hit.score }, ..hit }));
    }
    let lasso = Polygon::rectangle([380.0, 250.0], [460.0, 320.0])?;
    scene.select(&camera, &lasso).filter(&filter).list(&mut list)?;
    scene.select(&camera, &lasso).front(Surface::default()).count()?;
    let mut neighbours = Vec::new();
    scene.near().count(40).filter(&filter).find([5e5 + 0.1, 0.5, -5.0], &mut neighbours)?;
    Ok((all, list, neighbours))
}

fn points_of(cloud: &Cloud) -> Vec<(u32, [f64; 3])> {
    let mut points: Vec<_> = PlacedCloud::new(cloud.clone()).points().unwrap().collect();
    points.sort_by_key(|point| point.0);
    points
}

fn assert_same(opened: &Cloud, built: &Cloud) {
    assert_eq!((opened.len(), opened.skipped(), opened.bounds()), (built.len(), built.skipped(), built.bounds()));
    assert!(points_of(opened) == points_of(built));
    assert!(answers(opened).unwrap() == answers(built).unwrap());
}

#[test]
fn saved_clouds_answer_as_the_built_ones_do_and_join_into_one() {
    let clouds = [0, 1, 33, 3000].map(|count| built(&survey(&mut Rng::with_seed(9), count)));
    let index = SavedIndex::open(saved(&clouds)).unwrap();
    index.verify().unwrap();
    assert_eq!(index.clouds().len(), 4);
    for ((opened, note), built) in index.clouds().zip(&clouds) {
        assert_same(opened, built);
        assert_eq!(note, b"a note");
    }
    assert!(answers(&clouds[3]).unwrap().1.len() > 100);
    let tiles = clouds.iter().zip([0, 0, 1, 34]);
    let joined =
        tiles.flat_map(|(cloud, first)| points_of(cloud).into_iter().map(move |(at, point)| (first + at, point)));
    assert!(points_of(&index.cloud().unwrap()) == joined.collect::<Vec<_>>());
}

#[test]
fn a_cloud_larger_than_its_memory_answers_as_the_built_one_does_and_as_cheaply() {
    for count in [65_536, 65_537, 400_000] {
        let records @ (points, classes) = &survey(&mut Rng::with_seed(10), count);
        let (mut scratch, mut writer) = (Cursor::new(Vec::new()), IndexWriter::new(Vec::new()).unwrap());
        let mut builder = LargeCloudBuilder::new(&mut scratch, 0);
        points.iter().zip(classes).for_each(|(&point, &class)| builder.push(point, Some(class)).unwrap());
        builder.finish(&mut writer, b"", &|_| true).unwrap();
        assert_eq!(scratch.into_inner().is_empty(), count == 65_536);
        let index = SavedIndex::open(writer.finish().unwrap()).unwrap();
        index.verify().unwrap();
        let clouds = [index.cloud().unwrap(), built(records)];
        assert_same(&clouds[0], &clouds[1]);
        let [opened, built] = clouds.map(|cloud| {
            let (mut scene, mut random) = (Scene::new(), Rng::with_seed(1));
            scene.insert_cloud(0, cloud).unwrap();
            let leaves = (0..200).map(|_| {
                let ray = Ray::new([5e5 + random.f64(), random.f64(), 0.0], [0.01, 0.0, -1.0]).unwrap();
                let search = scene.search(ray, Angle::default());
                search.best().unwrap();
                search.work().leaves
            });
            leaves.sum::<u64>()
        });
        assert!(opened <= built * 3 / 2, "{opened} leaves against {built}");
    }
}

#[test]
fn a_cut_is_refused_on_opening_and_any_changed_byte_by_then_or_by_the_check() {
    let bytes = saved(&[built(&survey(&mut Rng::with_seed(11), 100))]);
    for at in 0..bytes.len() {
        assert!(SavedIndex::open(bytes[..at].to_vec()).is_err(), "a cut at {at} was opened");
        let mut changed = bytes.clone();
        changed[at] ^= 1 << (at % 8);
        assert!(SavedIndex::open(changed).and_then(|index| index.verify()).is_err(), "a change at {at} passed");
    }
}

/// `PICKWISE_SOAK=100` tries a hundred times as many.
#[test]
fn no_damage_makes_a_query_panic() {
    let (mut random, mut answered) = (Rng::with_seed(12), 0);
    let bytes = saved(&[built(&survey(&mut random, 2500)), built(&survey(&mut random, 40))]);
    let end = bytes.len() - TRAILER;
    let table = u64::from_le_bytes(*bytes[end..].first_chunk().unwrap()) as usize;
    let rounds = 1500 * std::env::var("PICKWISE_SOAK").map_or(1, |times| times.parse().unwrap());
    for _ in 0..rounds {
        let mut damaged = bytes.clone();
        let (within, most) = [(64..4000, 400), (64..table, 4000), (table..end, 2)][random.usize(..3)].clone();
        for _ in 0..random.usize(1..=most) {
            let odd =
                [f32::NAN, f32::INFINITY, f32::MAX, f32::MIN, 0.0, 1.0, -1.0, 1e-45, f32::from_bits(random.u32(..))];
            let at = random.usize(within.clone()) / 4 * 4;
            damaged[at..at + 4].copy_from_slice(&odd[random.usize(..odd.len())].to_le_bytes());
        }
        // A table that lies can still have the right checksum.
        let checksum = XxHash64::oneshot(0, &damaged[table..end + 16]);
        damaged[end + 16..end + 24].copy_from_slice(&checksum.to_le_bytes());
        answered += usize::from(SavedIndex::open(damaged).and_then(|index| answers(&index.cloud()?)).is_ok());
    }
    assert!(answered > rounds / 4, "only {answered} were opened");
}
