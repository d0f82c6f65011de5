//! JSON that people write: settings, scene files, queries and trials.

use serde::de::{DeserializeOwned, DeserializeSeed};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use serde_path_to_error::{Deserializer as Tracked, Track};

use super::depth::Depth;
use super::object::read_except;
use super::{Fault, check_version};

/// The text of a JSON object that is valid, is nested no more than 64 deep, and has a `version` that this release reads.
#[derive(Clone, Copy, Debug)]
pub struct Document<'a>(&'a str);

impl<'a> Document<'a> {
    /// Checks the text. The version comes before any field, so that a newer file is refused for its version and not for
    /// a field that came with it.
    pub fn new(text: &'a str) -> Result<Self, Fault> {
        #[derive(Deserialize)]
        struct Stamp {
            version: Option<f64>,
        }
        let document = Self(text);
        document.check_syntax()?;
        if let Some(version) = document.read_except::<Stamp>(|_| false)?.version {
            if f64::from(version as u32) != version {
                return Err(Fault::of("version", "must be a whole number"));
            }
            check_version(version as u32)?;
        }
        Ok(document)
    }

    /// Reads a `T` from all fields but `version` and those in `skip`.
    pub fn read<T: Deserialize<'a>>(self, skip: &[&str]) -> Result<T, Fault> {
        self.read_except(|name| name == "version" || skip.contains(&name))
    }

    /// Reads settings, where a field that is left out keeps its value in `base`, such as a preset.
    pub fn read_over<T: Serialize + DeserializeOwned>(self, base: &T) -> Result<T, Fault> {
        // By itself first, since the merge below would lose the path to a fault, and a field that is given twice.
        self.read::<T>(&[])?;
        let changes: Map<String, Value> = self.read(&[])?;
        let mut merged = serde_json::to_value(base).map_err(Fault::sentence)?;
        changes.into_iter().for_each(|(name, value)| merged[name] = value);
        serde_json::from_value(merged).map_err(Fault::sentence)
    }

    fn check_syntax(self) -> Result<(), Fault> {
        let (mut source, mut track) = (serde_json::Deserializer::from_str(self.0), Track::new());
        let checked = Depth(0).deserialize(Tracked::new(&mut source, &mut track)).and_then(|()| source.end());
        checked.map_err(|error| {
            let line = self.0.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
            let rest = line.get(error.column().saturating_sub(1)..).unwrap_or_default();
            // Python, among others, writes these words for numbers that JSON cannot hold.
            match ["NaN", "Infinity"].into_iter().find(|word| rest.starts_with(word)) {
                _ if error.is_data() => Fault::new(error.to_string()),
                Some(word) => Fault::new(format!("must be a finite number, not {word}")).at(&track.path()),
                None => Fault::new(format!("is not valid JSON: {error}")).at(&track.path()),
            }
        })
    }

    fn read_except<T: Deserialize<'a>>(self, is_skipped: impl Fn(&str) -> bool) -> Result<T, Fault> {
        let (mut source, mut track) = (serde_json::Deserializer::from_str(self.0), Track::new());
        let read = read_except(Tracked::new(&mut source, &mut track), is_skipped);
        read.map_err(|error| describe(&error).at(&track.path()))
    }
}

/// Puts serde's message in a user's words. It has no line, since the path says where the fault is.
fn describe(error: &serde_json::Error) -> Fault {
    let message = error.to_string();
    let message = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    // The syntax has been checked. serde_json reports these two mismatches as faults of syntax too.
    match (error.is_syntax(), message.starts_with("trailing")) {
        (true, true) => Fault::new("has too many items"),
        (true, false) => Fault::new("must be a name in quotes"),
        (false, _) => Fault::sentence(message.replace("expected f64", "expected a number")),
    }
}
