//! Snapping: the corner, the midpoint, the edge or the face of a mesh that the pointer was meant for.

mod lines;
mod search;
mod section;
mod settings;

use search::Search;
pub use settings::{Snap, SnapKind, Snapped};

use super::SkipSets;
use super::occlusion::{Hiding, Occlusion, Visibility};
use super::places::{Finder, View};
use crate::{Aim, Filter, Result, Scene, Work};

impl Scene {
    /// The vertex, midpoint, edge or face of a mesh that the pointer was meant for, among the places that show.
    ///
    /// A mesh's edges are found when a snap first comes near it. After that, a snap allocates nothing.
    ///
    /// ```
    /// use pickwise::{Camera, Filter, Mesh, Pose, Scene, Snap, SnapKind};
    ///
    /// let mut scene = Scene::new();
    /// scene.insert_mesh(1, Mesh::cuboid([-2.0, -2.0, -14.0], [2.0, 2.0, -10.0])?)?;
    /// let camera = Camera::new(&Pose::default().fov(90.0).viewport([0.0, 0.0, 1000.0, 1000.0]))?;
    /// let corner = scene.snap(camera.aim([595.0, 404.0])?, &Snap::default(), &Filter::default())?.unwrap();
    /// assert_eq!((corner.kind, corner.at), (SnapKind::Vertex, [2.0, 2.0, -10.0]));
    /// # Ok::<(), pickwise::Error>(())
    /// ```
    pub fn snap<'a>(&self, aim: impl Into<Aim<'a>>, snap: &Snap, filter: &Filter<'_>) -> Result<Option<Snapped>> {
        self.snap_with_work(&aim.into(), snap, filter).map(|(snapped, _)| snapped)
    }

    pub(crate) fn snap_with_work(
        &self,
        aim: &Aim<'_>,
        snap: &Snap,
        filter: &Filter<'_>,
    ) -> Result<(Option<Snapped>, Work)> {
        snap.check()?;
        filter.check()?;
        let sets = SkipSets::default();
        let filter = &filter.with_sets(&sets);
        Ok(View::with(aim, |view| {
            let occlusion = Occlusion::new(Visibility::new(self, filter), view.eye, aim.camera(), Hiding::Everything);
            let finder = Finder::new(view, &occlusion);
            ((!aim.is_off_screen()).then(|| Search::new(&finder, aim, snap).run()).flatten(), finder.take_work())
        }))
    }
}
