//! A scene that answers queries.

use std::path::PathBuf;

use super::answer::Answer;
use super::ops;
use super::state::State;
use crate::LoadedScene;
use crate::json::{Document, Fault, Parsed};
use crate::stopwatch::Stopwatch;

/// Answers the JSON queries of `pickwise run`, so that a program can save a query and replay it.
///
/// ```
/// let mut session = pickwise_io::Session::default();
/// assert_eq!(session.answer(br#"{"op": "add", "target": {"id": 7, "at": [0, 0, -5]}}"#), "{}");
/// assert_eq!(session.answer(br#"{"op": "remove", "id": 8}"#), r#"{"error":"id 8 is not in the scene"}"#);
/// assert_eq!(session.refused(), 1);
/// ```
#[derive(Debug, Default)]
pub struct Session {
    state: State,
    timed: bool,
    refused: u64,
}

impl Session {
    /// The most bytes that a query can have.
    pub const MAX_QUERY_BYTES: usize = 64 << 20;

    /// A session on a loaded scene.
    pub fn new(loaded: LoadedScene) -> Self {
        let state = State { scene: loaded.scene, build_time: loaded.build_time, ..State::default() };
        Self { state, ..Self::default() }
    }

    /// Lets queries name files, and adds a folder to look for relative paths in. Without one, no file is opened.
    #[must_use]
    pub fn folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.state.folders.push(folder.into());
        self
    }

    /// Whether each answer has `nanos`, the time spent in the library call.
    #[must_use]
    pub fn timed(self, timed: bool) -> Self {
        Self { timed, ..self }
    }

    /// The answer to a query, as one line of JSON. A bad query is answered with an `error`, and changes nothing.
    pub fn answer(&mut self, query: &[u8]) -> String {
        let stopwatch = Stopwatch::default();
        match self.run(query, &stopwatch) {
            Ok(answer) if self.timed => answer.with_time(stopwatch.total()).0,
            Ok(answer) => answer.0,
            Err(fault) => {
                self.refused += 1;
                serde_json::json!({ "error": fault.in_document("a query").to_string() }).to_string()
            }
        }
    }

    /// Its scene. A program that swaps its own in and out can have many pointers or targeters on one scene.
    pub fn scene_mut(&mut self) -> &mut pickwise::Scene {
        &mut self.state.scene
    }

    /// How many queries were answered with an error.
    pub fn refused(&self) -> u64 {
        self.refused
    }

    fn run(&mut self, query: &[u8], stopwatch: &Stopwatch) -> Parsed<Answer> {
        if query.len() > Self::MAX_QUERY_BYTES {
            return Err(Fault::new(format!("is too long: the limit is {} MB a line", Self::MAX_QUERY_BYTES >> 20)));
        }
        let text = str::from_utf8(query).map_err(|error| Fault::new(format!("must be UTF-8: {error}")))?;
        ops::run(&mut self.state, Document::new(text)?, stopwatch)
    }
}
