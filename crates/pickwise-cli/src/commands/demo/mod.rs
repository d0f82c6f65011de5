//! `pickwise demo`.

mod landscape;
mod scan;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use pickwise::{Angle, Cloud, CloudOptions, Hit, Pose, Ray, Scene};

use self::landscape::Landscape;
use super::pick::picture::{self, Marks};
use crate::flags::png;
use crate::render::{Palette, Section};
use crate::terminal::{Progress, Table, bytes, counted, duration, point, rounded};

const PICKS: usize = 2000;

/// How many of the picks are made again by the plain scan.
const SCANS: usize = 12;

/// Pick among ten million made-up points and some targets, beside a plain scan; needs no file
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  pickwise demo\n  pickwise demo --points 50000000 --picture demo.png")]
pub struct Demo {
    /// How many points to make
    #[arg(long, default_value_t = 10_000_000, value_parser = clap::value_parser!(u32).range(1..=200_000_000))]
    points: u32,
    /// Draw the landscape with the first pick marked
    #[arg(long, value_name = "FILE.png", value_parser = png)]
    picture: Option<PathBuf>,
}

impl Demo {
    pub fn run(self) -> Result<()> {
        let bar = Progress::new();
        let land = Landscape::new(self.points as usize, &|share| _ = bar.show("making", share));
        let (start, progress) = (Instant::now(), |share| bar.show("indexing", share));
        let mut scene = Scene::new();
        scene.set_up([0.0, 0.0, 1.0])?;
        scene.insert_cloud(0, Cloud::build(&land.points[..], &CloudOptions::default().progress(&progress))?)?;
        land.balloons.iter().try_for_each(|&(id, target)| scene.insert(id, target))?;
        let build_time = start.elapsed();

        let (rays, rule) = (land.rays(PICKS)?, Angle::default().direct_hit(false));
        let (hits, pick_times) = timed(&rays, |ray| scene.pick(ray, rule));
        let hits = hits.into_iter().collect::<Result<Vec<_>, _>>()?;
        let (scanned, scan_times) = timed(&rays[..SCANS], |ray| scan::best(&land, ray, rule.max_angle));
        drop(bar);
        if let Some(file) = &self.picture {
            draw(&scene, &rays[0], hits[0], file)?;
        }

        let (points, targets) = (counted(self.points.into()), land.balloons.len());
        say!("A made-up landscape of {points} points, with {targets} balloons over it as targets.")?;
        let (threads, simd) = (pickwise::threads(), pickwise::simd());
        say!("Indexed in {} into {} (threads: {threads}, {simd}).\n", duration(build_time), bytes(scene.bytes()))?;
        say!("{}\n", first_picks(&rays, &hits))?;
        let mut table = Table::new(["weighted angle", "picks", "median", "99th percentile"]);
        for (name, times) in [("pickwise", &pick_times), ("plain scan", &scan_times)] {
            let [median, slow] = [50, 99].map(|percent| duration(times[times.len() * percent / 100]));
            table.row([name.into(), counted(times.len() as u64), median, slow]);
        }
        say!("{table}\n")?;
        let same =
            hits.iter().zip(&scanned).filter(|(hit, scanned)| hit.map(|it| (it.id, it.index)) == **scanned).count();
        ensure!(same == SCANS, "the index and the plain scan agree on only {same} of {SCANS} picks");
        let ratio = scan_times[SCANS / 2].as_secs_f64() / pick_times[PICKS / 2].as_secs_f64().max(1e-9);
        say!("The scan gave the same {same} answers, and took {} times as long.", counted(ratio.round() as u64))?;
        if cfg!(debug_assertions) {
            say!("This is a debug build; use --release for times that count.")?;
        }
        Ok(())
    }
}

/// The answers in the order of the rays, and their times from least to most.
fn timed<T>(rays: &[Ray], pick: impl Fn(&Ray) -> T) -> (Vec<T>, Vec<Duration>) {
    let once = |ray| {
        let start = Instant::now();
        (pick(ray), start.elapsed())
    };
    let (answers, mut times): (Vec<_>, Vec<_>) = rays.iter().map(once).unzip();
    times.sort();
    (answers, times)
}

fn first_picks(rays: &[Ray], hits: &[Option<Hit>]) -> Table {
    let mut table = Table::new(["from", "picks", "at", "distance"]);
    for (ray, hit) in rays.iter().zip(hits).take(4).filter_map(|(ray, hit)| Some((ray, (*hit)?))) {
        table.row([point(ray.start(), 1e6), name(&hit), point(hit.at, 1e4), rounded(hit.distance)]);
    }
    table
}

fn name(hit: &Hit) -> String {
    hit.index.map_or(format!("balloon {}", hit.id), |index| format!("point {index}"))
}

fn draw(scene: &Scene, ray: &Ray, hit: Option<Hit>, file: &std::path::Path) -> Result<()> {
    let pose = Pose::default().eye(ray.start()).look_at(ray.at(100.0)).up(scene.up()).fov(40.0);
    let label = hit.as_ref().map_or("nothing".into(), name);
    let marks = Marks {
        pointer: [640.0, 360.0],
        places: hit.iter().map(|hit| hit.at).collect(),
        label,
        close_up: true,
        section: Section::default(),
    };
    let mut sheet =
        picture::sheet(scene, &Palette::new(scene, &[])?, &pose.viewport([0.0, 0.0, 1280.0, 720.0]), &marks)?;
    (sheet.title, sheet.subtitle) = ("A made-up landscape".into(), format!("Weighted angle picks {}", marks.label));
    sheet.draw()?.save(file)
}
