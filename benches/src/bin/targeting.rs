//! A press of Tab among 5,000 boxes, beside the usual way: project every box's corners and test them against the zones.
//!
//! `cargo run --release --bin targeting`

use fastrand::Rng;
use glam::{DVec3, Mat4, Vec2, Vec3, Vec4, vec3};
use pickwise::targeting::{Action, Anchor, Detector, Frame, Settings, Strategy, Targeter, Zone};
use pickwise::{Camera, Filter, Pose, Scene, Target};
use pickwise_benches::{Times, duration, hash, print_machine};

const COUNT: usize = 5000;
/// Half the side of the field, and the far plane that leaves about 200 on screen.
const FIELD: f32 = 150.0;
const FAR: f32 = 55.0;
const ROUNDS: usize = 500;
const PRESSES: usize = 4;
/// Targets in the scene with a long `skip` list.
const CROWD: usize = 30_000;

#[rustfmt::skip]
const SIGNS: [Vec3; 8] = [
    vec3(-1.0, -1.0, -1.0), vec3(1.0, -1.0, -1.0), vec3(-1.0, 1.0, -1.0), vec3(1.0, 1.0, -1.0),
    vec3(-1.0, -1.0, 1.0), vec3(1.0, -1.0, 1.0), vec3(-1.0, 1.0, 1.0), vec3(1.0, 1.0, 1.0),
];

/// A box's centre and half extents.
type Bounds = [Vec3; 2];

fn main() {
    print_machine();
    let mut random = Rng::with_seed(5);
    let mut stand = || {
        let half = Vec3::new(0.3, 0.8, 0.3) + Vec3::new(random.f32(), random.f32(), random.f32()) * 0.3;
        [Vec3::new((random.f32() * 2.0 - 1.0) * FIELD, half.y, (random.f32() * 2.0 - 1.0) * FIELD), half]
    };
    let boxes: Vec<Bounds> = (0..COUNT).map(|_| stand()).collect();
    let cone = |half_width: f64, height: f64| {
        let corners = vec![[0.0, 0.0], [-half_width, -height], [half_width, -height]];
        Zone::new("", Detector::polygon(Anchor::Player, corners))
    };
    let around = vec![[-0.25, -0.2], [0.25, -0.2], [0.25, 0.3], [-0.25, 0.3]];
    let around = Zone::new("", Detector::polygon(Anchor::Player, around));
    let polygons = Strategy::new([cone(0.25, 0.2), around, cone(0.2, 0.3), cone(0.12, 0.6), Zone::default()]);
    let points: Vec<Bounds> = boxes.iter().map(|&[at, _]| [at, Vec3::ZERO]).collect();
    for (name, strategy) in [("the default volumes", Strategy::cones(1.0)), ("polygons on screen", polygons)] {
        // Corners miss a box that only a zone's edge crosses. Without that cause, the answers have to be equal.
        let check = Race::run(&points, &strategy);
        assert!(check.rivals.iter().all(|rival| rival.answers == check.answers), "the answers differ");
        Race::run(&boxes, &strategy).print(name);
        println!("With the boxes shrunk to points, all are ({}).", hash(&check.answers));
    }
    println!("\nAn `update` with half of {CROWD} ids in `skip`, against the same with no `skip`\n");
    println!("| on screen | no `skip` | ascending | shuffled | shuffled anew each frame |\n|---|---|---|---|---|");
    [25.0, 75.0, 400.0].into_iter().for_each(long_skip_list);
    full_screen();
}

/// Times updates and presses with a whole army in view.
fn full_screen() {
    let (mut scene, mut random) = (Scene::new(), Rng::with_seed(8));
    for id in 0..50_000 {
        let at = [(random.f64() - 0.5) * 200.0, 0.9, -random.f64() * 200.0];
        scene.insert(id, Target::cuboid(at, [0.3, 0.9, 0.3])).unwrap();
    }
    let pose = Pose::default().eye([0.0, 150.0, 60.0]).look_at([0.0, 0.0, -80.0]);
    let camera = Camera::new(&pose.viewport([0.0, 0.0, 1920.0, 1080.0])).unwrap();
    let (frame, mut targeter) = (Frame::new(0.0, &camera, [0.0; 3]), Targeter::default());
    let [update, next] = [Action::Update, Action::Next]
        .map(|action| duration(Times::of(0..60, |_| targeter.act(&scene, &frame, action).unwrap().target).median()));
    println!("\nWith {} boxes on screen, an `update` takes {update}, and `next` {next}.", targeter.on_screen().len());
}

