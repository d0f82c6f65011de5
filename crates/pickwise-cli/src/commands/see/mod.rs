//! `pickwise see`.

mod picture;
mod plan;
mod report;

use std::path::PathBuf;

use anyhow::{Result, bail};
use glam::DVec3;
use pickwise::sight::{Cone, Observer, Test, Verdict, Vision};
use pickwise::{Filter, Scene, Target};

use crate::flags::{BadUsage, SceneFlags, mask, numbers, png, size};
use crate::picture::Sheet;

/// Say who is seen, and why the others are not
///
/// Each --from is an observer, and takes the --to or --dir in the same position. The picture is a plan of the level, cut
/// at the height of the first one's eye.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pickwise see scene.json --from 0,1.7,0 --dir 0,0,-1 --half-angle 45 --range 20
  pickwise see level.glb --from 2,1.7,-21 --to 2,1.7,0 --target 4,1,-12,0.4 --picture guards.png")]
pub struct See {
    #[command(flatten)]
    scene: SceneFlags,
    /// Where an observer's eye is; may be repeated
    #[arg(long, required = true, value_name = "X,Y,Z", value_parser = numbers::<3>, allow_hyphen_values = true)]
    from: Vec<[f64; 3]>,
    /// The point that it looks at
    #[arg(long, value_name = "X,Y,Z", value_parser = numbers::<3>, allow_hyphen_values = true)]
    to: Vec<[f64; 3]>,
    /// The direction that it looks in, in place of --to
    #[arg(long, value_name = "X,Y,Z", value_parser = numbers::<3>, allow_hyphen_values = true, conflicts_with = "to")]
    dir: Vec<[f64; 3]>,
    /// Who it is in the scene, so that it does not see itself
    #[arg(long, value_name = "ID")]
    owner: Vec<u64>,
    /// Add a point or a sphere under the next free id from 1; may be repeated
    #[arg(long = "target", value_name = "X,Y,Z[,RADIUS]", value_parser = target, allow_hyphen_values = true)]
    targets: Vec<Target>,
    /// Which way is up [default: the scene file's, or the usual one for the format]
    #[arg(long, value_name = "X,Y,Z", value_parser = numbers::<3>, allow_hyphen_values = true)]
    up: Option<[f64; 3]>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    /// Draw the level from above, with the cones and sight lines
    #[arg(long, value_name = "FILE.png", value_parser = png)]
    picture: Option<PathBuf>,
    /// The size of the plan in pixels [default: 1280 wide, and as high as it needs]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<[u32; 2]>,
    #[command(flatten)]
    vision: VisionFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Vision")]
struct VisionFlags {
    /// From the direction of view to the edge of the cone, up to 180
    #[arg(long, value_name = "DEGREES", default_value_t = Cone::default().half_angle, allow_negative_numbers = true)]
    half_angle: f64,
    /// Above and below the direction of view, up to 90 [default: the cone is round]
    #[arg(long, value_name = "DEGREES", allow_negative_numbers = true)]
    vertical_half_angle: Option<f64>,
    /// How far the cone reaches, or `inf` for no limit
    #[arg(long, value_name = "LENGTH", default_value_t = Cone::default().range, allow_negative_numbers = true)]
    range: f64,
    /// Another cone, such as a short wide one for the periphery; may be repeated
    #[arg(long = "cone", value_name = "HALF_ANGLE,RANGE", value_parser = numbers::<2>)]
    cones: Vec<[f64; 2]>,
    /// Anything this close is in view in every direction
    #[arg(long, value_name = "LENGTH", default_value_t = 0.0, allow_negative_numbers = true)]
    near_radius: f64,
    /// How much of a target has to be in view: shape, centre or any
    #[arg(long, default_value = "shape", value_parser = test)]
    test: Test,
    /// The layers of the targets that count
    #[arg(long, value_name = "MASK", value_parser = mask, default_value = "all")]
    layers: u32,
    /// The layers of the occluders that block
    #[arg(long, value_name = "MASK", value_parser = mask, default_value = "all")]
    blockers: u32,
}

/// One observer, and its verdict on every owner by id.
struct View<'a> {
    name: String,
    observer: Observer<'a>,
    verdicts: Vec<Verdict>,
}

impl See {
    pub fn run(self) -> Result<()> {
        let vision = self.vision.vision()?;
        let observers = self.observers(&vision)?;
        if let Some(size) = self.size {
            Sheet::check_size(size)?;
        }
        let mut loaded = self.scene.load(false)?;
        crate::flags::settle_up(&self.scene, &mut loaded, self.up)?;
        let (mut scene, mut id) = (loaded.scene, 1);
        for &target in &self.targets {
            while scene.contains(id) {
                id += 1;
            }
            scene.insert(id, target)?;
        }

        let views: Vec<View> =
            (0..).zip(observers).map(|(index, each)| view(&scene, index, each)).collect::<Result<_>>()?;
        // Before anything is printed, so that a closed pipe does not cost the picture.
        if let Some(file) = &self.picture {
            Sheet { title: self.scene.name(), ..picture::sheet(&scene, &views, self.size)? }.draw()?.save(file)?;
        }
        if self.json { report::print_json(&views) } else { report::print(&views) }
    }

    fn observers<'a>(&self, vision: &'a Vision) -> Result<Vec<Observer<'a>>> {
        let count = self.from.len();
        if self.to.len() + self.dir.len() != count {
            bail!(BadUsage("each --from needs one --to, or each one --dir".into()));
        }
        if ![0, count].contains(&self.owner.len()) {
            bail!(BadUsage("give one --owner for each --from, or none".into()));
        }
        let observer = |(index, &from): (usize, &[f64; 3])| {
            let dir = match self.to.get(index) {
                Some(&to) if to == from => bail!("--to must differ from --from"),
                Some(&to) => (DVec3::from(to) - DVec3::from(from)).into(),
                None => self.dir[index],
            };
            let observer = Observer::new(from, dir, vision);
            Ok(self.owner.get(index).map_or(observer, |&owner| observer.owner(owner)))
        };
        self.from.iter().enumerate().map(observer).collect()
    }
}

impl VisionFlags {
    fn vision(&self) -> Result<Vision> {
        let sizes = [[self.half_angle, self.range]].into_iter().chain(self.cones.clone());
        let cones = sizes.map(|[angle, range]| Cone::new(angle, range).vertical_half_angle(self.vertical_half_angle));
        let vision = Vision::default().cones(cones.collect()).near_radius(self.near_radius).test(self.test);
        vision.check()?;
        Ok(vision.layers(self.layers).blockers(self.blockers))
    }
}

/// Observers go by letters, since targets have the numbers.
fn view<'a>(scene: &Scene, index: usize, observer: Observer<'a>) -> Result<View<'a>> {
    let name = char::from(b'A' + (index % 26) as u8).to_string().repeat(index / 26 + 1);
    let mut verdicts = Vec::new();
    scene.verdicts(&observer, &Filter::default(), &mut verdicts)?;
    Ok(View { name, observer, verdicts })
}

fn target(text: &str) -> Result<Target, String> {
    let sphere = |_| numbers::<4>(text).map(|[x, y, z, radius]| Target::sphere([x, y, z], radius));
    let target = numbers::<3>(text).map(Target::point).or_else(sphere);
    target.map_err(|_| "expected 3 or 4 finite numbers with commas between them".into())
}

fn test(name: &str) -> Result<Test, String> {
    Test::from_name(name).ok_or("expected shape, centre or any".into())
}
