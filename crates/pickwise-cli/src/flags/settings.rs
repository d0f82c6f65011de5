//! `--settings`: a saved file, or its JSON typed in place.

use anyhow::{Context, Result};
use pickwise::json::Document;
use serde::Serialize;
use serde::de::DeserializeOwned;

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
            let settings = Document::new(&self.json).and_then(|document| document.read_over(base));
            anyhow::Ok(take(settings.map_err(|fault| fault.in_document("it"))?)?)
        };
        match &self.file {
            Some(file) => changed().with_context(|| file.clone()),
            None => changed().map_err(|cause| BadUsage(format!("--settings: {cause}")).into()),
        }
    }
}