/// Times updates among a crowd, of which the far plane leaves more or fewer on screen.
fn long_skip_list(far: f64) {
    let (mut scene, mut random, mut shuffled) = (Scene::new(), Rng::with_seed(7), Vec::new());
    for _ in 0..CROWD {
        let (id, skipped) = (random.u64(..), random.bool());
        let at = [(random.f64() - 0.5) * 300.0, 0.5, -random.f64() * 300.0];
        scene.insert(id, Target::sphere(at, 0.4).layers(1 + u32::from(skipped))).unwrap();
        shuffled.extend(skipped.then_some(id));
    }
    let (mut ascending, mut changing) = (shuffled.clone(), shuffled.clone());
    ascending.sort_unstable();
    let pose = Pose::default().eye([0.0, 5.0, 8.0]).look_at([0.0, 0.0, -9.0]).far(Some(far));
    let camera = Camera::new(&pose.viewport([0.0, 0.0, 1920.0, 1080.0])).unwrap();
    let mut runs: [(Targeter, Times<Option<u64>>); 4] = Default::default();
    let by_layers = Frame::new(0.0, &camera, [0.0; 3]).filter(Filter::default().layers(1));
    let wanted = Targeter::default().act(&scene, &by_layers, Action::Update).unwrap().soft_target;
    for _ in 0..100 {
        random.shuffle(&mut changing);
        for ((targeter, times), skip) in runs.iter_mut().zip([&[][..], &ascending, &shuffled, &changing]) {
            times.add(|| {
                let frame = Frame::new(0.0, &camera, [0.0; 3]).filter(Filter::default().skip(skip));
                targeter.act(&scene, &frame, Action::Update).unwrap().soft_target
            });
        }
    }
    let [(everyone, twin), skipping @ ..] = &runs;
    print!("| {} | {} |", everyone.on_screen().len(), duration(twin.median()));
    for (_, times) in skipping {
        assert!(times.answers.iter().all(|&answer| answer == wanted), "the answers differ");
        print!(" {:.1}× |", times.median() / twin.median());
    }
    println!();
}

#[derive(Default)]
struct Race {
    /// Testing every corner against the zones, and only those on screen.
    rivals: [Times<Option<u64>>; 2],
    /// The first press of a lap, later ones, and updates.
    ours: [Times<Option<u64>>; 3],
    answers: Vec<Option<u64>>,
    on_screen: usize,
}

impl Race {
    /// The player stands somewhere new in each round, so its first press starts a lap.
    fn run(boxes: &[Bounds], strategy: &Strategy) -> Self {
        let (mut race, mut scene, mut random) = (Self::default(), Scene::new(), Rng::with_seed(6));
        for (id, [at, half]) in (0..).zip(boxes) {
            scene.insert(id, Target::cuboid(at.as_dvec3(), half.as_dvec3())).unwrap();
        }
        let mut targeter = Targeter::with_settings(Settings::default().tab(strategy.clone())).unwrap();
        for round in 0..ROUNDS {
            let player = Vec3::new(random.f32() - 0.5, 0.0, random.f32() - 0.5) * FIELD;
            let (sin, cos) = (random.f32() * std::f32::consts::TAU).sin_cos();
            let view = View::new(player, Vec3::new(sin, 0.0, cos));
            let frame = Frame::new(round as f64 * 10.0, &view.camera, player.as_dvec3());
            targeter.act(&scene, &frame, Action::Clear).unwrap();
            let mut last = [None; 2];
            for press in 0..PRESSES {
                for (rival, next) in [View::next::<false>, View::next::<true>].into_iter().enumerate() {
                    race.rivals[rival].add(|| {
                        last[rival] = next(&view, boxes, strategy, last[rival]);
                        last[rival].map(|(.., id)| id)
                    });
                }
                race.ours[press.min(1)].add(|| targeter.act(&scene, &frame, Action::Next).unwrap().target);
                race.answers.push(targeter.target());
            }
            race.ours[2].add(|| targeter.act(&scene, &frame, Action::Update).unwrap().target);
            race.on_screen += targeter.on_screen().len();
        }
        race
    }

