//! Where the scene is seen from.

use anyhow::Result;
use glam::DVec3;
use pickwise::{Pose, Scene};
use pickwise_io::LoadedScene;

use super::{SceneFlags, numbers, size};
use crate::render::Extent;

#[derive(clap::Args)]
#[command(next_help_heading = "View")]
pub struct ViewFlags {
    /// Where the eye is [default: far enough off to see everything]
    #[arg(long, value_name = "X,Y,Z", value_parser = numbers::<3>, allow_hyphen_values = true)]
    pub from: Option<[f64; 3]>,
    /// The point that it looks at [default: the middle of the scene]
    #[arg(long, value_name = "X,Y,Z", value_parser = numbers::<3>, allow_hyphen_values = true)]
    pub to: Option<[f64; 3]>,
    /// The direction that it looks in, in place of --to
    #[arg(long, value_name = "X,Y,Z", value_parser = numbers::<3>, allow_hyphen_values = true)]
    #[arg(requires = "from", conflicts_with = "to")]
    pub dir: Option<[f64; 3]>,
    /// Which way is up [default: the scene file's, or the usual one for the format]
    #[arg(long, value_name = "X,Y,Z", value_parser = numbers::<3>, allow_hyphen_values = true)]
    up: Option<[f64; 3]>,
    /// The vertical field of view
    #[arg(long, value_name = "DEGREES", default_value_t = 60.0)]
    fov: f64,
    /// The height of an orthographic view, in world units
    #[arg(long, value_name = "LENGTH", conflicts_with = "fov")]
    height: Option<f64>,
    /// The size of the view in pixels
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<[u32; 2]>,
}

impl ViewFlags {
    /// Settles which way is up in the scene, and gives the view of it. `size` is used unless the flags give one.
    pub fn pose(&self, files: &SceneFlags, loaded: &mut LoadedScene, size: [u32; 2]) -> Result<Pose> {
        settle_up(files, loaded, self.up)?;
        let [width, height] = self.size.unwrap_or(size).map(f64::from);
        let [eye, look_at] = match (self.from.map(DVec3::from), self.to, self.dir) {
            (Some(from), Some(to), _) => [from, to.into()],
            (Some(from), _, Some(dir)) => {
                [from, from + DVec3::from(dir).normalize_or_zero() * from.length().max(100.0)]
            }
            _ => self.overview(&loaded.scene, width / height)?,
        };
        if eye == look_at {
            let flags = if self.dir.is_some() { "--dir must not be zero" } else { "--to must differ from --from" };
            anyhow::bail!("{flags}");
        }
        let mut up = DVec3::from(loaded.scene.up());
        if self.up.is_none() && up.cross((look_at - eye).normalize()).length() < 1e-3 {
            up = if up.y.abs() < 0.9 { DVec3::Y } else { DVec3::NEG_Z };
        }
        let pose = Pose::default().eye(eye).look_at(look_at).up(up);
        let near = pose.near.min(eye.distance(look_at) * 1e-4);
        Ok(pose.fov(self.fov).height(self.height).near(near).viewport([0.0, 0.0, width, height]))
    }

    /// From in front and above, with all of the scene in view.
    fn overview(&self, scene: &Scene, aspect: f64) -> Result<[DVec3; 2]> {
        let ([min, max], up) = (Extent::new(scene)?.bounds(), DVec3::from(scene.up()));
        let look_at = self.to.map_or(min.midpoint(max), DVec3::from);
        let front = if up.z.abs() < 0.9 { DVec3::Z } else { DVec3::NEG_Y }.reject_from(up).normalize();
        // A long scene fills a wide picture best from its side.
        let length = |axis: DVec3| (max - min).dot(axis.abs());
        let is_long = scene.targets().len() == 0 && length(front) > 1.3 * length(up.cross(front));
        let front = if is_long { up.cross(front) } else { front };
        let back = (front + 0.35 * up.cross(front) + 0.7 * up).normalize();
        let (right, slope) = (up.cross(back).normalize(), (self.fov.to_radians() / 2.0).tan());
        let needed = |corner: u32| {
            let offset = DVec3::select([1, 2, 4].map(|bit| corner & bit > 0).into(), max, min) - look_at;
            offset.dot(back) + (offset.dot(right).abs() / aspect).max(offset.dot(back.cross(right)).abs()) / slope
        };
        let distance = 1.08 * (0..8).map(needed).fold(0.0, f64::max);
        let distance = if distance > 0.0 && distance.is_finite() { distance } else { 1.0 };
        Ok([self.from.map_or(look_at + back * distance, DVec3::from), look_at])
    }
}

/// Sets which way is up in the scene: as given, or as its scene file says, or as is usual for its format.
pub fn settle_up(files: &SceneFlags, loaded: &mut LoadedScene, up: Option<[f64; 3]>) -> Result<()> {
    let is_scene_file = matches!(&files.files[..], [file] if pickwise_io::is_scene_file(file));
    let usual = if is_scene_file { loaded.scene.up() } else { loaded.usual_up() };
    loaded.scene.set_up(up.unwrap_or(usual))?;
    Ok(())
}
