//! One scene, and a random call to it at each step.

use pickwise::sight::{Observer, Outline};
use pickwise::*;

use crate::dice::{Dice, TARGETS};
use crate::play::Play;

/// A scene with a pointer, a targeter and a guard in it.
pub struct Tour {
    dice: Dice,
    /// The scene as the steps so far have left it.
    pub scene: Scene,
    play: Play,
}

impl Tour {
    /// Starts with a full scene and ordinary numbers.
    pub fn new(seed: u64) -> Self {
        let (mut dice, mut scene) = (Dice::new(seed), Scene::new());
        (0..TARGETS).for_each(|id| scene.insert(id, dice.target().unwrap()).unwrap());
        Self { play: Play::new(&mut dice), dice, scene }
    }

    /// Makes this share of all numbers NaN, infinite, huge or tiny from now on.
    pub fn go_wild(&mut self, share: f64) {
        self.dice.wildness = share;
    }

    /// Makes one call, and gives its whole answer as text.
    pub fn step(&mut self) -> Result<String> {
        match self.dice.below(10) {
            0..3 => self.edit().map(|()| String::new()),
            3..6 => self.pick(),
            6 => self.look(),
            _ => self.play.step(&mut self.dice, &self.scene),
        }
    }

    fn edit(&mut self) -> Result<()> {
        let Self { dice, scene, .. } = self;
        let (id, other) = (dice.below(TARGETS), dice.below(4));
        let mesh = TARGETS + 4 + dice.below(30);
        match dice.below(17) {
            0..3 => scene.insert(id, dice.target()?),
            3..6 => scene.set(id, dice.target()?),
            6 => scene.remove(id),
            7 => {
                let ids: Vec<u64> = scene.targets().map(|(id, _)| id).take(dice.one_of(&[3, 999])).collect();
                scene.set_positions(&ids, &ids.iter().map(|_| dice.vector(20.0)).collect::<Vec<[f64; 3]>>())
            }
            8 if scene.contains(TARGETS + other) => scene.set_cloud(TARGETS + other, dice.cloud()?),
            8 => scene.insert_cloud(TARGETS + other, dice.cloud()?),
            9 => scene.insert_occluder(other, dice.occluder()?),
            10 => scene.move_occluder(other, dice.transform()?),
            11 => scene.remove_occluder(other),
            12..15 => scene.insert_mesh(mesh, dice.mesh()?),
            15 => scene.move_mesh(mesh, dice.transform()?),
            _ => scene.deform_mesh(mesh, &[(); 8].map(|()| dice.vector::<3>(3.0))),
        }
    }

    fn pick(&mut self) -> Result<String> {
        let Self { dice, scene, .. } = self;
        let (camera, filter, rule, mut hits) = (dice.camera()?, dice.filter(), dice.rule(), Vec::new());
        let aim = match rule.needs_camera() || dice.below(2) == 0 {
            true => camera.aim(dice.pixel())?,
            false => Ray::through(dice.vector(30.0), dice.vector(10.0))?.into(),
        };
        let search = scene.search(aim, rule).filter(&filter);
        match dice.below(8) {
            0 => return Ok(format!("{:?}", search.explain(3)?.candidates)),
            1 => {
                let polygon = Polygon::new(&[(); 5].map(|()| dice.pixel()))?;
                let (select, mut list) = (scene.select(&camera, &polygon).filter(&filter), Vec::new());
                let select = select.enclosed(dice.below(3) == 0);
                let select = if dice.below(2) == 0 {
                    select.front(Surface::default().radius(dice.number(9.0, 50.0)))
                } else {
                    select
                };
                return Ok(format!("{} {list:?}", select.first(9, &mut list)?));
            }
            2 => {
                let points: Vec<[f64; 3]> = (0..70).map(|_| dice.vector(20.0)).collect();
                Particles::new(&points).radius(dice.number(0.0, 1.0)).search(aim, rule).top(3, &mut hits)?;
            }
            3 => {
                let snap = Snap::default().radius(dice.number(0.0, 60.0)).crease(dice.number(0.0, 90.0));
                return Ok(format!("{:?}", scene.snap(aim, &snap, &filter)?));
            }
            4 => {
                let (near, mut found) = (scene.near().filter(&filter), Vec::new());
                let near = near.count(dice.one_of(&[1, 16, 999])).radius(dice.number(0.0, 9.0));
                near.find(dice.vector(20.0), &mut found)?;
                return Ok(format!("{} {:?}", found.len(), &found[..found.len().min(4)]));
            }
            _ => search.top(dice.one_of(&[1, 1, 4, usize::MAX]), &mut hits)?,
        }
        Ok(format!("{} {:?}", hits.len(), &hits[..hits.len().min(4)]))
    }

    fn look(&mut self) -> Result<String> {
        let Self { dice, scene, .. } = self;
        let (vision, filter, mut seen, mut corners) = (dice.vision(), dice.filter(), Vec::new(), Vec::new());
        let observer = Observer::new(dice.vector(20.0), dice.vector(1.0), &vision);
        Ok(match dice.below(4) {
            0 => format!("{:?}", scene.cast(dice.vector(20.0), dice.vector(20.0), 1)?),
            1 => format!("{:?}", scene.verdict(&observer, &filter, dice.below(TARGETS))?),
            2 => scene.see(&observer, &filter, &mut seen).map(|()| format!("{seen:?}"))?,
            _ => {
                scene.outline(&observer, &filter, &Outline::default().step(dice.number(5.0, 30.0)), &mut corners)?;
                format!("{corners:?}")
            }
        })
    }
}