    fn print(&self, name: &str) {
        println!("\n{COUNT} boxes, {} on screen on average, {name}\n", self.on_screen / ROUNDS);
        println!(
            "| | median | 99th percentile | against every corner | against those on screen |\n|---|---|---|---|---|"
        );
        let names = ["every corner", "corners on screen", "`next`, new lap", "`next`, in a lap", "`update`"];
        for (name, times) in names.iter().zip(self.rivals.iter().chain(&self.ours)) {
            let [every, shown] = self.rivals.each_ref().map(|rival| rival.median() / times.median());
            let [median, slow] = [0.5, 0.99].map(|share| duration(times.quantile(share)));
            println!("| {name} | {median} | {slow} | {every:.1}× | {shown:.1}× |");
        }
        let same = self.answers.iter().zip(&self.rivals[1].answers).filter(|(ours, theirs)| ours == theirs).count();
        println!("\n{same} of {} answers are equal.", self.answers.len());
    }
}

/// The zone, the bits of the squared distance, and the id.
type Rank = (usize, u32, u64);

struct View {
    camera: Camera,
    to_clip: Mat4,
    player: Vec3,
    ahead: Vec3,
}

/// A zone as the rival tests it: corners in viewport fractions, or a cosine and a range.
enum Test {
    Polygon(Vec<Vec2>),
    Volume(f32, f32),
}

impl View {
    fn new(player: Vec3, ahead: Vec3) -> Self {
        let (eye, look_at) = (player - ahead * 8.0 + Vec3::Y * 5.0, player + ahead * 4.0);
        let [from, to]: [DVec3; 2] = [eye, look_at].map(|at| at.as_dvec3());
        let pose = Pose::default().eye(from).look_at(to).far(Some(FAR.into()));
        let camera = Camera::new(&pose.viewport([0.0, 0.0, 1920.0, 1080.0])).unwrap();
        let projection = Mat4::perspective_rh_gl(60f32.to_radians(), 16.0 / 9.0, 0.1, FAR);
        Self { camera, to_clip: projection * Mat4::look_at_rh(eye, look_at, Vec3::Y), player, ahead }
    }

    /// The best after `last`, in `f32` and with no sort. With `CULL`, only corners on screen meet the zones.
    fn next<const CULL: bool>(&self, boxes: &[Bounds], strategy: &Strategy, last: Option<Rank>) -> Option<Rank> {
        let tests: Vec<_> = strategy.zones.iter().map(|zone| self.test(&zone.detector)).collect();
        let mut best = None;
        for (id, &[at, half]) in (0..).zip(boxes) {
            let mut zone = tests.len();
            for signs in SIGNS {
                let corner = at + half * signs;
                let clip = self.to_clip * corner.extend(1.0);
                let shown = clip.abs().cmple(Vec4::splat(clip.w)).all();
                if shown || !CULL {
                    let first = tests.iter().position(|test| self.holds(test, corner, place(clip)));
                    // Or else the compiler would cull for itself.
                    let first = if CULL { first } else { std::hint::black_box(first) };
                    zone = first.filter(|_| shown).map_or(zone, |first| first.min(zone));
                }
            }
            if zone < tests.len() {
                let distance = self.player.clamp(at - half, at + half).distance_squared(self.player);
                let rank = Some((zone, distance.to_bits(), id));
                best = if rank > last && (best.is_none() || rank < best) { rank } else { best };
            }
        }
        best
    }

    fn test(&self, detector: &Detector) -> Test {
        match detector {
            Detector::Polygon { anchor, corners, .. } => {
                let origin =
                    if *anchor == Anchor::Player { place(self.to_clip * self.player.extend(1.0)) } else { Vec2::ZERO };
                Test::Polygon(corners.iter().map(|&[x, y]| origin + Vec2::new(x as f32, y as f32)).collect())
            }
            Detector::Volume { half_angle, range, .. } => {
                Test::Volume(half_angle.to_radians().cos() as f32, range.unwrap_or(f64::INFINITY) as f32)
            }
            _ => unreachable!("the strategies here have no other kind"),
        }
    }

    #[inline]
    fn holds(&self, test: &Test, corner: Vec3, place: Vec2) -> bool {
        match test {
            Test::Polygon(corners) => {
                let edges = corners.iter().zip(corners[1..].iter().chain(&corners[..1]));
                let crosses = |(a, b): &(&Vec2, &Vec2)| {
                    (a.y > place.y) != (b.y > place.y) && ((**b - **a).perp_dot(place - **a) > 0.0) == (b.y > a.y)
                };
                edges.filter(crosses).count() % 2 == 1
            }
            Test::Volume(cosine, range) => {
                let offset = corner - self.player;
                offset.length() <= *range && offset.dot(self.ahead) >= cosine * offset.with_y(0.0).length()
            }
        }
    }
}

/// In viewport fractions.
#[inline]
fn place(clip: Vec4) -> Vec2 {
    Vec2::new(clip.x, -clip.y) / (2.0 * clip.w) + 0.5
}
