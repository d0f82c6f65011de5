//! Why each candidate won or lost.

use pickwise::{Candidate, Explanation, Outcome, Scene};

use crate::terminal::{Table, counted, name_of, rounded};

pub fn text(Explanation { candidates, work, .. }: &Explanation, scene: &Scene) -> String {
    let mut table = Table::new([
        "id", "name", "index", "distance", "angle", "pixels", "weight", "size", "touch", "score", "outcome",
    ]);
    for it in candidates {
        let size = Some(it.size).filter(|&size| size > 0.0);
        // What rounding leaves of 0 is not worth a column of exponents.
        let [angle, pixels] = [Some(it.angle), it.pixels].map(|part| part.map(|part| (part * 1e9).round() / 1e9));
        let parts = [Some(it.distance), angle, pixels, Some(it.weight), size, it.touch, it.score];
        let names = [Some(it.id.to_string()), name_of(scene, it.id), it.index.map(|index| index.to_string())];
        let names = names.map(Option::unwrap_or_default);
        let parts = parts.map(|part| part.map(rounded).unwrap_or_default());
        table.row(names.into_iter().chain(parts).chain([reason(it)]));
    }
    if candidates.is_empty() {
        return "Nothing is near the pointer.".into();
    }
    let [nodes, leaves, scored] = [work.nodes, work.leaves, work.scored].map(counted);
    format!(
        "{table}\n\nAngles are in degrees. Nodes opened: {nodes}; leaves tested: {leaves}; scored exactly: {scored}."
    )
}

fn reason(candidate: &Candidate) -> String {
    match (candidate.hidden_by, candidate.hidden_by_occluder) {
        (Some(id), _) => format!("hidden by {id}"),
        (_, Some(id)) => format!("hidden by occluder {id}"),
        _ => words(candidate.outcome).into(),
    }
}

fn words(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Picked => "picked",
        Outcome::Outscored => "outscored",
        Outcome::AfterDirectHit => "a direct hit comes first",
        Outcome::Disabled => "disabled",
        Outcome::OtherLayer => "on another layer",
        Outcome::Skipped => "skipped",
        Outcome::OtherClass => "of another class",
        Outcome::OutOfRange => "out of range",
        Outcome::Clipped => "outside the box or a plane",
        Outcome::Behind => "behind the eye",
        Outcome::PastFar => "past the far plane",
        Outcome::OutsideCone => "outside max_angle",
        Outcome::OffScreen => "off screen",
        Outcome::Missed => "missed",
        Outcome::BehindSurface => "behind a nearer surface",
        Outcome::Hidden => "hidden",
        Outcome::CutAway => "cut away",
        _ => "left out",
    }
}
