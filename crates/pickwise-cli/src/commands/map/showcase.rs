//! Four rules compared on three spheres, and then on a crowd.

use anyhow::Result;
use pickwise::{Camera, Pose, Scene, Target};

use super::selection::SelectionMap;
use crate::flags::NamedRule;
use crate::picture::{Colour, Key, Panel, Sheet, Style};
use crate::render::{Palette, Render, Section};

/// Every sphere has this radius, in metres.
const RADIUS: f64 = 0.15;

/// How far away the spheres of each kind are, in metres. A sphere's id, modulo 3, is its kind.
const KINDS: [(&str, f64); 3] = [("near", 5.0), ("middle", 9.0), ("far", 16.0)];
const COLOURS: [Colour; 3] = [Colour::hex(0x2e_e6c5), Colour::hex(0x8f_8cff), Colour::hex(0xff_a04a)];

/// Each rule, what it picks, and what comes of that.
const RULES: [[&str; 3]; 4] = [
    ["ray", "what the ray touches", "Miss by a hair, and get nothing."],
    ["ray:inflate=0.6", "every sphere, grown by 0.6 m", "The near collider buries the far one."],
    ["angle:distance_power=0,max_angle=45", "the smallest angle", "The far speck gets more than the near."],
    ["angle:max_angle=45", "the smallest angle × distance", "Near is easy, and far stays in reach."],
];

pub fn sheet(size: Option<[u32; 2]>) -> Result<Sheet> {
    let size = size.unwrap_or([340, 280]);
    Sheet::check_grid(size, RULES.len(), 2)?;
    let viewport = [0.0, 0.0, size[0].into(), size[1].into()];
    let camera = |fov| Camera::new(&Pose::default().fov(fov).viewport(viewport));
    let three = row(&[(0, [0.3, 0.63]), (1, [0.8, 0.66]), (2, [0.42, 0.42])], &camera(26.0)?)?;
    let mut crowd = row(&crowd(), &camera(40.0)?)?;
    crowd.iter_mut().for_each(|panel| (panel.heading, panel.caption) = Default::default());
    let key = |(kind, (name, distance))| (Key::Dot(COLOURS[kind]), format!("{name}, {distance} m away"));
    let mut legend: Vec<_> = KINDS.into_iter().enumerate().map(key).collect();
    legend.push((Key::Area(Colour::PANEL), "a click picks nothing".into()));
    let subtitle =
        "Each pixel is tinted with the colour of the sphere that a click there picks. The spheres are all one size.";
    Ok(Sheet { title: "What would a click pick?".into(), subtitle: subtitle.into(), rows: vec![three, crowd], legend })
}

/// One panel for each rule, of spheres given by their id and their place as shares of the view.
fn row(spheres: &[(u64, [f64; 2])], camera: &Camera) -> Result<Vec<Panel>> {
    let [.., width, height] = camera.viewport();
    let mut scene = Scene::new();
    for &(id, [x, y]) in spheres {
        let at = camera.ray([x * width, y * height])?.at(KINDS[id as usize % 3].1);
        scene.insert(id, Target::sphere(at, RADIUS))?;
    }
    let mut palette = Palette::new(&scene, &[])?;
    palette.targets.iter_mut().for_each(|(&id, colour)| *colour = COLOURS[id as usize % 3]);
    let render = Render::new(&scene, camera, &palette, Section::default())?;
    let panel = |[rule, caption, verdict]: [&str; 3]| {
        let rule: NamedRule = rule.parse().map_err(anyhow::Error::msg)?;
        let pick = |pixel| scene.pick(camera.aim(pixel)?, rule.rule);
        let map = SelectionMap::new(render.grid, &scene, &palette, &pick, &|_| ())?;
        let mut picture = map.draw(&render)?;
        let note = if spheres.len() > KINDS.len() {
            let is_buried = |&&(id, [x, y]): &&(u64, [f64; 2])| {
                pick([x * width, y * height]).is_ok_and(|hit| hit.is_none_or(|hit| hit.id != id))
            };
            crowd_note(&map, spheres.iter().filter(is_buried).count(), width * height)
        } else {
            // Names would cover the zones, so they stand only in the panel that has none.
            for (&(_, [x, y]), (name, distance)) in spheres.iter().zip(KINDS).filter(|_| rule.text == "ray") {
                let below = RADIUS * camera.pixels_per_unit(distance) + 13.0;
                picture.text([x * width, y * height + below], name, Style::LABEL.centred());
            }
            verdict.into()
        };
        Ok(Panel { picture, heading: rule.heading().into(), caption: caption.into(), note })
    };
    RULES.into_iter().map(panel).collect()
}

/// What the map shows, in numbers. A sphere is buried if a click on its very centre picks another.
fn crowd_note(map: &SelectionMap, buried: usize, pixels: f64) -> String {
    let near = map.areas().iter().filter(|&(id, _)| id % 3 == 0).map(|(_, area)| area).sum::<f64>();
    let buried = if buried == 0 { "none".into() } else { buried.to_string() };
    format!("Near gets {:.0}% of the view; {buried} buried.", 100.0 * near / pixels)
}

/// A few near spheres, more in the middle and many far, as a view has them, with none drawn over another.
fn crowd() -> Vec<(u64, [f64; 2])> {
    let (mut random, mut spheres) = (fastrand::Rng::with_seed(7), Vec::<(u64, [f64; 2])>::new());
    for (kind, count, room) in [(0, 4, 0.38), (1, 8, 0.19), (2, 18, 0.115)] {
        let places = std::iter::repeat_with(|| [0; 2].map(|_| 0.09 + 0.82 * random.f64()));
        let goal = spheres.len() + count;
        for [x, y] in places.take(10_000) {
            if spheres.len() < goal && spheres.iter().all(|(_, other)| (other[0] - x).hypot(other[1] - y) > room) {
                spheres.push((3 * spheres.len() as u64 + kind, [x, y]));
            }
        }
    }
    spheres
}
