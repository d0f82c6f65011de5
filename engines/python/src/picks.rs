//! Picks, one at a time and in batches.

use numpy::{PyArray1, PyReadonlyArray2};
use pickwise::{Aim, Ray};
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use rayon::prelude::*;

use crate::arrays::rows;
use crate::errors::{OrRaise, refusal};
use crate::hit::Hit;
use crate::scene::Scene;
use crate::values::{Camera, Filter, filter_of, rule_of};
use crate::watch::{TASK, Watch};

type GivenRule<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

/// For each row: whether it found something, the id, the index and the triangle; and the place, the normal, the distance
/// and the gap. A whole number that does not apply is -1, and an id keeps its bits.
pub type Columns<'py> = (Bound<'py, PyArray1<i64>>, Bound<'py, PyArray1<f64>>);

pub const NOTHING: ([i64; 4], [f64; 8]) = ([0, 0, -1, -1], [f64::NAN; 8]);

fn row_of(hit: pickwise::Hit) -> ([i64; 4], [f64; 8]) {
    let whole = |number: Option<u32>| number.map_or(-1, i64::from);
    let ([x, y, z], [a, b, c]) = (hit.at, hit.normal.unwrap_or([f64::NAN; 3]));
    let gap = hit.gap.unwrap_or(f64::NAN);
    ([1, hit.id.cast_signed(), whole(hit.index), whole(hit.triangle)], [x, y, z, a, b, c, hit.distance, gap])
}

/// The columns of `len` rows, worked out on all cores.
pub fn columns<'py>(
    py: Python<'py>,
    len: usize,
    progress: Option<Py<PyAny>>,
    row: impl Fn(usize) -> pickwise::Result<([i64; 4], [f64; 8])> + Sync,
) -> PyResult<Columns<'py>> {
    let (mut whole, mut numbers) = (vec![[0; 4]; len], vec![[0.0; 8]; len]);
    Watch::new(progress).batch(py, len, |stretch| {
        let outputs = whole[stretch.clone()].par_iter_mut().zip(&mut numbers[stretch.clone()]);
        outputs.zip(stretch).with_max_len(TASK).try_for_each(|((whole, numbers), number)| {
            (*whole, *numbers) = row(number).map_err(|error| (number, error))?;
            Ok(())
        })
    })?;
    Ok((PyArray1::from_vec(py, whole.into_flattened()), PyArray1::from_vec(py, numbers.into_flattened())))
}

impl Scene {
    fn best(&self, aim: pickwise::Result<Aim<'_>>, rule: GivenRule, filter: Option<&Filter>) -> PyResult<Option<Hit>> {
        let (scene, filter) = (&self.0.scene, filter_of(filter).borrow());
        let best = scene.search(aim.or_raise()?, rule_of(rule)?).filter(&filter).best().or_raise()?;
        Ok(best.map(|hit| Hit::new(hit, scene)))
    }

    fn best_of_each<'a, 'py>(
        &self,
        py: Python<'py>,
        len: usize,
        aim: impl Fn(usize) -> pickwise::Result<Aim<'a>> + Sync,
        (rule, filter, progress): Options,
    ) -> PyResult<Columns<'py>> {
        let (scene, rule, filter) = (&self.0.scene, rule_of(rule.as_ref())?, filter_of(filter.as_deref()));
        columns(py, len, progress, |row| {
            Ok(scene.search(aim(row)?, rule).filter(&filter.borrow()).best()?.map_or(NOTHING, row_of))
        })
    }
}

/// A batch's rule, filter and progress.
type Options<'py> = (Option<Bound<'py, PyAny>>, Option<PyRef<'py, Filter>>, Option<Py<PyAny>>);

#[pymethods]
impl Scene {
    /// The best hit at a pixel, or None.
    #[pyo3(signature = (camera, pixel, rule=None, filter=None))]
    fn pick(
        &self,
        camera: &Camera,
        pixel: [f64; 2],
        rule: GivenRule,
        filter: Option<&Filter>,
    ) -> PyResult<Option<Hit>> {
        self.best(camera.0.aim(pixel), rule, filter)
    }

    /// The best hit along a ray, or None.
    #[pyo3(signature = (origin, direction, rule=None, filter=None))]
    fn pick_ray(
        &self,
        origin: [f64; 3],
        direction: [f64; 3],
        rule: GivenRule,
        filter: Option<&Filter>,
    ) -> PyResult<Option<Hit>> {
        self.best(Ray::new(origin, direction).map(Aim::from), rule, filter)
    }

    /// The best hits at a pixel, best first.
    #[pyo3(signature = (camera, pixel, count, rule=None, filter=None))]
    fn top(
        &self,
        camera: &Camera,
        pixel: [f64; 2],
        count: usize,
        rule: GivenRule,
        filter: Option<&Filter>,
    ) -> PyResult<Vec<Hit>> {
        let (scene, filter, mut hits) = (&self.0.scene, filter_of(filter).borrow(), Vec::new());
        scene
            .search(camera.0.aim(pixel).or_raise()?, rule_of(rule)?)
            .filter(&filter)
            .top(count, &mut hits)
            .or_raise()?;
        Ok(hits.into_iter().map(|hit| Hit::new(hit, scene)).collect())
    }

    fn _pick_pixels<'py>(
        &self,
        py: Python<'py>,
        camera: &Camera,
        pixels: PyReadonlyArray2<'_, f64>,
        options: Options,
    ) -> PyResult<Columns<'py>> {
        let pixels = rows::<_, 2>(&pixels)?;
        self.best_of_each(py, pixels.len(), |row| camera.0.aim(pixels[row]), options)
    }

    fn _pick_rays<'py>(
        &self,
        py: Python<'py>,
        rays: PyReadonlyArray2<'_, f64>,
        options: Options,
    ) -> PyResult<Columns<'py>> {
        let aim = |[x, y, z, dir @ ..]: [f64; 6]| Ray::new([x, y, z], dir).map(Aim::from);
        let rays = rows(&rays)?;
        self.best_of_each(py, rays.len(), |row| aim(rays[row]), options)
    }

    fn _map<'py>(
        &self,
        py: Python<'py>,
        camera: &Camera,
        rule: GivenRule,
        filter: Option<&Filter>,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let (scene, rule, filter) = (&self.0.scene, rule_of(rule)?, filter_of(filter));
        let png = py.detach(|| pickwise_cli::selection_map(scene, &camera.0, rule, filter)).map_err(refusal)?;
        Ok(PyBytes::new(py, &png))
    }
}
