//! Settings as JSON files that later releases still read. It needs the feature `json`.
//!
//! ```
//! use pickwise::pointer::{Preset, Settings};
//!
//! let tuned = Preset::Gaze.settings().dwell(0.6);
//! let text = pickwise::json::save(&tuned)?;
//! assert_eq!(pickwise::json::load::<Settings>(&text)?, tuned);
//! # Ok::<(), pickwise::Error>(())
//! ```

mod depth;
mod document;
mod fault;
mod object;

pub use document::Document;
pub use fault::Fault;
pub use object::Object;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Error, Result};

/// The `version` that this release writes in its files, and the newest that it reads. A file without one is version 1.
pub const VERSION: u32 = 1;

/// Refuses a `version` that this release cannot read.
pub fn check_version(version: u32) -> Result<()> {
    let cause = match version {
        1..=VERSION => return Ok(()),
        0 => "must be 1 or more, not 0".into(),
        _ => format!("is {version}, and this pickwise reads up to version {VERSION}; use a newer release"),
    };
    Err(Error::invalid("version", cause))
}

/// Settings as one JSON object: the `version`, and then their fields. An infinite limit is written as `null`.
pub fn save(settings: &impl Serialize) -> Result<String> {
    #[derive(Serialize)]
    struct Saved<T> {
        version: u32,
        #[serde(flatten)]
        settings: T,
    }
    serde_json::to_string_pretty(&Saved { version: VERSION, settings })
        .map_err(|error| Error::invalid("settings", format!("cannot be saved: {error}")))
}

/// Settings from JSON. A field that is left out has its default, and an unknown one is refused.
///
/// The values are checked by whatever is given the settings.
pub fn load<T: DeserializeOwned>(json: &str) -> Result<T> {
    // Text from an engine's own file reader may still start with a byte-order mark.
    let json = json.trim_start_matches('\u{feff}');
    Document::new(json).and_then(|document| document.read(&[])).map_err(|fault| match fault.field_cause("version") {
        Some(cause) => Error::invalid("version", cause),
        None => Error::invalid("json", format!("does not hold these settings: {}", fault.in_document("it"))),
    })
}
