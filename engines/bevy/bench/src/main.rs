//! Times the plugin's systems beside those of `MeshPickingPlugin`, in one headless app, on the same frames.
//!
//! Each plugin's systems are kept in schedules of their own, so that a time holds all of them and nothing else.

use std::time::Instant;

use bevy::camera::RenderTargetInfo;
use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::picking::backend::PointerHits;
use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowEvent};
use pickwise_bevy::pickwise::Visible;
use pickwise_bevy::{PickwisePlugin, PickwiseSettings};

const ENTITIES: usize = 10_000;
const WARM_UP: usize = 50;
const FRAMES: usize = 600;
const SCREEN: Vec2 = Vec2::new(1920.0, 1080.0);

/// A plugin's systems, out of the app.
struct Systems {
    pre_update: Schedule,
    post_update: Schedule,
}

impl Systems {
    fn of(app: &mut App, plugin: impl Plugin) -> Self {
        fn swap(app: &mut App, schedule: Schedule) -> Schedule {
            app.world_mut().resource_mut::<Schedules>().insert(schedule).expect("an app has both schedules")
        }
        let own = [PreUpdate.intern(), PostUpdate.intern()].map(|label| swap(app, Schedule::new(label)));
        app.add_plugins(plugin);
        let [pre_update, post_update] = own.map(|own| {
            let mut schedule = swap(app, own);
            // Waking a thread for each system would drown both times. `par_iter` still uses every core.
            schedule.set_executor(SingleThreadedExecutor::new());
            schedule
        });
        Self { pre_update, post_update }
    }

    /// The microseconds of a frame, and the nearest hit.
    fn run(&mut self, world: &mut World) -> (f64, Option<Entity>) {
        world.resource_mut::<Messages<PointerHits>>().clear();
        let start = Instant::now();
        self.post_update.run(world);
        self.pre_update.run(world);
        let time = start.elapsed().as_secs_f64() * 1e6;
        let mut hits = world.resource_mut::<Messages<PointerHits>>();
        (time, hits.drain().flat_map(|hits| hits.picks).min_by(|a, b| a.1.depth.total_cmp(&b.1.depth)).map(|it| it.0))
    }
}

fn populate(world: &mut World, random: &mut fastrand::Rng) -> Vec<Entity> {
    let mut projection = Projection::default();
    projection.update(SCREEN.x, SCREEN.y);
    let mut camera = Camera::default();
    camera.computed.target_info = Some(RenderTargetInfo { physical_size: SCREEN.as_uvec2(), scale_factor: 1.0 });
    camera.computed.clip_from_view = projection.get_clip_from_view();
    world.spawn((Camera3d::default(), camera, projection));

    let sphere = world.resource_mut::<Assets<Mesh>>().add(Sphere::new(0.3));
    let mut place = || {
        let depth = 20.0 + 80.0 * random.f32().cbrt();
        Transform::from_xyz((random.f32() - 0.5) * 1.4 * depth, (random.f32() - 0.5) * 0.8 * depth, -depth)
    };
    (0..ENTITIES).map(|_| world.spawn((Mesh3d(sphere.clone()), place())).id()).collect()
}

fn measure(name: &str, share: f32, turning: bool) {
    let mut app = App::new();
    app.add_plugins(DefaultPlugins);
    let mut plugins = [Systems::of(&mut app, MeshPickingPlugin), Systems::of(&mut app, PickwisePlugin)];
    // With no bonus for small things, what the ray meets wins, so that the answers can be compared.
    let mut settings = app.world_mut().resource_mut::<PickwiseSettings>();
    settings.mouse = settings.mouse.pixel_rule(Visible::default().small_bonus(0.0).into()).stickiness(0.0);
    app.finish();
    let mut random = fastrand::Rng::with_seed(7);
    let entities = populate(app.world_mut(), &mut random);
    let window = app.world_mut().query_filtered::<Entity, With<PrimaryWindow>>().single(app.world()).expect("a window");

    let (mut times, mut found, mut equal) = ([Vec::new(), Vec::new()], [0, 0], 0);
    for frame in 0..WARM_UP + FRAMES {
        for &entity in &entities {
            if random.f32() < share {
                let mut transform = app.world_mut().get_mut::<Transform>(entity).expect("it was spawned with one");
                transform.translation += (Vec3::new(random.f32(), random.f32(), random.f32()) - 0.5) * 0.1;
                if turning {
                    transform.rotate_y(0.05);
                }
            }
        }
        let position = SCREEN * (0.5 + 0.4 * Vec2::new((frame as f32 * 0.031).sin(), (frame as f32 * 0.047).cos()));
        app.world_mut().write_message(WindowEvent::from(CursorMoved { window, position, delta: None }));
        app.update();

        // They take turns to go first, since the first warms the cache for the second.
        let mut hits = [None; 2];
        for side in [frame % 2, 1 - frame % 2] {
            let (time, hit) = plugins[side].run(app.world_mut());
            if frame >= WARM_UP {
                times[side].push(time);
                found[side] += usize::from(hit.is_some());
                hits[side] = hit;
            }
        }
        equal += usize::from(hits[0].is_some() && hits[0] == hits[1]);
    }
    let means = times[1].iter().sum::<f64>() / times[0].iter().sum::<f64>();
    let [theirs, ours] = times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[FRAMES / 2]
    });
    let ratio = ours / theirs;
    let [exact, forgiving] = found;
    println!("| {name} | {theirs:.0} µs | {ours:.0} µs | {ratio:.2} | {means:.2} | {equal} of {exact} | {forgiving} |");
    assert_eq!(equal, exact, "every exact hit must be picked by both");
}

fn main() {
    println!("| each frame | `MeshPickingPlugin` | pickwise | ratio | of means | equal exact hits | pickwise's hits |");
    println!("|---|---|---|---|---|---|---|");
    measure("nothing moves", 0.0, false);
    measure("a tenth move", 0.1, false);
    measure("all move", 1.0, false);
    measure("a tenth move and turn", 0.1, true);
    measure("all move and turn", 1.0, true);
}
