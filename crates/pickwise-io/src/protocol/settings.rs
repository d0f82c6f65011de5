//! A query's `settings`.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::json::{Document, Fault, Parsed, within};

/// Changes to a preset, in the form of a saved settings file. They stay text until the preset is known.
#[derive(Deserialize)]
#[serde(transparent)]
pub(super) struct Changes(Option<Box<RawValue>>);

impl Changes {
    /// The preset with the fields that are given, if `check` accepts the result.
    pub fn over<S: Serialize + DeserializeOwned>(&self, preset: S, check: fn(&S) -> pickwise::Result<()>) -> Parsed<S> {
        let Some(changes) = &self.0 else { return Ok(preset) };
        let changed = Document::new(changes.get()).and_then(|changes| changes.read_over(&preset));
        within("settings", changed.and_then(|settings| check(&settings).map(|()| settings).map_err(Fault::from)))
    }
}
