//! `--settings`: a saved file, or its JSON typed in place.

use anyhow::{Context, Result, anyhow};
use pickwise::ErrorKind;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::BadUsage;

pub struct GivenSettings {
    /// None for JSON that was typed.
    file: Option<String>,
    json: String,
}

impl GivenSettings {
    pub fn read(given: &str) -> Result<Self> {
        if given.trim_start().starts_with('{') {
            return Ok(Self { file: None, json: given.into() });
        }
        let unreadable = || format!("{given}: cannot be read");
        let text = pickwise_io::open_text(std::fs::File::open(given).with_context(unreadable)?);
        let json = std::io::read_to_string(text.map_err(|error| error.in_file(given.as_ref()))?);
        Ok(Self { file: Some(given.into()), json: json.with_context(unreadable)? })
    }

    /// What `take` makes of `base` with the given fields changed. A fault names the file, or else the flag.
    pub fn over<S, T>(&self, base: &S, take: impl FnOnce(S) -> pickwise::Result<T>) -> Result<T>
    where
        S: Serialize + DeserializeOwned,
    {
        let changed = || {
            // By themselves first, so that a fault has its place in the user's own text.
            pickwise::json::load::<S>(&self.json).map_err(|error| match error.kind() {
                ErrorKind::Invalid { field: "json", cause, .. } => anyhow!("{cause}"),
                _ => error.into(),
            })?;
            let mut fields: Map<String, Value> = serde_json::from_str(&pickwise::json::save(base)?)?;
            fields.extend(serde_json::from_str::<Map<String, Value>>(&self.json)?);
            anyhow::Ok(take(pickwise::json::load(&Value::from(fields).to_string())?)?)
        };
        match &self.file {
            Some(file) => changed().with_context(|| file.clone()),
            None => changed().map_err(|cause| BadUsage(format!("--settings: {cause}")).into()),
        }
    }
}
