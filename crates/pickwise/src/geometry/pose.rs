//! A camera from where it stands and what it looks at.

use glam::DVec2;

use super::camera::{Optics, checked_viewport};
use super::{Camera, length};
use crate::{Error, Result, check};

settings! {
    /// A right-handed camera, by where it stands and what it looks at.
    #[derive(Copy)]
    pub struct Pose {
        /// Where the camera is.
        eye: [f64; 3] as Into = [0.0; 3],
        /// The point that is drawn at the middle of the viewport.
        look_at: [f64; 3] as Into = [0.0, 0.0, -1.0],
        /// A direction that points up on screen. It must not lie along the view.
        up: [f64; 3] as Into = [0.0, 1.0, 0.0],
        /// The vertical field of view in degrees, above 0 and below 180.
        fov: f64 = 60.0 => between(0.0, 180.0).excluding_least().excluding_most(),
        /// The height of the view in world units, which makes the camera orthographic and leaves `fov` unused.
        height: Option<f64> = None => POSITIVE,
        /// The least depth that is drawn: above 0, unless the camera is orthographic.
        near: f64 = 0.1,
        /// The greatest depth that is drawn, if there is one.
        far: Option<f64> = None => FINITE.or_infinite(),
        /// The part of the window that is drawn to, in device pixels: x, y, width and height. It must be given.
        viewport: [f64; 4] = [0.0; 4],
        /// Device pixels per logical pixel.
        scale: f64 = 1.0 => POSITIVE,
    }
    and |pose| Camera::new(pose).map(drop);
}

impl Camera {
    /// The camera of a pose.
    pub fn new(pose: &Pose) -> Result<Self> {
        let viewport @ [x, y, width, height] = checked_viewport(pose.viewport)?;
        let eye = check::vector("eye", pose.eye)?;
        let ahead = check::vector("look_at", pose.look_at)? - eye;
        if length(ahead) == 0.0 {
            return Err(Error::invalid("look_at", "must differ from `eye`"));
        }
        let axis = check::direction("look_at", ahead.into())?;
        let right = axis.cross(check::direction("up", pose.up)?);
        if length(right) < 1e-12 {
            return Err(Error::invalid("up", "must not lie along the view from `eye` to `look_at`"));
        }
        // Crossing twice keeps the three at right angles even when `up` nearly lies along the view.
        let down = axis.cross(right).normalize();
        let right = down.cross(axis);

        let (field, view_height, near) = match pose.height {
            Some(height) => ("height", check::positive("height", height)?, check::finite("near", pose.near)?),
            None if pose.fov > 0.0 && pose.fov < 180.0 => {
                ("fov", 2.0 * tan_of_half(pose.fov), check::positive("near", pose.near)?)
            }
            None => return Err(Error::invalid("fov", format!("must be above 0 and below 180, not {:?}", pose.fov))),
        };
        let far = pose.far.unwrap_or(f64::INFINITY);
        if far.is_nan() || far <= near {
            return Err(Error::invalid("far", format!("must be beyond `near`, which is {near:?}, not {far:?}")));
        }

        let focal = height / view_height;
        let optics = Optics {
            eye,
            axis,
            principal: DVec2::new(x + width / 2.0, y + height / 2.0),
            right: right * focal,
            down: down * focal,
            near,
            far,
            orthographic: pose.height.is_some(),
        };
        Self::assemble(optics, viewport, field)?.with_scale(pose.scale)
    }
}

/// The tangent of half an angle in degrees. This form is exact at 90°, so round numbers land on whole pixels.
fn tan_of_half(degrees: f64) -> f64 {
    libm::sin((degrees / 2.0).to_radians()) / libm::sin((90.0 - degrees / 2.0).to_radians())
}
